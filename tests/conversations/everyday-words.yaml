kb: ../../kb/examples/car.yaml
chat:
  - send: [/start car, it just clicks and the lights are dim]
  - expect: ["It only clicks]", "[Headlights dim]"]
  - expect_not: [refuelled, "1. "]

  # Turning down what the words brought up denies nothing.
  - tap: None of these
  - expect: What happens when you turn the key
  - tap: It only clicks
  - expect: "[Headlights dim]"
  - tick: [Headlights dim]
  - send: no smell
  - expect: [Can you smell petrol?, "[Yes] [No]"]

  # Words that name a button point to it, even behind More.
  - send: go back
  - expect: [tap “Back”, "[Yes] [No]"]
  - send: stop
  - expect: [tap “Finish”, "[Finish]"]
  - send: start again
  - expect: [Send /start, "[Yes] [No]"]

  # A fix keeps its buttons, whatever is typed.
  - send: ["no", it started]
  - expect: [Did that fix it?, "[It worked]"]
  - send: the booster pack is dead
  - expect: [Did that fix it?, "[It worked]"]

  # Only a red flag comes before it.
  - send: I smell petrol
  - expect: [Can you smell petrol?, "[Yes] [No]"]
  - tap: Back
  - send: I don't smell petrol
  - expect: "[It worked]"
  - send: the battery is old
  - expect: ["[It worked]", "[Ask me: Old battery]"]
  - tap: More
  - expect: "[Why this?]"
  - send: jump start worked
  - expect: "Glad that worked. It was: Flat battery"

  # Nothing that is typed reopens it.
  - send: thank you so much
  - expect: [You're welcome., Glad that worked]
  - send: start again
  - expect: tap “Start again”
  - send: the battery is old
  - expect: This consultation is over.
  - send: /history
  - expect: — Flat battery

  - user: second
  - send: /start car
  - tap: It only clicks
  - tick: [Headlights dim]
  - send: ["no", the jump start didn't help]
  - expect: [— Didn't help, "Likelier, but needs a professional: Alternator not charging"]

  # At a result, a sign counts only once it is tapped.
  - tap: Finish
  - send: [the terminals are crusty, /history]
  - expect_not: unfinished
  - send: the terminals are crusty
  - tick: [Crusty or loose terminals]
  - expect: Corroded battery terminals
