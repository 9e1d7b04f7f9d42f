title: Kettle
title (es): Hervidor
language: en
model: exclusive
ticks: 1
disclaimer: Unplug it first.
questions:
  sound:
    text: What do you hear?
    text (es): ¿Qué se oye?
    first: true
    choices: [a, b, c]
    labels: {a: nothing, b: rumbling, c: crackling}
    labels (es): {a: nada, b: un retumbo, c: chasquidos}
    red_flags: {crackling: Unplug it now.}
    red_flags (es): {crackling: Desenchúfalo ya.}
  light:
    text: Is the light on?
    name: Light on
    text (es): ¿Está encendida la luz?
    name (es): Luz encendida
    help: Look at the base.
    help (es): Mira la base.
  slow:
    text: Is it slow?
    text (es): ¿Va lento?
  leak:
    text: Does it leak?
    text (es): ¿Gotea?
hypotheses:
  Limescale:
    name (es): Cal
    fix: Boil soap in it.
    fix (es): Hierve jabón.
    advice: Do it monthly.
    advice (es): Hazlo cada mes.
    evidence: {sound: {a: 0.1, b: 0.85, c: 0.05}, light: 0.95, slow: 0.9}
  Blown fuse:
    name (es): Fusible
    fix: Change the fuse.
    fix (es): Cambia el fusible.
    evidence: {sound: {a: 0.9, b: 0.05, c: 0.05}, light: 0.02}
  Bad seal:
    name (es): Junta
    evidence: {sound: {a: 0.3, b: 0.3, c: 0.4}, light: 0.9, leak: 0.95}
