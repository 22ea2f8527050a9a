# Misses and false alarms have changed places.
event: The close returns above the broken 20-bar low within 5 bars
data: ../smallest/cases.csv
coverage: {population: Ten made-up bars, expected: 10}
gaps: []
counts: {tp: 2, fn: 3, fp: 1, tn: 4, total: 10}
