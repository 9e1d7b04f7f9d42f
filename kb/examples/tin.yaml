title: Tin prospecting
description: A textbook example in the manner of PROSPECTOR. Exactly one of three kinds of deposit is present.
model: exclusive
price: naylor
stop: all
scale: eleven
questions:
  geological: {name: Geological signs, text: "Are there geological signs of tin ore?"}
  geochemical: {name: Geochemical signs, text: "Do samples show a geochemical anomaly?"}
  geophysical: {name: Geophysical signs, text: "Do surveys show a geophysical anomaly?"}
hypotheses:
  Hidden tin ore:
    prior: 0.1
    evidence: {geological: 0.6, geochemical: 0.8, geophysical: 0.7}
  Exposed, eroded tin ore:
    prior: 0.1
    evidence: {geological: 0.8, geochemical: 1, geophysical: 0.7}
  Ore of another mineral:
    prior: 0.1
    evidence: {geological: 0.3, geochemical: 0.2, geophysical: 0.2}
