kb: files/coins.yaml
operators: operator
chat:
  - send: /start coins
  - tap: ["No", "Yes", That's it]
  - tap: [Start again, "No", "Don't know", Tell me what it really was, Penny]
  - tap: [Start again, "Yes", "No", Tell me what it really was, Penny]
  - tap: [Start again, "No", "Yes", That's it]
  - tap: [Start again, "Yes"]
  - user: operator
  - send: /manage
  - tap: [(coins), Statistics]
  - expect:
      - "Started: 5. Finished: 4."
      - 2.0 on average
      - "confirmed by users: 4. The result was right in 50%."
      - "Commonest results: 3 · Dime"
      - "Left unfinished at: 1 · Is its edge ridged?"
      - "Most often “don't know”: 1 · Is its edge ridged?"
  - tap: Export consultations
  - expect: [📎 coins-consultations.xlsx, (5)]
  - tap: Export confirmed cases
  - expect: Improve from outcomes
  - upload: coins-cases.xlsx
  - expect: ["Hypotheses: 3. Questions: 2.", "no cases of these, so they can never win: “Cent”", It can't replace “Coins”]
  - expect_not: Publish, replacing
