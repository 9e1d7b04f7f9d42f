kb: files/coffee.yaml
set: {ticks: 1, something_else: 0}
chat:
  - send: /start coffee
  - send: cold coffee and no steam
  - expect: [Cold coffee?, No steam?]
  - send: no water
  - tap: 1. No water?
  - send: no water  # at that very question
  - expect: "[1. No water?]"
