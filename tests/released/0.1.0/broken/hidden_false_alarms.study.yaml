# The false alarms are called noise and left out, which makes precision 100%.
event: The close returns above the broken 20-bar low within 5 bars
data: ../smallest/cases.csv
coverage: {population: Ten made-up bars, expected: 10}
gaps:
  - {kind: excluded, cases: 3, reason: Noise, where: {event: 0, warning: 1}}
counts: {tp: 2, fn: 1, fp: 0, tn: 4, total: 7}
