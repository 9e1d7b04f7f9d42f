kb: files/kettle.csv
operators: operator
chat:
  - user: operator
  - send: /manage
  - tap: [(kettle), Requests for a person, Turn on]

  # Ann's second fix works.
  - user: ann
  - send: /start kettle
  - tick: [Stays cold]
  - tap: [Didn't help, It worked]

  # All of Bob's fail, and he asks for a person.
  - user: bob
  - send: /start kettle
  - tick: [Stays cold]
  - expect: ["[It worked]", "[Ask a person]"]
  - tap: [Didn't help, Can't try it, Didn't help, Ask a person, Send]
  - user: operator
  - expect: [Stays cold, Element burnt out, Lift it and press it down on the base. —, Try another socket. —, Change the plug's fuse. —]
  - tap: Record the cause
  - tap: Socket switched off

  # Cy's ticks go with her request though she never tapped Done, and she leaves at a fix.
  - user: cy
  - send: /start kettle
  - tap: [Stays cold, Ask a person]
  - expect: [I will send this, Stays cold]
  - tap: [Cancel, Done]

  # Bob's result was wrong, and Ann's doesn't count for or against.
  - user: operator
  - send: /manage
  - tap: [(kettle), Statistics]
  - expect:
      - "Screens until a result: 3.5 on average"
      - "confirmed by users: 1. The result was right in 0%."
      - "Solved by a fix that I suggested: 1."
      - "Left unfinished at a fix: 1."
      - "Results whose fix didn't help: 2 · Not seated on its base 1 · Fuse in the plug"
