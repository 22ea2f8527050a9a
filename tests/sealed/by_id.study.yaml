# Sealed with the seal's first version. Never write it again.
event: A made-up event
data: {path: cases.csv, series: ticker}
coverage: {population: Made-up rows, expected: 7}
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
  terms: "event=8b544996b57edeba rule=5d1103580a910985 selection=cf5e05eec52e143b revisions=0/4f53cda18c2baa0c to=- expected=7"
  rows: "by=id 47455f059cc7544c=3 ed18915669f8a13f=4"
  unknown: "event=2,1"
  answers: "cases=9ae55bd96b319c33 event=84c00656d0ac9857 rule=a5c73692e6cb6067 rule/d448c0=b94cb26d6731fce8 parts=ffd33c89613d9ecb whole=d42fe63802243141"
  check: "sum=914011866a5e4b63"
