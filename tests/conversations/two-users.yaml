set: {ticks: 1, something_else: 0}
chat:
  - user: first
  - send: /start car
  - tap: It only clicks
  - keep: "Yes"
  - user: second
  - send: /start flu
  - tap_kept
  - expect: This button is out of date
  - tap: "No"
  - expect: [Flu or food poisoning, question 2]
  - user: first
  - tap_kept
  - expect: [Car won't start, question 3]
  - tap_kept
  - expect: question 3
