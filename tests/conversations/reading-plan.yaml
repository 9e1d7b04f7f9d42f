operators: user
chat:
  - upload: files/dogs.csv
  - expect: [A question, "the names down the side (Pug, Mastiff, Poodle), or those along the top"]
  - expect_not: "[Publish"
  - tap: Find Pug
  - expect: "I will find Koer (Pug, Mastiff, Poodle)"
  - tap: [Columns, Sheds, How it is used, left out]
  - expect: "Sheds (at your request)"
  - tap: Publish
  - upload: files/dogs.csv
  - expect: ["Sheds (at your request)", Nothing has changed]
  - tap: Discard

  - upload: files/pests.csv
  - tap: Columns
  - expect: ["Pest: what I find", "Holes: a question, yes or no, an empty cell is unknown", "Size: a question, choices"]
  - tap: [Holes, Empty cells, an empty cell is no]
  - tap: [Columns, Size, Kind of values, a number]
  - tap: [Columns, Size, Unit]
  - send: mm
  - tap: Columns
  - expect: ["Holes: a question, yes or no, an empty cell is no", "Size: a question, a number, mm"]
