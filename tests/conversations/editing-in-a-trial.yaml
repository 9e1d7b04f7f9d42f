# A first upload has a typo mended and a photo attached before anyone sees it.
operators: operator
chat:
  - user: operator
  - upload: files/dryer.mkb
  - tap: [Settings, When to stop, After every question, Try it]
  - expect: Is the drum cold?
  - tap: "No"
  - expect: Does it sqeak?
  - tap: [✏️ Edit, Question]
  - send: Does it squeak?
  - expect: ["“Does it sqeak?” → “Does it squeak?”", Dry run]
  - tap: Back to the trial
  - expect: [question 2, Does it squeak?]
  - tap: ["Yes", ✏️ Edit, Worn belt, Photo]
  - photo: belt
  - tap: Back to the trial
  - expect: [📎 belt, "Most likely: Worn belt"]
  - tap: [Settings, Title]
  - send: Dryer
  - expect: [“Does it squeak?”, "Photo of “Worn belt”: attached."]
  - tap: Publish
  - expect: start=dryer
  - tap: ✏️ Edit
  - expect: has been published or discarded

  - user: visitor
  - send: /start dryer
  - tap: "No"
  - expect: Does it squeak?
  - tap: "Yes"
  - expect: [📎 belt, "Most likely: Worn belt"]

  - user: operator
  - tap: [Manage it, Download]
  - expect: "As it was sent: dryer (without the edits).mkb"
  - upload: files/dryer.mkb
  - expect: [the next version of “Dryer”, this would undo, "“Does it sqeak?” → “Does it squeak?”"]
  - tap: [Keep the chat's edits, "Publish, replacing"]
  - user: visitor
  - tap: [Start again, "No"]
  - expect: Does it squeak?
