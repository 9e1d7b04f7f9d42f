# From the template to a published KB, with new wording and a photo.
operators: operator
chat:
  - user: operator
  - send: /template
  - upload: template.xlsx
  - tap: [Try it, ✏️ Edit, Question]
  - send: Is the panel dark?
  - tap: Edit more
  - send: no power
  - tap: Photo
  - photo: socket
  - tap: Publish
  - user: visitor
  - send: /start washing-machine-trouble
  - expect: Is the panel dark?
  - tap: ["Yes", Finish]
  - expect: [📎 socket, No power]
