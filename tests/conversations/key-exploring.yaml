kb: ../keys/files/birds.json
chat:
  - send: /start birds
  - tap: Explore
  - expect: ["Still in the running: 3 of 3", house sparrow]
  - tap: Pick a character
  - expect_not: "[Breast]"
  - tap: [Bill, Thin, Explore]
  - expect: ["Still in the running: 2 of 3", blackbird, song thrush]
  - expect_not: sparrow

  - tap: Compare the first two
  - expect:
      - "Breast blackbird (Turdus merula): Plain song thrush (Turdus philomelos): Spotted"
      - "23 to 29 cm"
      - They overlap here.
      - "1, 2: blackbird (Turdus merula) 3: song thrush (Turdus philomelos)"
      - 📎 https://example.org/thrush.jpg
  - expect_not: Bill

  - tap: [Back, Look up a name]
  - send: sparow
  - expect: [house sparrow (Passer domesticus), "❗ Bill: Thick", "Mantle: Brown or Grey", "Length: 14 to 16 cm"]
  - tap: Compare with another
  - send: turdus
  - expect: [Tap the one that you mean., Compare house sparrow (Passer domesticus) with which?]
  - tap: song thrush
  - expect: [📎 https://example.org/thick.jpg, "Bill: Thick", "Bill: Thin"]
  - tap: Back
  - send: heron
  - expect: I know nothing by that name.
  - send: blackbird
  - expect: ["Notes: Sings at dusk.", 📎 https://example.org/cock.jpg, 📎 https://example.org/hen.jpg]
  - tap: [Compare with another, song thrush, Length]
  - send: 27
  - tap: [Explore, To the]
  - press: taxon:1:1:99:0
  - expect: out of date
