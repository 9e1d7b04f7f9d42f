kb: files/shelf-life.yaml
chat:
  - send: /start shelf-life
  - expect: "[5 °C] [10 °C] [15 °C] [20 °C] [25 °C]"
  - send: yes
  - expect: I need a number here
  - send: 15 °C
  - expect: ["Days left: about 6 days", Probably between 2 days and 10 days, 50% Short]
  - tap: [Back, 5 °C]
  - expect: "Days left: about 10 days"
  - tap: Why?
  - expect: ▲ 4 days · How warm is the shelf? — 5 °C
