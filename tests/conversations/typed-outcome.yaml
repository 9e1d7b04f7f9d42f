kb: files/coins.yaml
operators: operator
chat:
  - send: /start coins
  - tap: ["Yes", "No", Tell me what it really was]
  - send: Bus <token>
  - expect: I know nothing by that name
  - tap: Record “Bus <token>”
  - expect: "I noted that it was: Bus <token>"
  - tap: [Start again, "No", "Yes", Tell me what it really was]
  - send: bus  <TOKEN>
  - tap: Record “bus <TOKEN>”

  # A result's very name can only be that result. Words that are like it can be recorded.
  - tap: [Start again, "No", "Yes", Tell me what it really was]
  - send: Dime
  - expect: "[Dime] [Show all]"
  - send: Old dime
  - expect: "[Dime] [Record “Old dime”]"
  - tap: Record “Old dime”

  # Back withdraws it, and what isn't confirmed isn't recorded.
  - tap: [Start again, "No", "Yes", Tell me what it really was]
  - send: Button
  - tap: [Record “Button”, Back, Tell me what it really was]
  - send: Bottle top
  - tap: None of these
  - user: operator
  - send: /manage
  - tap: [(coins), Statistics]
  - expect:
      - The result was right in 0%
      - "Ended with no winner: 1."
      - "The outcome was “none of these”: 1."
      - "Outcomes that were typed: 2 · Bus <token> 1 · Old dime"
  - expect_not: [Button, Bottle]
