title: Pump trouble
questions:
  noise: Does it rattle?
  leak: {text: "Where does it leak?", choices: [nowhere, shaft, casing]}
  heat: {text: "How hot is the bearing?", values: [40, 70, 100], unit: °C, range: [0, 200], weight: 2}
hypotheses:
  Worn bearing: {advice: Replace it.}
  Failed seal: {}
  Sound: {}
rules:
  - if: {noise: yes, heat: 70..}
    then: {Worn bearing: 0.8, Failed seal: 0.1}   # 0.1 stays unassigned
  - if_any: {leak: [shaft, casing], heat: 100}
    then: Failed seal
    weight: 0.5
  - if: {noise: no, leak: nowhere, heat: ..70}
    then: Sound
