# The textbook's worked table: 0.153, 0.619, 0.889, 0.974, 0.996, here without its rounding down.
kb: ../../kb/examples/flu.yaml
set: {price: static, stop: all, scale: eleven}
chat:
  - send: /start flu
  - expect: [Do you have a high temperature?, 1.0% Flu]
  - tap: "+5"
  - expect: [Are you coughing?, 15.4% Flu, <0.1% Food poisoning]
  - send: yes
  - expect: [Does your stomach hurt?, 62.1% Flu]
  - send: no
  - expect: [Do you feel sick, 89.0% Flu]
  - send: -5
  - expect: [Do you have a headache?, 97.5% Flu]
  - send: 5
  - expect: ["Most likely: Flu", 99.7% Flu, Rest and drink plenty., needn't add up to 100%]
