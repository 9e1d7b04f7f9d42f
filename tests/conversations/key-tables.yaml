operators: operator
chat:
  - user: operator
  - upload: ../keys/files/trees.csv
  - expect: A key of 3 steps
  - tap: [Try it, Leaves are broad, Edge spiny]
  - expect: ["Most likely: Holly", "Latin name: Ilex aquifolium"]
  - upload: ../keys/files/kettle.csv
  - tap: Try it
  - expect: Is it plugged in?
  - send: [yes, no]
  - expect: "Most likely: Change the fuse"
