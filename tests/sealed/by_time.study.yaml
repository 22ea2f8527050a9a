# Sealed with the seal's first version. Never write it again.
event: A made-up event
data: {path: cases.csv, series: ticker}
coverage: {population: Made-up rows, expected: 7, from: 2024-01-01}
gaps:
  - {kind: unknown, cases: 1, reason: Recent}
  - {kind: excluded, cases: 1, reason: Pilot, where: {site: pilot}}
groups: {north: {where: {site: north}, counts: {tp: 1, fn: 1, fp: 0, tn: 1, total: 3}}}
other_rules: {other: {counts: {tp: 1, fn: 1, fp: 1, tn: 2, total: 5}}}
counts: {tp: 1, fn: 1, fp: 1, tn: 2, total: 5}
seal:
  version: 1
  date: 2027-01-04
  tables: "first=1,1,1,2 last=1,1,1,2"
  terms: "event=8b544996b57edeba rule=5d1103580a910985 selection=55218e655a3d4594 revisions=0/4f53cda18c2baa0c to=- expected=7"
  rows: "by=time 47455f059cc7544c=3 ed18915669f8a13f=4"
  unknown: "event=2,1"
  answers: "cases=0c655ab4a834d0de event=f25157b2ca95bd44 rule=1b462d94cfa25028 rule/d448c0=96fa1e596f9492c9 parts=1eb5fc0fb053b7c3 whole=95a6274ff533f34a"
  check: "sum=dd0991ec5aef77ba"
