title: Is this rock granite?
description: A textbook example with one hypothesis and two signs. The wording of the signs is illustrative.
questions:
  grains: {name: Visible crystals, text: "Is the rock made of crystals large enough to see?"}
  quartz: {name: Quartz, text: "Does it hold glassy, grey grains of quartz?", help: Quartz scratches glass.}
hypotheses:
  Granite:
    prior: 0.01
    advice: Confirm it on a freshly broken face, with a hand lens.
    evidence:
      grains: [1, 0.1]
      quartz: [0.8, 0.2]
