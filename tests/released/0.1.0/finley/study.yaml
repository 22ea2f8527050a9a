# A published table. Never forecasting a tornado would have been right more often: 98.2%.
journal: 1
title: Finley's tornado forecasts, 1884
event:
  definition: A tornado was reported in the district during the forecast period
  column: tornado
rule:
  definition: Finley forecast a tornado for the district
  column: forecast
data: cases.csv
coverage:
  population: Finley's district forecasts of spring 1884
  expected: 2803
gaps: []
counts: {tp: 28, fn: 23, fp: 72, tn: 2680, total: 2803}
claims: {accuracy: 96.6%, recall: 54.9%, precision: 28%, threat_score: 22.8%}
limitations:
  - The rows are rebuilt from J. P. Finley's published table, not from his records.
    Their ids and their order mean nothing, and the recount adds no evidence to the table.
