# One rule on two groups: the same recall and false-positive rate, yet precision is 2/13 and 2/3.
journal: 1
title: One rule, two prevalences
event: The close returns above the broken 20-bar low within 5 bars
rule: The bar breaks the 20-bar low on falling volume
data: cases.csv
coverage:
  population: Two made-up groups of 10,000 bars each
  expected: 20000
  sampling: all
gaps: []
groups:
  rare:
    counts: {tp: 90, fn: 10, fp: 495, tn: 9405, total: 10000}
    claims: {recall: 90%, precision: 2/13, false_positive_rate: 5%}
    at_prevalence:
      0.1%: {precision: 1.77%}
  common:
    counts: {tp: 900, fn: 100, fp: 450, tn: 8550, total: 10000}
    claims: {recall: 90%, precision: 2/3, false_positive_rate: 5%}
limitations: The rule and the cases are made up, to show the arithmetic.
