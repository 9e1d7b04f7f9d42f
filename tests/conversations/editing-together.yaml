# Nothing is published over a version that its operator hasn't seen.
kb: files/dryer.mkb
set: {stop: all}
operators: [ann, ben]
chat:
  - user: ann
  - send: /manage
  - tap: [(dryer), Edit]
  - send: squeak
  - tap: Question
  - send: Does it squeak?
  - tap: [Edit more, Results, Broken heater, Advice]
  - send: Replace the element.
  - tap: [Edit more, Results, Worn belt, Advice]
  - send: Replace the belt.

  - user: ben
  - send: /manage
  - tap: [(dryer), Edit, Questions, Does it sqeak?, Question]
  - send: Does it squeal?
  - tap: [Edit more, Questions, Is the drum cold?, Question]
  - send: Does the drum stay cold?
  - tap: [Edit more, Results, Broken heater, Remove this result, Publish]
  - expect: Published
  - upload: files/dryer.mkb
  - expect: [this would undo, Removed the result “Broken heater”]

  - user: ann
  - tap: Publish
  - expect: "Nothing was published: version 2"
  - tap: Go on from version 2
  - expect:
      - "Hypotheses removed: “Broken heater”"
      - "replace newer wording • Question: “Does it squeal?” → “Does it squeak?”"
      - "were dropped • Advice of “Broken heater”"
  - tap: Publish
  - user: visitor
  - send: /start dryer
  - expect: Does it squeak?
  - tap: "Yes"
  - expect: Does the drum stay cold?
  - tap: "No"
  - expect: Replace the belt.

  - user: ben
  - tap: Publish, replacing
  - expect: "Nothing was published: version 3"
  - tap: Go on from version 3
  - expect: [this would undo, "no place for it • advice: “Worn belt”"]
  - tap: Publish, replacing
  - expect: Published
