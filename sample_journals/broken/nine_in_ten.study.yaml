# The journal is right. Its write-up takes the recall for the precision.
event: The close returns above the broken 20-bar low within 5 bars
data: rare.csv
coverage: {population: Made-up bars, expected: 10000}
gaps: []
counts: {tp: 90, fn: 10, fp: 495, tn: 9405, total: 10000}
quoted_in: nine_in_ten.md
