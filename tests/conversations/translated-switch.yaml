kb: files/kettle.yaml
set: {ticks: 1, something_else: 0, stop: all}
chat:
  - send: /language
  - expect: model-made
  - expect_not: Deutsch
  - send: /start kettle
  - send: /language
  - tap: Deutsch
  - expect: [Wasserkocher, "Was hören Sie?", "[Crackling]", "[Don't know]"]
  - tap: Crackling
  - expect: [Unplug it now., Does the lamp stay dark?]
  - send: /language
  - tap: Español
  - expect: [Problemas del hervidor, Desenchúfelo ya., "¿La luz sigue apagada?"]
  - expect_not: Unplug
  - send: [sí, no sé]
  - expect: [Fusible fundido, Change the fuse.]
  - send: /language
  - tap: Русский
  - expect: [Kettle trouble, Blown fuse]
