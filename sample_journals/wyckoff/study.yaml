# A grid of daily bars: a late listing, a feed outage, bars with no label yet, and two periods.
journal: 1
language: ru
title: Спринг Вайкоффа на дневных барах (данные выдуманы)
event:
  definition: В следующие 5 баров цена закрытия хотя бы раз выше сегодняшней на 4% или больше
  column: rally
rule:
  definition: "Спринг: минимум бара ниже минимума предыдущих 20 баров, а закрытие выше него"
  column: spring
data: {path: cases.csv, series: ticker}
coverage:
  population: Все дневные бары трёх выдуманных тикеров
  sampling: all
  from: 2023-01-02
  to: 2024-12-31
  every: 1d
  calendar: weekdays
  block: 1mo  # Neighbouring bars are alike, so the intervals take each month as one cluster.
  series:
    ALFA: {}
    BETA: {}
    GAMA: {from: 2023-09-01}  # Listed late: the days before are not a gap.
gaps:
  - kind: absent
    cases: 3
    reason: Сбой поставщика котировок
    where: {ticker: BETA, time: {from: 2024-06-17, to: 2024-06-19}}
  - kind: unknown
    cases: 75
    reason: У первых 20 баров каждого тикера нет истории, а у последних 5 исход ещё не известен
groups:
  in_sample:
    where: {time: {to: 2024-04-30}}
    counts: {tp: 4, fn: 120, fp: 40, tn: 643, total: 807}
  held_out:
    where: {time: {from: 2024-05-01}}
    apart_from: in_sample
    counts: {tp: 7, fn: 83, fp: 34, tn: 383, total: 507}
    claims: {precision: "17,07%", prevalence: "17,75%"}
other_rules:
  breakdown:
    definition: Минимум бара ниже минимума предыдущих 20 баров, каким бы ни было закрытие
    counts: {tp: 24, fn: 190, fp: 133, tn: 967, total: 1314}
quoted_in: note.md
reproduce:
  run: python3 label.py {input} {output}
  input: bars.csv
  done: {trials: 20, digest: sha256-11d614e9f1537b94a4bb4f6238c3ec5c}
limitations:
  - Цены выдуманы (случайное блуждание), так что предсказывать здесь нечего.
seal:
  version: 1
  date: 2027-01-04
  tables: "first=7,159,61,826 last=11,203,74,1026"
  terms: "event=768db366ac6d0641 rule=df7312decdc43983 selection=dba2e3ecd88c32bc revisions=1/223f70555fa24620 to=1735689599999999 expected=-"
  rows: "by=time 166709e90be0daea=519 3972edd337e0e18f=348 ed18915669f8a13f=522"
  unknown: "event=514,5,343,5,517,5 rule=0,20,499,20,328,20 rule/dff522=0,20,499,20,328,20"
  absent: "166709e90be0daea=1718323200000001..1718841599999999"
  answers: "cases=ed8f143a5f72d4db event=7ae9b84f5947ea68 rule=d4384b86ec7e59a2 rule/dff522=6fce9607f1c778df parts=947689e12de60999 whole=c93c2a3eac400ca3"
  check: "sum=7d3c3a4d80d1e6d6"
revisions:
  - {date: 2027-01-04, changed: [event, labels], was: {tp: 14, fn: 263, fp: 54, tn: 722, total: 1053}, reason: "Порог роста поднят с 3% до 4% (выдуманная правка)"}
