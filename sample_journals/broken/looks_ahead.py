"""Labels daily bars with a rule that peeks: python3 looks_ahead.py bars.csv cases.csv"""

import csv
import sys

with open(sys.argv[1], newline="", encoding="utf-8") as source:
    bars = [bar for bar in csv.DictReader(source) if bar["ticker"] == "ALFA"]
closes = [float(bar["close"]) for bar in bars]

with open(sys.argv[2], "w", newline="", encoding="utf-8") as target:
    writer = csv.writer(target, lineterminator="\n")
    writer.writerow(["date", "event", "warning"])
    for n in range(1, len(bars) - 5):
        rally = max(closes[n + 1 : n + 6]) >= 1.04 * closes[n]
        # The slip: a trough is known only on the next bar.
        trough = closes[n - 1] > closes[n] < closes[n + 1]
        writer.writerow([bars[n]["date"], int(rally), int(trough)])
