"""Seeded studies: the plain one, and the same in other shapes. Run as a script to write one."""

import gzip
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import yaml

START = pd.Timestamp("2005-01-01")
HOLES = 3


@dataclass
class Material:
    cases: pd.DataFrame
    journal: dict[str, Any]
    dice: np.random.Generator
    csv: dict[str, Any] = field(default_factory=dict)  # Options for Polars' `write_csv`.
    files: dict[str, str] = field(default_factory=dict)
    in_gaps: Any = ()  # The labels of the rows that are not counted.


def plain(rows: int, seed: int) -> Material:
    """Shuffled text ids, and a one-minute grid with three holes."""
    dice = np.random.default_rng(seed)
    grid = pd.date_range(START, periods=rows + HOLES, freq="1min")
    event = dice.random(rows) < 0.01
    score = np.round(np.clip(dice.normal(0.25 + 0.45 * event, 0.15), 0, 1), 4)
    cases = {
        "id": "case-" + pd.Series(dice.permutation(rows)).astype(str),
        "time": grid.delete([rows // 2 + hole for hole in range(HOLES)]),
        "event": event.astype(int),
        "warning": (score >= 0.5).astype(int),
        "score": score,
    }
    period = {"from": str(grid[0]), "to": str(grid[-1]), "every": "1min"}
    journal = {
        "event": "A made-up event",
        "data": {"path": "cases.csv"},
        "coverage": {"population": "Every minute", **period},
        "gaps": [{"kind": "absent", "cases": HOLES, "reason": "Outage"}],
    }
    return Material(pd.DataFrame(cases), journal, dice)


def counts(cases: pd.DataFrame) -> dict[str, int]:
    cells = {"tp": (1, 1), "fn": (1, 0), "fp": (0, 1), "tn": (0, 0)}
    found = {
        n: int(((cases.event == e) & (cases.warning == w)).sum()) for n, (e, w) in cells.items()
    }
    return found | {"total": sum(found.values())}


def uuid_ids(draft: Material) -> None:
    digits = draft.dice.bytes(16 * len(draft.cases)).hex(" ", 16).split()
    draft.cases["id"] = [f"{d[:8]}-{d[8:12]}-{d[12:16]}-{d[16:20]}-{d[20:]}" for d in digits]


def two_column_ids(draft: Material) -> None:
    draft.cases["visit"], draft.cases["id"] = divmod(draft.dice.permutation(len(draft.cases)), 5000)
    draft.journal["data"]["id"] = ["id", "visit"]


def shuffled_rows(draft: Material) -> None:
    draft.cases = draft.cases.sample(frac=1, random_state=draft.dice)


def score_threshold(draft: Material) -> None:
    draft.journal["rule"] = {"column": "warning", "score": "score", "at_least": 0.5}


def thousand_series(draft: Material) -> None:
    minute, series = divmod(np.arange(len(draft.cases)), 1000)
    draft.cases["time"] = START + pd.to_timedelta(minute, "min")
    draft.cases["series"] = "S" + pd.Series(series).astype(str)
    names = [f"S{number}" for number in range(1000)]
    draft.journal["coverage"] |= {"to": str(draft.cases.time.max()), "series": names}
    draft.journal["gaps"] = []


def hundred_groups(draft: Material) -> None:
    draft.cases["group"] = "g" + pd.Series(draft.dice.integers(100, size=len(draft.cases))).astype(
        str
    )
    groups = draft.cases.groupby("group")
    draft.journal["groups"] = {name: {"counts": counts(cases)} for name, cases in groups}


def thousand_gaps(draft: Material) -> None:
    rows = np.arange(1000) * (len(draft.cases) // 1000)
    times = draft.cases.time
    for row in rows:
        where = {"time": {"from": str(times[row]), "to": str(times[row + 1])}}
        draft.journal["gaps"].append(
            {"kind": "excluded", "cases": 2, "reason": "Halt", "where": where}
        )
    draft.in_gaps = [*rows, *rows + 1]


def irregular_times(draft: Material) -> None:
    del draft.journal["coverage"]["every"]
    draft.journal["coverage"] |= {"expected": len(draft.cases) + HOLES, "max_silence": "5min"}
    shuffled_rows(draft)


def dotted_dates(draft: Material) -> None:
    draft.csv |= {"datetime_format": "%d.%m.%Y %H:%M", "separator": ";", "decimal_comma": True}
    score_threshold(draft)


def local_times(draft: Material) -> None:
    zoned_times(draft)
    draft.cases["time"], draft.csv = draft.cases.time.dt.tz_localize(None), {}


def zoned_times(draft: Material) -> None:
    draft.cases["time"] = draft.cases.time.dt.tz_localize("UTC").dt.tz_convert("Europe/Berlin")
    draft.csv["datetime_format"] = "%F %T%:z"
    first, last = (str(time) for time in draft.cases.time.iloc[[0, -1]])
    draft.journal["coverage"] |= {"from": first, "to": last, "timezone": "Europe/Berlin"}


def all_quoted(draft: Material) -> None:
    draft.csv |= {"quote_style": "always", "line_terminator": "\r\n"}


def quoted_line_breaks(draft: Material) -> None:
    draft.cases["note"] = 'He said "no",\nthen left'


def blank_rows(draft: Material) -> None:
    draft.csv["line_terminator"] = "\n\n"


def russian_words(draft: Material) -> None:
    draft.journal["counts"] = counts(draft.cases)
    for column in ("event", "warning"):
        draft.cases[column] = np.where(draft.cases[column], "да", "нет")
    draft.journal["data"]["encoding"] = "cp1251"


def unused_columns(draft: Material) -> None:
    unused = pd.DataFrame(draft.dice.integers(10, size=(len(draft.cases), 200), dtype=np.int8))
    draft.cases = pd.concat([draft.cases, unused.add_prefix("x")], axis=1)


def ten_rules(draft: Material, count: int = 10) -> None:
    rules = draft.journal["other_rules"] = {}
    for level in np.linspace(0.3, 0.8, count - 1).round(2).tolist():
        by_rule = draft.cases.assign(warning=(draft.cases.score >= level).astype(int))
        rules[f"over_{level}"] = {"score": "score", "at_least": level, "counts": counts(by_rule)}


def million_clusters(draft: Material) -> None:
    draft.cases["patient"] = draft.dice.integers(1_000_000, size=len(draft.cases))
    draft.journal["data"]["cluster"] = "patient"


def monthly_blocks(draft: Material) -> None:
    draft.journal["coverage"]["block"] = "1mo"


def bounds_as_scores(draft: Material) -> None:
    scores = draft.cases.score
    draft.cases["score"] = scores.astype(str).mask(scores < 0.1, "<0.1")
    score_threshold(draft)


def milliseconds(draft: Material) -> None:
    draft.cases["time"] = draft.cases.time.dt.as_unit("ms").astype(int)
    draft.journal["data"]["time_format"] = "epoch_ms"


def three_features(draft: Material) -> None:
    varied_paper(draft, pages=2)
    ten_rules(draft, count=3)
    draft.journal["language"] = "ru"


def varied_paper(draft: Material, pages: int = 100) -> None:
    """No sentence stands twice, so that no cache flatters it."""
    table, dice = counts(draft.cases), draft.dice
    recall, precision = (table["tp"] / (table["tp"] + table[cell]) for cell in ("fn", "fp"))
    lines = []
    for page in range(pages):
        lines.append(f"## Station {page}")
        for number in dice.integers(10, 10**6, size=(12, 3)).tolist():
            lines.append(
                " ".join(
                    f"We took {n} readings in 2005, and about {n % 90}% were taken by night."
                    for n in number
                )
            )
        lines.append(
            f"On day {page}, as before, recall was {recall:.1%}, and precision was {precision:.1%}."
        )
    draft.files["paper.md"] = "\n\n".join(lines)
    draft.journal["quoted_in"] = "paper.md"


def reproducible(draft: Material) -> None:
    draft.journal["reproduce"] = {"run": "cp {input} {output}", "input": "cases.csv"}


def _saved_as(name: str) -> Callable[[Material], None]:
    return lambda draft: draft.journal["data"].update(path=name)


def _every_row(column: str, value: str | pd.Timestamp) -> Callable[[Material], None]:
    def spoil(draft: Material) -> None:
        draft.cases[column] = value

    return spoil


def _ids_as_times(draft: Material) -> None:
    uuid_ids(draft)
    draft.cases["time"] = draft.cases["id"]


def _every_row_too_wide(draft: Material) -> None:
    draft.csv["line_terminator"] = "\nx,"


SHAPES: dict[str, Callable[[Material], None]] = {
    "plain": lambda draft: None,
    "UUID ids": uuid_ids,
    "two-column ids": two_column_ids,
    "shuffled rows": shuffled_rows,
    "score and threshold": score_threshold,
    "1,000 series": thousand_series,
    "100 groups": hundred_groups,
    "1,000 gaps": thousand_gaps,
    "irregular times": irregular_times,
    "dotted dates, decimal commas": dotted_dates,
    "local times in a zone": local_times,
    "times with offsets": zoned_times,
    "all quoted, CRLF": all_quoted,
    "quoted line breaks": quoted_line_breaks,
    "blank rows": blank_rows,
    "Russian words, cp1251": russian_words,
    "200 unused columns": unused_columns,
    "ten rules": ten_rules,
    "a million clusters": million_clusters,
    "monthly blocks": monthly_blocks,
    "bounds as scores": bounds_as_scores,
    "milliseconds": milliseconds,
    "a write-up of 100 pages": varied_paper,
    "a write-up, three rules, Russian": three_features,
    "JSON Lines": _saved_as("cases.jsonl"),
    "gzip": _saved_as("cases.csv.gz"),
    "zstd": _saved_as("cases.csv.zst"),
    "Parquet": _saved_as("cases.parquet"),
    "xlsx": _saved_as("cases.xlsx"),
    "wrong: every label": _every_row("event", "maybe"),
    "wrong: every id the same": _every_row("id", "case-1"),
    "wrong: every time a UUID": _ids_as_times,
    "wrong: every row in one slot": _every_row("time", START),
    "wrong: every row too wide": _every_row_too_wide,
}


FEATURES: dict[str, Callable[[Material], None]] = {
    "a write-up of 1,000 pages": lambda draft: varied_paper(draft, pages=1000),
    "to be sealed": lambda draft: None,
    "to be reproduced": reproducible,
}


def _as_text(draft: Material, extension: str) -> bytes:
    cases = pl.from_pandas(draft.cases)
    if extension == ".jsonl":
        return str(cases.write_ndjson()).encode()
    text: str = cases.write_csv(**{"datetime_format": "%F %T", **draft.csv})
    content = text.encode(draft.journal["data"].get("encoding", "utf-8"))
    if extension == ".zst":
        return bytes(pa.compress(content, "zstd"))
    return gzip.compress(content, 1) if extension == ".gz" else content


def write(folder: Path, shape: str, rows: int, seed: int = 0) -> None:
    draft = plain(rows, seed)
    (SHAPES | FEATURES)[shape](draft)
    draft.journal.setdefault("counts", counts(draft.cases.drop(list(draft.in_gaps))))
    folder.mkdir(parents=True, exist_ok=True)
    file = folder / draft.journal["data"]["path"]
    if file.suffix == ".parquet":
        draft.cases.to_parquet(file)
    elif file.suffix == ".xlsx":
        draft.cases.to_excel(file, index=False)
    else:
        file.write_bytes(_as_text(draft, file.suffix))
    for name, text in draft.files.items():
        (folder / name).write_text(text, "utf-8")
    (folder / "study.yaml").write_text(yaml.safe_dump(draft.journal), "utf-8")


if __name__ == "__main__":
    if len(sys.argv) == 1:
        print(*SHAPES, sep="\n")
    else:
        folder, shape, rows, copies = Path(sys.argv[1]), sys.argv[2], *map(int, sys.argv[3:])
        for copy in range(copies):
            write(folder / str(copy) if copies > 1 else folder, shape, rows, seed=copy)
