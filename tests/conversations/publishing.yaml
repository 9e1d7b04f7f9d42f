operators: operator
chat:
  - user: operator
  - upload: files/washer.csv
  - expect: ["Hypotheses: 2. Questions: 2.", With 10% of answers wrong, Publishing adds a new consultation]
  - tap: [Settings, When to stop, After every question, Try it]
  - expect: question 1
  - user: visitor
  - send: /start
  - expect_not: washer
  - user: operator
  - tap: [Settings, Title]
  - send: Washing machine
  - expect: “Washing machine”
  - tap: Publish
  - expect: https://t.me/likelier_demo_bot?start=washing-machine

  - user: visitor
  - send: /start washing-machine
  - expect: Does water stay in the drum?
  - tap: ["Yes", "No"]
  - expect: "Most likely: Blocked pump"
  - tap: [Start again, "Yes"]

  - user: operator
  - upload: files/later/washer.csv
  - expect: the next version of “Washing machine”
  - expect_not: changes from
  - tap: [Replace an existing one, (washing-machine)]
  - expect: ["Hypotheses added: “Kinked hose”", "Hypotheses removed: “Blocked pump”", "end differently: 1 of 1"]
  - tap: Publish, replacing
  - expect: start=washing-machine

  - user: visitor
  - tap: "No"
  - expect: "Most likely: Blocked pump"
  - tap: [Start again, Finish]
  - expect: Kinked hose

  - user: operator
  - tap: [Manage it, Versions, Roll back to version 1]
  - expect: [Washing machine, Version 1 of 2.]
  - user: visitor
  - tap: [Start again, Finish]
  - expect: Blocked pump
  - user: operator
  - send: /manage
  - tap: Who did what
  - expect: [700001 · uploaded “washer.csv”, 700001 · published “Washing machine”, "rolled back to “#1 Washing machine”"]
  - send: /manage
  - tap: [(washing-machine), Download, "As it was sent: washer.csv"]
  - expect: 📎 washer.csv
