"""Writes the samples' cases again. All are made up, but for Finley's, rebuilt from his table."""

import csv
import random
import subprocess
import sys
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from pathlib import Path

Row = tuple[object, ...]

TICKERS = {"ALFA": date(2023, 1, 2), "BETA": date(2023, 1, 2), "GAMA": date(2023, 9, 1)}
OUTAGE = {("BETA", date(2024, 6, day)) for day in (17, 18, 19)}


def write(name: str, header: str, rows: Iterable[Row]) -> None:
    with (Path(__file__).parent / name).open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows([header.split(), *rows])


def labels(tp: int, fn: int, fp: int, tn: int) -> list[tuple[int, int]]:
    return [(1, 1)] * tp + [(1, 0)] * fn + [(0, 1)] * fp + [(0, 0)] * tn


def numbered(rows: Iterable[Row]) -> Iterator[Row]:
    return ((number, *row) for number, row in enumerate(rows, 1))


def two_groups() -> Iterator[Row]:
    yield from ((*row, "rare") for row in labels(90, 10, 495, 9405))
    yield from ((*row, "common") for row in labels(900, 100, 450, 8550))


def patients(dice: random.Random) -> Iterator[Row]:
    for number in range(1, 598):
        is_ill = dice.random() < 0.12
        level = f"{dice.lognormvariate(3.6 if is_ill else 1.9, 0.75):.1f}"
        site = "pilot" if number <= 20 else dice.choice(["north", "south"])
        first, second = ("yes" if is_ill != (dice.random() < 0.03) else "no" for _ in range(2))
        reading = "haemolysed" if number % 41 == 0 else level
        yield f"P{number:04}", site, reading, "yes" if is_ill else "no", first, second


def bars(ticker: str, dice: random.Random) -> Iterator[Row]:
    every_day = (TICKERS[ticker] + timedelta(days) for days in range(800))
    days = [d for d in every_day if d.year < 2025 and d.weekday() < 5 and (ticker, d) not in OUTAGE]
    closes, lows = [100.0], []
    for _ in days:
        closes.append(round(closes[-1] * dice.lognormvariate(0, 0.014), 2))
        lows.append(round(min(closes[-2:]) * (1 - dice.expovariate(130)), 2))
    del closes[0]
    yield from ((ticker, *bar) for bar in zip(days, lows, closes, strict=True))


if __name__ == "__main__":
    write("two_groups/cases.csv", "id event warning group", numbered(two_groups()))
    write("broken/rare.csv", "id event warning", numbered(labels(90, 10, 495, 9405)))
    write("smallest/cases.csv", "id event warning", numbered(labels(2, 1, 3, 4)))
    write("finley/cases.csv", "id tornado forecast", numbered(labels(28, 23, 72, 2680)))
    header = "patient site marker infarction reader_1 reader_2"
    write("clinical/cases.csv", header, patients(random.Random(1)))
    prices = (row for ticker in TICKERS for row in bars(ticker, random.Random(ticker)))
    write("wyckoff/bars.csv", "ticker date low close", prices)
    for script, cases in (
        ("wyckoff/label.py", "wyckoff/cases.csv"),
        ("broken/looks_ahead.py", "broken/troughs.csv"),
    ):
        subprocess.run(
            [sys.executable, script, "wyckoff/bars.csv", cases],
            cwd=Path(__file__).parent,
            check=True,
        )
