set: {ticks: 1, something_else: 0}
chat:
  - send: /help
  - expect: Back undoes an answer
  - expect_not: /manage
  - send: /id
  - expect: Your Telegram id is 700001.
  - send: /start nowhere
  - expect: That link leads to no consultation
  - send_in_group: /start flu
  - expect: [only hold consultations in a private chat, "[Open a private chat]"]
  - expect_not: question 1
  - send: /start flu
  - send: /dance
  - expect: [I didn't understand that, question 1]
  - send: 7
  - expect: [with the buttons, question 1]
  - send: Yes!
  - expect: question 2
