kb: files/coins.yaml
operators: operator
chat:
  - user: operator
  - send: /manage
  - tap: [(coins), Requests for a person, Turn on]
  - user: ann
  - send: /start coins
  - tap: ["Yes", Ask a person]
  - send: Mine is green
  - tap: Send

  # A second request arrives while the operator is about to answer the first.
  - user: operator
  - keep: Reply
  - tap: Reply
  - user: bob
  - send: /start coins
  - tap: ["No", Ask a person]
  - send: Mine is bent
  - tap: Send
  - user: operator
  - send: For one of you
  - expect: I haven't sent this
  - tap: Don't send it
  - reply: [green, Polish it]
  - reply: [bent, Hammer it]
  - user: ann
  - expect: Polish it
  - expect_not: [Hammer, one of you]
  - user: bob
  - expect: Hammer it
  - expect_not: [Polish, one of you]

  # Neither the operator's button nor another user's works for Bob.
  - tap_kept
  - expect: only this bot's operators
  - user: ann
  - keep: Reply
  - user: bob
  - tap_kept
  - expect: nothing was sent

  - block
  - user: operator
  - reply: [bent, Did that help?]
  - expect: could not be delivered
  - reply: [green, And yours?]
  - expect_not: could not be delivered
  - user: ann
  - expect: And yours?
  - expect_not: Did that help?
  - user: bob
  - unblock
  - reply: [Hammer, I am back]
  - user: operator
  - expect: I am back
