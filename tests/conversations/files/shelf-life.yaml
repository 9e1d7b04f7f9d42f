title: Shelf life
stop: all
estimate: {name: Days left, unit: days}
questions:
  warmth: {text: "How warm is the shelf?", values: [5, 25], unit: °C}
hypotheses:
  Short: {utility: 2}
  Long: {utility: 10}
rules:
  - {if: {warmth: 5}, then: {Long: 1}}
  - {if: {warmth: 25}, then: {Short: 1}}
