operators: operator
chat:
  - user: operator
  - upload: ../keys/files/trees.sdd.xml
  - expect: [read as SDD, pictures that have no web address (1)]
  - tap: [Publish]
  - user: visitor
  - send: /start park-trees
  - tap: [Explore, Pick a character, Leaves]
  - expect: ["1: needles 2: broad 📷 1: © The tree club"]
  - tap: [broad, lobed, over 100 mm]
  - expect: ["Most likely: Oak", 📎 https://example.org/oak.jpg, "Latin name: Quercus robur", "By: The tree club, CC0"]
