kb: files/dishwasher.csv
chat:
  # The fixes of other codes are never offered.
  - send: [/start dishwasher, E10]
  - expect: Rinse the sieve
  - tap: Didn't help
  - expect: I know of nothing more for you to try
  - expect_not: [Door not latched, Too hot, "%", "[It worked]"]

  # A looked-up code is said once. Another, typed at its fix, takes its place.
  - send: [/start dishwasher, E1]
  - expect: "Push the door shut E1: Door not latched [It worked]"
  - expect_not: [I noted, "%"]
  - send: it still shows E1
  - expect: [Did that fix it?, "[It worked]"]
  - send: now it shows E99
  - expect: [“E99” is not one of the choices, "[It worked]"]
  - send: now it shows E10
  - buttons: ["E10: Water stays in", None of these]
  - tap: Water stays in
  - tap: It worked
  - expect: "It was: Water stays in"

  # Two codes are two problems.
  - send: [/start dishwasher, E1 and E10]
  - tick: [Door not latched, Water stays in]
  - expect: ["E1: Door not latched E10: Water stays in", "E1: Push the door shut", "E10: Rinse the sieve"]
  - expect_not: [Too close, "%"]

  - send: [/start dishwasher, it stops after 20 minutes and shows UE]
  - buttons: ["UE: Basket jammed", None of these, Back, More]
  - send: [/start dishwasher, "it says E11, water stays in"]
  - expect: “E11” is not one of the choices
  - expect_not: Nothing counts until
