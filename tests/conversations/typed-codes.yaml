kb: files/codes.yaml
chat:
  # An exact code has no rivals, and its result is the code and its meaning.
  - send: [/start codes, error 0x100002]
  - buttons: ["0x100002: Pump slow", None of these, Back, More]
  - tick: [Pump slow]
  - expect: "Washer codes 0x100002: Pump slow Clean the filter. [That's it]"

  # Another code replaces it.
  - send: it now says wm-e02.
  - buttons: ["WM-E02: Drum stuck", None of these]
  - tap: WM-E02
  - expect: "Washer codes WM-E02: Drum stuck [That's it]"
  - tap: Not that
  - expect: Nothing else fits
  - expect_not: [Closest, "%"]

  - send: [/start codes, "0x100003"]
  - tick: [Heater cold]
  - expect: "Washer codes 0x100003: Heater cold [That's it]"

  # Once the outcome is recorded, a code begins a new lookup.
  - tap: That's it
  - send: "0x100001"
  - tap: Start again
  - tick: [Door open]
  - send: /history
  - expect: [— Door open, — Heater cold]

  - send: [/start codes, WM-E01 or DW-E02]
  - tick: [WM-E01, DW-E02]
  - expect: "WM-E01: Not draining DW-E02: Not draining"
  - expect_not: ["Not draining: Not draining", "%"]
