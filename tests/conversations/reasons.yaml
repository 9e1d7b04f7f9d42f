set: {ticks: 1, something_else: 0}
chat:
  - send: /start car
  - tap: It only clicks
  - tap: Why ask?
  - expect: [face a wall and try again, "“Yes” would favour: Flat battery", "“No” would favour: Starter motor"]
  - tap: "No"
  - tap: Finish
  - tap: Why?
  - expect: ["For it:", Headlights dim — No, "Had you answered “Yes”", would be Flat battery]
  - tap: Why Flat battery?
  - expect: "Against it: ●●● Headlights dim — No"
  - tap: Back
  - tap: Chart
  - expect: [📎 chart.png, "A: Starter motor", 2. Headlights dim — No]
