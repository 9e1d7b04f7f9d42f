title: Flu or food poisoning
description: The textbook's smallest example, with two illnesses and five symptoms.
disclaimer: A teaching example, not medical advice. If you feel ill, ask a doctor.
questions:
  fever: {name: High temperature, text: "Do you have a high temperature?", help: "38 °C (100.4 °F) or more."}
  stomach: {name: Stomach ache, text: "Does your stomach hurt?"}
  cough: {name: Cough, text: "Are you coughing?", help: A cough that began this week.}
  nausea: {name: Nausea, text: "Do you feel sick to your stomach?"}
  headache: {name: Headache, text: "Do you have a headache?"}
hypotheses:
  Flu:
    prior: 0.01
    advice: Rest and drink plenty.
    evidence:
      fever: [0.9, 0.05]
      stomach: [0.01, 0.8]
      cough: [0.9, 0.1]
      nausea: [0.05, 0.8]
      headache: [0.8, 0.1]
  Food poisoning:
    prior: 0.01
    advice: Sip water often, and see a doctor if you can't keep it down.
    evidence:
      fever: [0.05, 0.9]
      stomach: [0.8, 0.01]
      cough: [0.1, 0.9]
      nausea: [0.8, 0.05]
      headache: [0.1, 0.8]
