# The counts are true, but the rule uses the next bar. See it with: journal-check reproduce JOURNAL
title: Buying the trough (made-up prices)
event: The close rises by 4% or more within 5 bars
rule: The close is below both of its neighbours
data: troughs.csv
coverage: {population: Daily bars of ALFA, from: 2023-01-03, to: 2024-12-24, every: 1d, calendar: weekdays}
gaps: []
reproduce:
  run: python3 looks_ahead.py {input} {output}
  input: {path: ../wyckoff/bars.csv, series: ticker}
counts: {tp: 40, fn: 54, fp: 85, tn: 337, total: 516}
