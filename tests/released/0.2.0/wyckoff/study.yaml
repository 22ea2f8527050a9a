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
data: {path: bars.csv, series: ticker}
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
    cases: 15
    reason: У последних 5 баров исход ещё не известен
    where: {time: {from: 2024-12-25}}
  - kind: unknown
    cases: 60
    reason: У первых 20 баров каждого тикера нет истории для правила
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
limitations:
  - Цены выдуманы (случайное блуждание), так что предсказывать здесь нечего.
