# Unknown, excluded and absent cases, a threshold on a score, two raters and intervals.
journal: 1
wording: diagnostic
title: A blood marker for myocardial infarction (made-up data)
event:
  definition: Myocardial infarction within 30 days of admission
  column: infarction
  labelling: Made up by make_cases.py; each reader's column is the label with 3% noise
  raters: [reader_1, reader_2]
rule:
  definition: The marker is 14 ng/L or more at admission
  score: marker
  at_least: 14
  unknown: haemolysed
data: {path: cases.csv, id: patient}
coverage:
  population: Made-up adults admitted with chest pain at three sites
  expected: 600
  sampling: consecutive
gaps:
  - {kind: excluded, cases: 20, reason: The pilot site used another assay, where: {site: pilot}}
  - {kind: unknown, cases: 14, reason: The sample was haemolysed}
  - {kind: absent, cases: 3, reason: Consent was withdrawn and the records deleted}
counts: {tp: 52, fn: 6, fp: 79, tn: 426, total: 563}
claims:
  sensitivity: {value: 89.7%, interval: [79.2%, 95.2%], method: wilson}
  specificity: 84.4%
  ppv: 39.7%
at_prevalence:
  2%: {}
quoted_in: note.md
limitations:
  - Every patient and every label is made up.
