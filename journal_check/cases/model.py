"""The cases of a study, column by column."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from journal_check.base.arrays import Ints, Mask
from journal_check.base.problems import PLACES_SHOWN, Rows
from journal_check.cases.times import Instants
from journal_check.journal.labels import Label
from journal_check.sources.sheet import Lines
from journal_check.stats.table import NO

VALUE = NO  # The reading of a value that is compared, not counted.


class NumberKind(Enum):
    """A kind of number whose meaning only the whole column can settle."""

    POINT = auto()
    DECIMAL_POINT = auto()  # In a batch where some point cannot mark thousands.
    COMMA = auto()
    DECIMAL_COMMA = auto()
    WHOLE = auto()  # With no point.
    DEPENDS_ON_POINT = auto()  # Its answer would change, were its point a mark of thousands.
    PERCENT = auto()
    SHARE = auto()  # With no percent sign, from -1 to 1, and not 0.
    ABOVE_ONE = auto()  # In size.
    SHORT_CODE = auto()  # -99.
    LONG_CODE = auto()  # -999 or -9999.
    NEGATIVE = auto()  # And no code.
    FAR_NEGATIVE = auto()  # -100 or less, and no code.


class Occurrences(NamedTuple):
    """Values of one kind, which only the whole column can judge."""

    total: int
    first: Mapping[int, str]


class Decoded(NamedTuple):
    readings: NDArray[np.int8]
    values: NDArray[Any] | None
    unreadable: Mapping[int, str]  # The first values read as OTHER, by row, for a finding to quote.
    unlisted: str | None = None  # The first value that is none of the words looked for.
    occurrences: Mapping[NumberKind, Occurrences] = {}
    if_thousands: NDArray[Any] | None = None  # The values, were their points marks of thousands.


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
    values: pa.ChunkedArray  # Their hashes, unless their text was asked for.
    unreadable: Mapping[int, str]


class TimeColumn(NamedTuple):
    columns: tuple[str, ...]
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
    labels: Mapping[Label, Decoded]
    selectors: Mapping[Selector, Decoded]
    ids: Ids | None
    time: TimeColumn | None
    series: Selector | None  # If the journal lists series. The code of each is its place there.
    clusters: Decoded | None
    alike_clusters: NDArray[Any] | None = None  # For `apart_from`, to which P7 is p7 and 7 is 7.0.
    unlisted_series: NDArray[Any] | None = None  # The hash of each row's, if they must be followed.
    sheet: str | None = None
    sha256: str | None = None

    def without_ids(self) -> Cases:
        """Once they are validated nothing reads them, and they take the most room."""
        return self._replace(
            ids=self.ids and self.ids._replace(values=pa.chunked_array([], "binary"))
        )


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
