title: Coins
model: exclusive
questions: {copper: "Is it copper?"}
hypotheses:
  Penny: {evidence: {copper: 0.9}}
  Dime: {evidence: {copper: 0.1}}
tests:
  - {answers: {copper: yes}, expect: Dime}
