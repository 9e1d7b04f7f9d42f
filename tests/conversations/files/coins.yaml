title: Coins
model: exclusive
price: static
stop: all
questions:
  copper: {text: "Is it copper?", first: true}
  ridged: Is its edge ridged?
hypotheses:
  Penny: {evidence: {copper: 1, ridged: 0}}
  Cent: {evidence: {copper: 1, ridged: 0}}
  Dime: {evidence: {copper: 0, ridged: 1}}
