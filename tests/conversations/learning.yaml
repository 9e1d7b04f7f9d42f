operators: user
chat:
  - upload: files/repairs.csv
  - expect: [What it was, Ticket, each kept out of the learning, confidence on average, Always guessing]
  - tap: Read it another way
  - expect: Find “Cost band”
  - tap: [Back, Don't ask, Cost band]
  - expect: "Questions: 3."
  - tap: Try it
  - expect: Temperature?
  - send: 100000
  - expect: I need a number from
  - send: 19,5
  - tap: Finish
  - expect: "Most likely: Heater"
  - tap: Publish
  - upload: files/repairs.csv
  - expect: ["Left out at your request: Cost band", Nothing has changed]
