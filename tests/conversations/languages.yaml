set: {ticks: 1, something_else: 0}
chat:
  - language: ru
  - send: /start flu
  - expect: [вопрос 1, "[Да] [Нет]"]
  - send: Да
  - expect: вопрос 2
  - send: /language
  - tap: 中文
  - expect: "[是] [否]"
  - send: 不是
  - restart
  - send: /language
  - tap: English
  - expect: question 3
  - user: second
  - language: zh-hans
  - send: /start flu
  - expect: "[是] [否]"
