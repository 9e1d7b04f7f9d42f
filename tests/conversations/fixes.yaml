kb: files/kettle.csv
chat:
  # The fuse is the likeliest, but the quick ones come first.
  - send: /start kettle
  - tick: [Stays cold]
  - expect: ["Try this first (1 min): Lift it", Not seated on its base, "Likelier, but not as easy to try: Fuse in the plug"]
  - tap: Didn't help
  - expect: "Try this next (2 min): Try another socket."
  - tap: Back
  - expect: Lift it
  - restart
  - tap: Can't try it
  - expect: Try another socket.
  - tap: Didn't help
  - expect: Change the plug's fuse.
  - tap: It worked
  - expect: "Glad that worked. It was: Fuse in the plug"
  - tap: [More, Back]
  - expect: [Change the plug's fuse., "[It worked]"]
  - expect_not: Glad that worked

  # Every fix fails, and a repair is never offered as something to try.
  - tap: Didn't help
  - expect: [Element burnt out, Book a repair.]
  - expect_not: ["[It worked]", Descale]

  # Causes that share a fix are one step, and Finish still gives the list.
  - send: /cancel
  - send: /start kettle
  - tick: [Switches off early]
  - expect: Descale it.
  - tap: Finish
  - expect: ["% Scale on the element", "% Scale in the steam tube"]
  - tap: [More, Back, Didn't help]
  - expect_not: "[It worked]"

  # Two problems end with both fixes.
  - send: /cancel
  - send: /start kettle
  - tick: [Never switches off, Leaks]
  - expect: [two problems, Press the lid until it clicks., Fill it only to the mark.]
  - tap: Try the fixes
  - expect: Try this first
  - tap: It worked
  - expect: For the other problem
  - tap: It worked
  - expect: [Glad that worked, Lid not shut, Overfilled]

  # Where only one of them is mended, the other isn't forgotten.
  - tap: [More, Back, Didn't help]
  - expect: [Glad that worked, another problem may be left]
