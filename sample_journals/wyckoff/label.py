"""Labels daily bars: python3 label.py bars.csv cases.csv"""

import csv
import sys
from collections.abc import Iterator

LOOK_BACK, LOOK_AHEAD, RISE = 20, 5, 1.04

Bar = dict[str, str]


def labelled(bars: list[Bar]) -> Iterator[tuple[object, ...]]:
    """One ticker's bars, in the order of time. An empty label is one that cannot be known."""
    lows, closes = ([float(bar[name]) for bar in bars] for name in ("low", "close"))
    for n, bar in enumerate(bars):
        breakdown = spring = rally = None
        if n >= LOOK_BACK:
            support = min(lows[n - LOOK_BACK : n])
            breakdown, spring = int(lows[n] < support), int(lows[n] < support < closes[n])
        ahead = closes[n + 1 : n + 1 + LOOK_AHEAD]
        if len(ahead) == LOOK_AHEAD:
            rally = int(max(ahead) >= RISE * closes[n])
        yield bar["ticker"], bar["date"], breakdown, spring, rally


if __name__ == "__main__":
    tickers: dict[str, list[Bar]] = {}
    with open(sys.argv[1], newline="", encoding="utf-8") as source:
        for row in csv.DictReader(source):
            tickers.setdefault(row["ticker"], []).append(row)
    with open(sys.argv[2], "w", newline="", encoding="utf-8") as target:
        writer = csv.writer(target, lineterminator="\n")
        writer.writerow(["ticker", "date", "breakdown", "spring", "rally"])
        for of_ticker in tickers.values():
            writer.writerows(labelled(of_ticker))
