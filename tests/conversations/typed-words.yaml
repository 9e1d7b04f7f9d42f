set: {ticks: 1, something_else: 0}
chat:
  - send: /start car
  - send: engine clicks
  - expect: [If you meant one of its answers, "[It only clicks]"]
  - tap: None of these
  - expect: question 1
  - send: I noticed a petrol smell
  - expect: Can you smell petrol?
  - tap: Smell of petrol
  - expect: [question 1, Can you smell petrol?]
  - tap: "No"
  - expect: [question 2, What happens when you turn the key]
