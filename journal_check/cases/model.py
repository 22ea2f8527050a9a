"""The cases of a study, column by column."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from journal_check.cases.cells import Cells
from journal_check.cases.sheet import Lines
from journal_check.cases.time_cells import Instants
from journal_check.journal.labels import Label
from journal_check.problems import PLACES_SHOWN, Rows
from journal_check.times.units import Ints, Mask


@dataclass(frozen=True)
class LineIndex:
    first_rows: Sequence[int]  # Of each batch, with one more for the end.
    lines: Sequence[Lines]

    def __len__(self) -> int:
        return self.first_rows[-1]

    def line_of(self, row: int) -> int:
        batch = bisect_right(self.first_rows, row) - 1
        return int(self.lines[batch][row - self.first_rows[batch]])

    def place(self, rows: Mask | Ints) -> Rows:
        if rows.dtype == bool:
            count, first = int(np.count_nonzero(rows)), first_true(rows)
        else:
            count, first = len(rows), np.sort(rows)[:PLACES_SHOWN].tolist()
        return Rows(count, tuple(map(self.line_of, first)))


class Ids(NamedTuple):
    columns: tuple[str, ...]
    values: pa.ChunkedArray
    odd: Mapping[int, str]


class TimeColumn(NamedTuple):
    name: str
    instants: Instants


class Selector(NamedTuple):
    """A column that rows are selected by: through these words, or else as numbers."""

    column: str
    words: tuple[str, ...] | None

    @property
    def codes(self) -> dict[str, int]:
        return {word: code for code, word in enumerate(self.words or ())}


class Cases(NamedTuple):
    lines: LineIndex
    labels: Mapping[Label, Cells]
    selectors: Mapping[Selector, Cells]
    ids: Ids | None
    time: TimeColumn | None
    sheet: str | None = None


def first_true(mask: Mask | Ints, most: int = PLACES_SHOWN) -> list[int]:
    rows: list[int] = []
    start = 0
    while len(rows) < most and start < len(mask):
        row = start + int(mask[start:].argmax())
        if not mask[row]:
            break
        rows.append(row)
        start = row + 1
    return rows
