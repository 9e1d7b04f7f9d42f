kb: ../../kb/examples/car.yaml
chat:
  - send: /start car
  - tap: It only clicks
  - tick: [Headlights dim, Left on or left standing]
  - expect: Can you smell petrol?
  - tap: "No"
  - expect: [Try this first, Jump-start it]
  - tap: [Back, "Yes"]
  - expect: Keep flames and cigarettes away
  - expect_not: Try this
