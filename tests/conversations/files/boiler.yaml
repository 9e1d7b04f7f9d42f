title: Boiler
model: exclusive
stop: all
disclaimer: An illustration.
contact: {label: Call the engineer, phone: +44 20 7946 0000}
questions:
  pressure: {name: Pressure, text: "What does the gauge show?", values: [0, 1, 2, 3], range: [0, 4], unit: bar, cost: 50}
  gas:
    text: Can you smell gas?
    first: true
    red_flags: {yes: Leave the house now.}
  lit: {text: "Is the display lit?", picture: "https://example.org/display.jpg"}
  code: {text: "Does it show an error code?", ask_if: {lit: yes}}
hypotheses:
  Low pressure:
    picture: https://example.org/loop.jpg
    contact: {label: Top-up guide, link: "https://example.org/top-up"}
    evidence: {lit: 0.99, code: 0.9, pressure: {between: [0, 0.9]}}
  Blown fuse:
    evidence: {lit: 0.01, code: 0.5, pressure: {between: [0.5, 3]}}
