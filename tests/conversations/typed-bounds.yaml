kb: files/hedge.csv
chat:
  - send: /start hedge
  - send: its length
  - tap: 1. Leaf length
  - send: over 85 mm
  - expect: "I noted: Leaf length — over 8.5 cm"
