# Each kind of edit, from /manage, then a download, a later upload and a roll back.
kb: ../../kb/examples/car.yaml
operators: operator
chat:
  - user: operator
  - send: /manage
  - tap: [(car), Edit]
  - send: hapens when you turn
  - tap: Question
  - expect: What happens when you turn the key or press Start?
  - send: What does it do when you start it?
  - expect: [Your edits, "→ “What does it do when you start it?”", Users see none of this, "[Undo the last edit]"]
  - expect_not: Dry run

  - tap: [Edit more, Questions, At the turn of the key, "Choice: It only clicks"]
  - send: Nothing at all
  - expect: “Nothing at all” is already in use
  - send: It just ticks
  - expect: “It only clicks” → “It just ticks”
  - tap: [Edit more, Questions, At the turn of the key, Photo]
  - send: here it comes
  - expect: That isn't a photo.
  - photo: ignition
  - expect: "Photo of “What does it do when you start it?”: attached."

  - tap: [Edit more, Results, Flat battery, Name]
  - send: Dead <battery>
  - tap: [Edit more, Results, Dead <battery>, Advice]
  - send: Drive for an hour.
  - tap: [Edit more, Results, Dead <battery>, Fix]
  - send: Use jump leads.
  - tap: [Edit more, Results, Dead <battery>, Photo]
  - photo: leads
  - tap: [Edit more, Results, Dead <battery>, Name]
  - send: A slip
  - expect: “Dead <battery>” → “A slip”
  - tap: Undo the last edit
  - expect_not: A slip

  - tap: [Edit more, Add a result]
  - send: dead <battery>
  - expect: already in use
  - send: Marten damage
  - tap: Done
  - expect: Tick at least one sign
  - tap: ["Nothing at all", Dashboard dark, Old battery, Old battery]
  - send: smell petrol
  - tap: [Smell of petrol, Done]
  - expect: ["Added the result “Marten damage”. Signs: 3.", Dry run]
  - tap: Edit more
  - send: corroded
  - tap: Remove this result
  - expect: Removed the result “Corroded battery terminals”.

  - user: visitor
  - send: /start car
  - expect: It only clicks
  - expect_not: [📎, Edit]
  - user: operator
  - restart
  - send: /manage
  - tap: [(car), Edit]
  - expect: [You have edits that aren't published yet., Marten damage]
  - tap: Publish
  - expect: Published “Car won't start”

  - user: second visitor
  - send: /start car
  - expect: [📎 ignition, What does it do when you start it?, "[It just ticks]"]
  - tap: It just ticks
  - tick: [Headlights dim, Left on or left standing, Old battery]
  - tap: Finish
  - expect: [📎 leads, Dead <battery>, Use jump leads., Drive for an hour.]

  - user: operator
  - tap: [Manage it, Download, XLSX]
  - upload: car.xlsx
  - expect: Nothing has changed.
  - expect_not: would undo
  - upload: ../../kb/examples/car.yaml
  - expect: [Edits made in the chat that this would undo, “It only clicks” → “It just ticks”, "[Keep the chat's edits]"]
  - tap: Keep the chat's edits
  - expect: [Your edits, Removed the result “Corroded battery terminals”]
  - expect_not: would undo

  - send: /manage
  - tap: [(car), Versions, Roll back to version 1]
  - user: third visitor
  - send: /start car
  - expect: [What happens when you turn the key, "[It only clicks]"]
  - expect_not: 📎
