kb: [../../kb/examples/car.yaml, ../../kb/examples/granite.yaml, files/coins.yaml]
set: {ticks: 1, something_else: 0}
chat:
  - send: /start car
  - tap: ["Don't know", "Don't know", "Don't know", "Don't know", "Don't know"]
  - expect: Can you smell petrol?
  - tap: ["Don't know", "Don't know"]
  - expect: [Too little to go on, I paused after 5, Flat battery]
  - expect_not: [Most likely, That's it]
  - tap: Keep asking
  - expect: question 8
  - tap: Back
  - expect: Too little to go on
  - send: /start granite
  - tap: ["Yes", "Yes"]
  - expect: [No clear match, 29% Granite]
  - send: /start coins
  - tap: ["Yes", "Don't know"]
  - expect: [Too close to call, 50% Penny, 50% Cent]
  - expect_not: Most likely
  - tap: [Back, "Yes"]
  - expect: [Nothing fits, may be a slip, 0% Penny]
  - tap: [My answers, 1. Is it copper, "No"]
  - expect: ["Most likely: Dime", 100% Dime]
