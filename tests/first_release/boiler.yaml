title: Boiler
model: exclusive
contact: {label: Call the engineer, phone: +44 20 7946 0000}
questions:
  gas: {text: "Can you smell gas?", first: true, red_flags: {yes: Leave the house now.}}
  lit: Is the display lit?
  code: {text: "Does it show an error code?", ask_if: {lit: yes}}
  pressure: {text: "What does the gauge show?", values: [0, 1, 2, 3], range: [0, 4], unit: bar, cost: 2}
hypotheses:
  Low pressure: {evidence: {lit: 0.99, code: 90%, pressure: {between: [0, 0.9]}}}
  Blown fuse: {evidence: {lit: 0.01, pressure: {between: [0.5, 3]}}}
