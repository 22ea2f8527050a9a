# The recall is quoted as the precision.
event: The close returns above the broken 20-bar low within 5 bars
data: ../two_groups/cases.csv
coverage: {population: Two made-up groups of bars, expected: 20000}
gaps: []
counts: {tp: 990, fn: 110, fp: 945, tn: 17955, total: 20000}
groups:
  rare:
    counts: {tp: 90, fn: 10, fp: 495, tn: 9405, total: 10000}
    claims: {precision: 90%}
