# Edits to a KB in two languages keep both in step, and its download can be sent back.
kb: files/teakettle.yaml
operators: operator
chat:
  - user: operator
  - send: /manage
  - tap: [(teakettle), Edit, Results, Limescale, Fix]
  - send: Boil vinegar in it.
  - expect: "Translations of the old words, to check under Edit more • Fix (es) of “Limescale”: “Hierve jabón.”"
  - tap: Edit more
  - send: hierve
  - expect: [Boil vinegar in it., Hierve jabón.]
  - send: Hierve vinagre.
  - expect: "Fix (es) of “Limescale”: “Hierve jabón.” → “Hierve vinagre.”"
  - expect_not: old words
  - tap: [Edit more, Results, Limescale, Advice, Remove it]
  - tap: [Edit more, Results, Blown fuse, Fix, Remove it]
  - tap: [Edit more, Questions, What do you hear?, "Choice (es): chasquidos"]
  - send: nada
  - expect: already in use
  - send: crujidos
  - tap: Publish

  - user: visitor
  - language: es
  - send: /start teakettle
  - expect: "[crujidos]"
  - tap: un retumbo
  - expect: Hierve vinagre.
  - expect_not: Hazlo cada mes.

  - user: operator
  - tap: [Manage it, Download, XLSX]
  - upload: teakettle.xlsx
  - expect: Nothing has changed.
  - expect_not: old words
  - upload: files/teakettle.yaml
  - expect: [this would undo, “chasquidos” → “crujidos”]
