event: The close returns above the broken 20-bar low within 5 bars
data: cases.csv  # columns: id, event, warning
coverage: {population: Ten made-up bars, expected: 10}
gaps: []
counts: {tp: 2, fn: 1, fp: 3, tn: 4, total: 10}
