title: Sourdough loaf clinic
description: Finds what went wrong with a plain wheat sourdough loaf, by belief rules.
disclaimer: An illustration with model-estimated numbers.
model: rules
answer_error: 0.02

questions:
  crumb:
    name: Crumb
    text: What does the cut loaf look like inside?
    choices: [Tight and heavy all over, Big tunnels in dense dough, Many small ragged holes, Open and even]
  shape:
    name: Shape
    text: What shape did it bake into?
    choices: [Small and round, Wide and flat, Burst at the side, Tall with an open cut]
  hours:
    name: Hours of first rise
    text: How many hours passed from mixing to shaping?
    help: Count only the time out of the fridge.
    values: [3, 6, 12]
    unit: h
    range: [0, 48]
  warmth:
    name: Kitchen temperature
    text: How warm was it where the dough rose?
    values: [17, 23, 29]
    unit: °C
    range: [0, 45]
    weight: 0.7
  starter:
    name: Starter doubles
    text: Does your starter double within eight hours of a feed?
  slack:
    name: Slack, sticky dough
    text: Was the dough slack and sticky when you shaped it?
  sour:
    name: Sharply sour
    text: Does the bread taste sharply sour?
    weight: 0.7
  gummy:
    name: Gummy inside
    text: Does the inside smear on the knife?
  cut_warm:
    name: Cut while warm
    text: Did you cut it within an hour of baking?
  pale:
    name: Pale crust
    text: Is the crust pale or dull?
  covered:
    name: Baked with steam
    text: Did you bake it under a lid, or with a tray of water in the oven?

hypotheses:
  Rose too little:
    advice: Go by the dough and not the clock. Shape it when it has grown by half and wobbles.
  Rose too long:
    advice: Shape it an hour or two sooner, or let it rise somewhere cooler.
  Weak starter:
    advice: Feed it twice a day, somewhere warm, until it doubles within eight hours.
  Too much water for the flour:
    advice: Hold back a tenth of the water, or use a stronger bread flour.
  Too little steam:
    advice: Bake under a lid for the first 20 minutes, and score a little deeper.
  Underbaked:
    advice: Bake for ten minutes more, until it is deep brown and about 96 °C inside.
  Cut too soon:
    advice: Let it cool for two hours. The inside is still setting.
  Nothing wrong:
    advice: That is a good loaf. Write down what you did.

rules:
  - if: {starter: no, crumb: [Tight and heavy all over, Big tunnels in dense dough]}
    then: {Weak starter: 0.8, Rose too little: 0.2}
    weight: 1.5
  - if: {starter: yes, hours: 3, crumb: [Tight and heavy all over, Big tunnels in dense dough]}
    then: Rose too little
  - if: {starter: yes, hours: ..6, warmth: 17, shape: [Small and round, Burst at the side]}
    then: {Rose too little: 0.9}
  - if: {starter: yes, crumb: Big tunnels in dense dough, sour: no}
    then: {Rose too little: 0.7, Weak starter: 0.1}
    weight: 0.5
  - if: {hours: 12, warmth: 23.., shape: Wide and flat}
    then: Rose too long
  - if: {hours: 6.., warmth: 29, slack: yes, shape: Wide and flat}
    then: {Rose too long: 0.9, Too much water for the flour: 0.1}
  - if: {crumb: Many small ragged holes, sour: yes}
    then: {Rose too long: 0.8}
  - if: {slack: yes, shape: Wide and flat, sour: no, hours: ..6, warmth: ..23}
    then: {Too much water for the flour: 0.8, Rose too long: 0.1}
  - if: {covered: no, shape: [Burst at the side, Small and round], crumb: [Open and even, Many small ragged holes]}
    then: {Too little steam: 0.9}
  - if: {covered: no, pale: yes, gummy: no}
    then: {Too little steam: 0.7, Underbaked: 0.2}
    weight: 0.5
  - if: {gummy: yes, pale: yes, crumb: Open and even}
    then: {Underbaked: 0.9, Cut too soon: 0.1}
  - if: {gummy: yes, cut_warm: yes, pale: no, crumb: Open and even}
    then: Cut too soon
  - if: {gummy: yes, cut_warm: no, pale: no, crumb: Open and even}
    then: {Underbaked: 0.5, Rose too little: 0.2}
    weight: 0.5
  - if: {crumb: Open and even, shape: Tall with an open cut, gummy: no, pale: no}
    then: Nothing wrong
