title: Kettle trouble
title (es): Problemas del hervidor
title (de): Wasserkocher
language: en
model: exclusive
contact: {label: Call the shop, label (es): Llamar a la tienda, phone: +44 20 7946 0000}
questions:
  sound:
    text: What do you hear?
    text (es): ¿Qué se oye?
    text (de): Was hören Sie?
    first: true
    choices: [a, b, c]
    labels: {a: Nothing, b: Rumbling, c: Crackling}
    choices (es): [Nada, Un retumbo, Chasquidos]
    red_flags: {Crackling: Unplug it now.}
    red_flags (es): {Crackling: Desenchúfelo ya.}
  flakes:
    text: Are there white flakes in the water?
    text (es): ¿Hay escamas blancas en el agua?
    name: White flakes
    also (es): sarro
    help: Pour some into a glass.
  lamp:
    text: Does the lamp stay dark?
    text (es): ¿La luz sigue apagada?
hypotheses:
  Limescale:
    name (es): Cal acumulada
    advice: Boil it with vinegar.
    advice (es): Hiérvalo con vinagre.
    evidence: {sound: {a: 0.02, b: 0.96, c: 0.02}, flakes: 0.95, lamp: 0.02}
  Blown fuse:
    name (es): Fusible fundido
    advice: Change the fuse.
    evidence: {sound: {a: 0.9, b: 0.02, c: 0.08}, flakes: 0.05, lamp: 0.98}
