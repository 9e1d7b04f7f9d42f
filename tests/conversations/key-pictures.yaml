# A Clavis key is uploaded. Its states come side by side, and its result with pictures, facts and credits.
operators: operator
chat:
  - user: operator
  - upload: ../keys/files/birds.json
  - expect: [read as Clavis, "Taxa: 3. Characters: 5.", "The file also has: nb", Not carried over]
  - tap: Publish
  - user: visitor
  - send: /start garden-birds
  - tap: [Explore, Pick a character, Bill]
  - expect: ["📎 https://example.org/thin.jpg 1: Thin 2: Thick 📷 1: The bird club 📎 https://example.org/thick.jpg", "[Thin] [Thick]"]
  - tap: Why ask?
  - expect_not: 📎
  - tap: [Thin, Explore, Pick a character, Length]
  - send: 27
  - tap: [Black, Plain]
  - expect: ["Most likely: blackbird (Turdus merula)", "Notes: Sings at dusk.", "By: The bird club", 📎 https://example.org/hen.jpg]
