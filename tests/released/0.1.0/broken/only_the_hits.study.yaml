# Two of the four counts, and no word on gaps.
event: The close returns above the broken 20-bar low within 5 bars
data: ../smallest/cases.csv
coverage: {population: Ten made-up bars, expected: 10}
counts: {tp: 2, fn: 1, total: 3}
