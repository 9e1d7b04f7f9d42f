kb: files/coffee.yaml
chat:
  - send: /start coffee
  - send: no steam, the wand spits, and the handle leaks and turns too far
  - tick: [No steam, Wand only spits, Handle leaks, Handle turns too far]
  - expect: [Most likely two problems, "Blocked wand: Clear the tip with a pin.", "Worn seal: Fit a new seal."]
  - tap: Call the shop
  - expect: [two problems, ✓ Handle leaks, Forward this message]

  - user: second  # no answer tells a cracked tank from a split hose
  - send: /start coffee
  - send: no steam, the wand spits, a puddle under it, and the tank empties
  - tick: [No steam, Wand only spits, Puddle, Tank empties]
  - expect: [It looks like two problems, Blocked wand, Cracked tank, Split hose]
  - expect_not: Most likely

  - user: third
  - send: /start coffee
  - send: a puddle under it, and the tank empties
  - tick: [Puddle, Tank empties]
  - tap: Finish
  - expect: [Too close to call, Order a new tank., Replace the hose behind the tank.]
  - expect_not: two problems
