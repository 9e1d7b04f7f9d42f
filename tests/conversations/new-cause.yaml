kb: files/coins.yaml
operators: operator
chat:
  - send: /start coins
  - tap: ["Yes", "Yes", Tell me what it really was]
  - send: Arcade token
  - tap: Arcade token
  - user: ben
  - send: /start coins
  - tap: ["Yes", "Yes", Tell me what it really was]
  - send: arcade TOKEN
  - tap: arcade TOKEN
  - user: operator
  - send: /manage
  - tap: [(coins), Improve from outcomes]
  - expect: "Arcade token Users: 2. Their signs: “Is it copper?”, “Is its edge ridged?”."
  - tap: Add “Arcade token”
  - expect: ["Hypotheses added: “Arcade token”", "with these signs"]
  - tap: ["Publish, replacing", Manage it, Improve from outcomes]
  - expect: No number has changed.
  - send: /start coins
  - tap: ["Yes", "Yes"]
  - expect: "Most likely: Arcade token"
