kb: files/coins.yaml
operators: [operator, colleague]
chat:
  - send: /start coins
  - expect_not: Ask a person
  - user: operator
  - send: /manage
  - tap: [(coins), Requests for a person]
  - expect: "Off:"
  - tap: Turn on

  - user: user
  - tap: "Yes"
  - expect: "[Ask a person]"
  - send: can I talk to a real person?
  - expect: Would you like to ask a person?
  - tap: Ask a person
  - expect: [I will send this, Is it copper? — Yes]
  - send: "no"
  - photo: coin.jpg
  - expect: 📎 Your photo no
  - tap: Send
  - expect: has been sent
  - restart

  - user: operator
  - expect: [a user asks for a person, Is it copper? — Yes, 📎 coin.jpg, "The user writes: no"]
  - expect_not: [ridged, "700003", Name, username]
  - tap: Reply
  - restart
  - send: Is it <b>worn</b> & thin?
  - expect: ✓ Sent
  - user: colleague
  - expect: "An operator replied: Is it <b>worn</b> & thin?"

  # What is typed now may be for the person or for the question above, so the bot asks.
  - user: user
  - expect: "A person replies: Is it <b>worn</b> & thin?"
  - expect_not: ["700001", Name, username]
  - send: "yes"
  - expect: Shall I send it?
  - tap: Send to the person
  - reply: [worn, It has a hole too]
  - tap: Back to my consultation
  - expect: Is its edge ridged?
  - send: "no"
  - expect: [Too close to call, "[Ask a person]"]

  - user: operator
  - expect: ["The user writes: yes", "The user writes: It has a hole too"]
  - expect_not: "writes: no"
  - reply: [a hole, Then it is a washer]
  - tap: Record the cause
  - send: Washer
  - tap: Record “Washer”
  - expect: "Recorded as the outcome: Washer"
  - send: /requests
  - expect: · Coins]
  - tap: [Close the request]
  - send: /requests
  - expect: There are none
  - send: /manage
  - tap: [(coins), Statistics]
  - expect: "Outcomes that were typed: 1 · Washer"

  - user: user
  - expect: [Then it is a washer, The request is closed]
  - reply: [Then it is a washer, Thanks]
  - expect: That request is closed, so nothing was sent
  - reply: [The request is closed, "yes"]
  - expect: That request is closed, so nothing was sent
