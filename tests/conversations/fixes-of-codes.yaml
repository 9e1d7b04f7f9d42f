kb: files/dishwasher.csv
chat:
  # The fixes of other codes are never offered.
  - send: [/start dishwasher, E10]
  - expect: Rinse the sieve
  - tap: Didn't help
  - expect: I know of nothing more for you to try
  - expect_not: [Door not latched, Too hot, "%", "[It worked]"]
