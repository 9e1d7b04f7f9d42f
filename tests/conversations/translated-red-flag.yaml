# Users who give the same alarming answer are each warned in their own language.
kb: files/teakettle.yaml
chat:
  - language: es
  - send: /start teakettle
  - tap: chasquidos
  - expect: Desenchúfalo ya.
  - user: second
  - send: /start teakettle
  - tap: crackling
  - expect: Unplug it now.
