# A table of codes, as a lookup: each code has one meaning, and two codes share theirs.
title: Washer codes
model: exclusive
something_else: 0
questions:
  code:
    name: Error code
    text: Which code does it show?
    choices:
      - "WM-E01: Not draining"
      - "WM-E02: Drum stuck"
      - "DW-E02: Not draining"
      - "0x100001: Door open"
      - "0x100002: Pump slow"
      - "0x100003: Heater cold"
hypotheses:
  "WM-E01: Not draining": {advice: Not draining, evidence: {code: {"WM-E01: Not draining": 1}}}
  Drum stuck: {evidence: {code: {"WM-E02: Drum stuck": 1}}}
  "DW-E02: Not draining": {advice: Not draining, evidence: {code: {"DW-E02: Not draining": 1}}}
  Door open: {evidence: {code: {"0x100001: Door open": 1}}}
  Pump slow: {advice: Clean the filter., evidence: {code: {"0x100002: Pump slow": 1}}}
  Heater cold: {evidence: {code: {"0x100003: Heater cold": 1}}}
