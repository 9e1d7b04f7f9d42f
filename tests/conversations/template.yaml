operators: user
chat:
  - send: /template
  - expect: 📎 template.xlsx
  - upload: template.xlsx
  - expect: "[Publish]"
  - expect_not: Errors
  - tap: Try it
  - expect: "[More]"
