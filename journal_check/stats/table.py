"""The 2x2 table, and its 3x3 parent in which either label may be unknown."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from journal_check.base.problems import Edit
from journal_check.base.text import KeyPath

CELLS = ("tp", "fn", "fp", "tn")
MARGINS = ("total", "events", "warnings")  # The sums that a write-up may quote.

# How a label was read. A row's place in a crosstab is `3 * event + warning`.
NO, YES, UNKNOWN, OTHER = range(4)


@dataclass(frozen=True)
class Table:
    tp: int
    fn: int
    fp: int
    tn: int

    @classmethod
    def sum_of(cls, tables: Sequence[Table]) -> Table:
        return cls(*(sum(getattr(table, cell) for table in tables) for cell in CELLS))

    @property
    def cells(self) -> tuple[int, int, int, int]:
        return self.tp, self.fn, self.fp, self.tn

    @property
    def total(self) -> int:
        return sum(self.cells)

    @property
    def events(self) -> int:
        return self.tp + self.fn

    @property
    def non_events(self) -> int:
        return self.fp + self.tn

    @property
    def warnings(self) -> int:
        return self.tp + self.fp

    @property
    def silences(self) -> int:
        return self.fn + self.tn

    @property
    def with_totals(self) -> list[tuple[int, int, int]]:
        rows = (self.tp, self.fn), (self.fp, self.tn), (self.warnings, self.silences)
        return [(warned, silent, warned + silent) for warned, silent in rows]

    def as_yaml(self) -> str:
        cells = ", ".join(f"{name}: {n}" for name, n in zip(CELLS, self.cells, strict=True))
        return f"counts: {{{cells}, total: {self.total}}}"

    def edits(self, key: KeyPath) -> tuple[Edit, ...]:
        numbers = zip((*CELLS, "total"), (*self.cells, self.total), strict=True)
        return tuple(Edit((*key, "counts", name), str(n)) for name, n in numbers)

    def at_prevalence(self, prevalence: Fraction) -> Table:
        """The table with the same recall and false-positive rate, and events this common."""
        event = prevalence.numerator * self.non_events
        other = (prevalence.denominator - prevalence.numerator) * self.events
        return Table(self.tp * event, self.fn * event, self.fp * other, self.tn * other)


@dataclass(frozen=True)
class Crosstab:
    counts: tuple[int, ...] = (0,) * 9

    @classmethod
    def of_table(cls, table: Table) -> Crosstab:
        return cls((table.tn, table.fp, 0, table.fn, table.tp, 0, 0, 0, 0))

    def __add__(self, other: Crosstab) -> Crosstab:
        return Crosstab(tuple(a + b for a, b in zip(self.counts, other.counts, strict=True)))

    def of(self, event: int, warning: int) -> int:
        return self.counts[3 * event + warning]

    @property
    def total(self) -> int:
        return sum(self.counts)

    @property
    def events(self) -> int:
        return sum(self.of(YES, warning) for warning in (NO, YES, UNKNOWN))

    @property
    def warnings(self) -> int:
        return sum(self.of(event, YES) for event in (NO, YES, UNKNOWN))

    @property
    def non_events(self) -> int:
        return sum(self.of(NO, warning) for warning in (NO, YES, UNKNOWN))

    @property
    def silences(self) -> int:
        return sum(self.of(event, NO) for event in (NO, YES, UNKNOWN))

    @property
    def known(self) -> Table:
        return Table(self.of(YES, YES), self.of(YES, NO), self.of(NO, YES), self.of(NO, NO))

    @property
    def unknown_as_no(self) -> Table:
        tp = self.of(YES, YES)
        fn, fp = self.events - tp, self.warnings - tp
        return Table(tp, fn, fp, self.total - tp - fn - fp)


class Episodes(NamedTuple):
    """Runs of events, and runs of warnings, which are alarms."""

    events: int
    caught: int
    alarms: int
    false_alarms: int
    median_delay: float | None  # In slots, from a caught episode's start to its first warning.
