kb: [files/hedge.csv, files/coffee.yaml, files/eggs.csv]
chat:
  - user: yew
  - send: /start hedge
  - send: berry, needle, smooth, green, singly
  - tick: [berry, needle, smooth, green, singly]
  - send: no thorns
  - tap: [1. Thorns, "No"]
  - tap: Finish
  - expect: [Nothing that I know fits well., "Closest: ", "[Check my answers] [See the closest] [More]"]
  - expect_not: [Most likely, "%"]
  - tap: My answers  # a script may call it by its usual name
  - expect: ❗

  - user: cherry laurel
  - send: /start hedge
  - send: berry, oval, smooth, green, singly, evergreen
  - tick: [berry, oval, smooth, green, singly, Evergreen]
  - send: no thorns
  - tap: [1. Thorns, "No"]
  - tap: Finish
  - expect: ["Closest: Holly, but these answers don't fit it:", Leaf edge — smooth, Thorns — No]
  - expect_not: Most likely
  - tap: See the closest
  - expect: [Holly, "For it:", Leaf edge — smooth]

  - user: large hawthorn
  - send: /start hedge
  - send: berry, lobed, red, thorns
  - tick: [berry, lobed, red, Thorns]
  - send: its length
  - tap: 1. Leaf length
  - expect: ["[up to ", "[over "]
  - send: "5.2"
  - tap: Finish
  - expect: "Most likely: Hawthorn"

  - user: nothing wrong
  - send: /start coffee
  - send: nothing
  - expect: tap “None of these”
  - tick: []
  - tick: []
  - tap: Finish
  - expect: none of the problems that I know
  - expect_not: "%"

  - user: goose egg
  - send: /start eggs
  - send: a big one
  - send: "68"
  - expect: outside what I know
  - expect: outside what I know
  - expect_not: Most likely
