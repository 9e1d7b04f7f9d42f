title: Flu or food poisoning
questions:
  fever: Do you have a high temperature?
  cough: {name: Cough, text: "Are you coughing?", help: A cough that began this week.}
  onset: {text: "How did it begin?", choices: [suddenly, gradually]}
hypotheses:
  Flu:
    prior: 0.1
    advice: Rest and drink plenty.
    evidence:
      fever: [0.9, 0.05]  # P(yes | Flu), P(yes | not Flu)
      cough: [0.9, 0.1]
      onset: {suddenly: [0.8, 0.4], gradually: [0.2, 0.6]}
  Food poisoning:
    prior: 0.1
    evidence:
      fever: [0.3, 0.1]
      onset: {suddenly: [0.95, 0.05]}
tests:
  - {answers: {fever: yes, cough: yes}, expect: Flu}
