# A printed key follows its author's path, and goes on past "don't know" and past a slip.
operators: operator
chat:
  - user: operator
  - upload: ../keys/files/trees.txt
  - expect: [A key of 4 steps, the right one leads]
  - tap: Publish
  - user: visitor
  - send: /start trees-by-their-leaves
  - tap: [Leaves are broad, Leaves alternate, Edge lobed]
  - expect: "Most likely: Oak"
  - expect_not: <1%

  - tap: Not that
  - expect: [Which answer were you least sure of?, "3. Step 1 — Leaves are broad"]
  - tap: [3. Step 1, Needles single]
  - expect: ["Most likely: Spruce", "Set aside: Oak"]

  - tap: [Start again, Leaves are broad, Don't know, Edge wavy]
  - expect: [Too close to call, 50% Maple, 50% Beech]
