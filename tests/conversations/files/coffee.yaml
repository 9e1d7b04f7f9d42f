title: Coffee maker
description: For a pump machine that makes poor coffee, or none.
model: exclusive
contact: {label: Call the shop, phone: +44 20 7946 0000}
questions:
  dead: {text: "No lights at all?", help: Look at the lamp beside the switch.}
  water: {text: "No water?", also: nothing comes out}
  loud: Pump is very loud?
  steam: No steam?
  hiss: Wand only spits?
  leak: Handle leaks?
  loose: Handle turns too far?
  cold: Cold coffee?
  lamp: Ready lamp never lights?
  sour: Sour taste?
  fast: Cup fills too fast?
  pool: Puddle under the machine?
  tank: Tank empties overnight?
  trips: Trips the breaker?
hypotheses:
  Blown fuse: {advice: Change the fuse in the plug., evidence: {dead: 0.98, trips: 0.5}}
  Air lock: {advice: Open the wand and run the pump., evidence: {water: 0.95, loud: 0.9}}
  Blocked wand: {advice: Clear the tip with a pin., evidence: {steam: 0.95, hiss: 0.9}}
  Worn seal: {advice: Fit a new seal., evidence: {leak: 0.95, loose: 0.9}}
  Dead heater: {advice: Have the heater replaced., evidence: {cold: 0.95, lamp: 0.9}}
  Coarse grind: {advice: Grind finer., evidence: {sour: 0.9, fast: 0.9}}
  Cracked tank: {advice: Order a new tank., evidence: {pool: 0.95, tank: 0.9}}
  Split hose: {advice: Replace the hose behind the tank., evidence: {pool: 0.95, tank: 0.9}}
