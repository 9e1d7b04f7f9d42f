kb: files/coins.yaml
operators: user
chat:
  - upload: files/misspelt.yaml
  - expect: ["line 5: There is no question “coper”. Did you mean “copper”?", It can't be published yet]
  - expect_not: ["[Publish", "[Try it]"]
  - upload: files/failing.yaml
  - expect: ["test 1: It expects “Dime”, but its answers lead to “Penny”", "[Try it]"]
  - expect_not: "[Publish"
  - tap: Discard
  - send: /start coins
  - tap: Finish
  - expect: Cent
  - upload: files/coins.yaml
  - expect: [the next version of “Coins”, Nothing has changed, No question tells these apart]
  - tap: [Settings, Model, Belief rules]
  - expect: That can't be used
  - tap: Publish as a new one
  - expect: start=coins-2
