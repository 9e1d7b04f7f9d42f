kb: [../../kb/examples/car.yaml, files/coins.yaml]
chat:
  - send: /start car
  - tap: It only clicks
  - expect: ●○○○○
  - tick: [Headlights dim]
  - buttons: ["Yes", "No", Probably, Probably not, Don't know, Back, More]
  - tap: More
  - buttons: ["Yes", "No", Probably, Probably not, Don't know, Back, Why ask?, Finish]
  - send: "no"  # typing works as it did before More
  - buttons: [It worked, Didn't help, Can't try it, Back, More]
  - tap: Finish  # a tap looks behind More
  - expect: "Most likely: Flat battery"
  - buttons: [That's it, Not that, More]
  - tap: More
  - buttons: [That's it, Not that, Why?, My answers, Chart, Tell me what it really was, Back, Keep asking, Start again]
  - tap: That's it
  - buttons: [Start again, More]

  - user: ticking
  - send: /start car
  - tap: [It only clicks, Headlights dim, More]
  - expect: ["[✓ Headlights dim]", "[Finish]"]

  - user: plain
  - send: /start coins
  - buttons: ["Yes", "No", Probably, Probably not, Don't know, Why ask?, Finish]
  - tap: ["No", "Yes"]
  - buttons: [That's it, Not that, More]
