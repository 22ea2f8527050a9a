"""The seal, and the lines that store it. Their form is described in docs/updating.md."""

import hashlib
import json
from collections.abc import Mapping
from typing import NamedTuple

from journal_check.base.messages import say
from journal_check.base.problems import Invalid
from journal_check.stats.table import Table

VERSION = "1"
NOTHING = "-"

Runs = tuple[int, ...]  # Lengths of runs of cells, known and unknown by turns.
Span = tuple[int, int]


class SealedRows(NamedTuple):
    """What a seal knows of the rows. Series are keyed by a hash, and labels by `label_key`."""

    order: str  # What tells a series' rows apart: time, id or file.
    sizes: Mapping[int, int]
    unknown: Mapping[str, Runs]
    absent: Mapping[int, tuple[Span, ...]]  # The times at which rows may yet be put.
    digests: Mapping[str, str]


class Seal(NamedTuple):
    date: str  # Of the seal or of the last revision, whichever is later.
    first: Table  # The main table on that date.
    last: Table  # And at the last update.
    terms: Mapping[str, str]  # Digests of what the journal itself says.
    rows: SealedRows

    def as_lines(self) -> dict[str, str]:
        rows = self.rows
        absent = {
            f"{series:x}": ",".join(f"{a}..{b}" for a, b in spans)
            for series, spans in rows.absent.items()
        }
        lines = {
            "version": VERSION,
            "date": self.date,
            "tables": _pairs(
                {"first": _numbers(self.first.cells), "last": _numbers(self.last.cells)}
            ),
            "terms": _pairs(self.terms),
            "rows": _pairs(
                {"by": rows.order} | {f"{key:x}": str(n) for key, n in rows.sizes.items()}
            ),
            "unknown": _pairs({label: _numbers(runs) for label, runs in rows.unknown.items()}),
            "absent": _pairs(absent),
            "answers": _pairs(rows.digests),
        }
        lines = {name: line for name, line in lines.items() if line}
        return lines | {"check": _check_of(lines)}


def digest(value: object) -> str:
    """Of plain data."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def read_seal(written: object) -> Seal:
    damage = Invalid(
        say("{key} is damaged"), say("restore it from git; or delete it, and seal the study again")
    )
    if not isinstance(written, dict) or not all(isinstance(line, str) for line in written.values()):
        raise damage
    # A formatter may fold a long line.
    lines = {name: " ".join(line.split()) for name, line in written.items()}
    if lines.get("version", VERSION) != VERSION:
        raise Invalid(
            say("{key} is of a version that this release cannot read"), say("upgrade journal-check")
        )
    if lines.pop("check", None) != _check_of(lines):
        raise damage
    try:
        return _parsed(lines)
    except ValueError, TypeError, KeyError:
        raise damage from None


def _parsed(lines: Mapping[str, str]) -> Seal:
    def pairs(name: str) -> dict[str, str]:
        return dict(pair.split("=") for pair in lines.get(name, "").split())

    def numbers(text: str) -> tuple[int, ...]:
        return tuple(map(int, text.split(",")))

    def span(text: str) -> Span:
        first, last = text.split("..")
        return int(first), int(last)

    sizes, tables = pairs("rows"), pairs("tables")
    rows = SealedRows(
        order=sizes.pop("by"),
        sizes={int(key, 16): int(size) for key, size in sizes.items()},
        unknown={label: numbers(runs) for label, runs in pairs("unknown").items()},
        absent={
            int(key, 16): tuple(map(span, spans.split(",")))
            for key, spans in pairs("absent").items()
        },
        digests=pairs("answers"),
    )
    first, last = (Table(*numbers(tables[name])) for name in ("first", "last"))
    return Seal(date=lines["date"], first=first, last=last, terms=pairs("terms"), rows=rows)


def _check_of(lines: Mapping[str, str]) -> str:
    return f"sum={digest(dict(lines))}"


def _pairs(values: Mapping[str, str]) -> str:
    return " ".join(f"{name}={value}" for name, value in values.items())


def _numbers(numbers: tuple[int, ...]) -> str:
    return ",".join(map(str, numbers))
