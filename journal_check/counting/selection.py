"""Finds the rows of a `where`. A column that many of them name is sorted once, not scanned."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np
from numpy.typing import NDArray

from journal_check.base.arrays import Ints, Mask
from journal_check.base.text import name_key
from journal_check.cases.model import Cases
from journal_check.cases.numbers import in_precision
from journal_check.journal.model import Journal
from journal_check.journal.where import Condition, Numbers, Times, Where
from journal_check.times.moment import span

Selected = slice | Mask | Ints  # Each indexes a column alike.

_SCANS_IN_A_SORT = 24


def among(rows: Selected, fits: Mask) -> Ints:
    """The numbers of those of the selected rows that fit."""
    if isinstance(rows, slice):
        return np.flatnonzero(fits)
    numbers: Any = np.flatnonzero(rows) if rows.dtype == bool else rows
    return np.asarray(numbers[fits])


@dataclass(frozen=True)
class RowSet:
    """A few rows, to be looked for in many selections."""

    numbers: Ints

    @cached_property
    def _sorted(self) -> tuple[Ints, Ints]:
        order = np.argsort(self.numbers, kind="stable")
        return order, np.append(self.numbers[order], -1)

    def within(self, rows: Selected) -> Selected:
        """Which of them are selected. A short list of rows costs little, however many they are."""
        if isinstance(rows, slice) or rows.dtype == bool:
            return rows if isinstance(rows, slice) else rows[self.numbers]
        order, numbers = self._sorted
        places: Ints = numbers[:-1].searchsorted(rows)
        are_found: Mask = numbers[places] == rows
        found: Ints = order[places[are_found]]
        return np.sort(found)


@dataclass(frozen=True)
class _SortableColumn:
    values: NDArray[Any]

    @cached_property
    def order(self) -> Ints:
        return np.argsort(self.values, kind="stable")

    @cached_property
    def ordered(self) -> NDArray[Any]:
        ordered: NDArray[Any] = self.values[self.order]
        return ordered


@dataclass(frozen=True)
class _Filter:
    """Sorted ranges of one column's values, with both ends included."""

    column: _SortableColumn
    lows: NDArray[Any]
    highs: NDArray[Any]

    def holds(self, rows: Selected) -> Mask:
        values = self.column.values[rows]
        nearest = self.lows[1:].searchsorted(values, "right") if len(self.lows) > 1 else 0
        mask: Mask = (values >= self.lows[nearest]) & (values <= self.highs[nearest])
        return mask

    @cached_property
    def places(self) -> list[slice]:
        """Where the ranges lie in the sorted column."""
        ordered = self.column.ordered
        starts, stops = ordered.searchsorted(self.lows), ordered.searchsorted(self.highs, "right")
        starts[1:] = np.maximum(starts[1:], stops[:-1])  # Ranges may overlap.
        return list(map(slice, starts.tolist(), stops.tolist(), strict=True))

    @property
    def size(self) -> int:
        return sum(place.stop - place.start for place in self.places)


class Selection:
    def __init__(
        self, journal: Journal, cases: Cases, times: Ints | None, zone: ZoneInfo | None
    ) -> None:
        self.zone = zone
        self.codes = {
            selector.column: selector.codes for selector in cases.selectors if selector.words
        }
        self.columns = {
            (selector.column, selector.words is None): _SortableColumn(cells.values)
            for selector, cells in cases.selectors.items()
            if cells.values is not None
        }
        if times is not None:
            self.columns["", True] = _SortableColumn(times)
        self.uses = Counter(map(_column_key, journal.conditions))

    def rows(self, where: Where) -> Selected:
        return self.matching(where) if where.conditions else slice(None)

    def matching(self, where: Where) -> Mask | Ints:
        filters = [self._filter(condition) for condition in where.conditions]
        pairs = zip(where.conditions, filters, strict=True)
        indexed = [f for c, f in pairs if self.uses[_column_key(c)] > _SCANS_IN_A_SORT]
        if not indexed:
            mask: Mask = np.logical_and.reduce([f.holds(slice(None)) for f in filters])
            return mask
        narrowest = min(indexed, key=lambda f: f.size)
        rows = np.concatenate([narrowest.column.order[place] for place in narrowest.places])
        for other in filters:
            rows = rows if other is narrowest else rows[other.holds(rows)]
        return rows

    def _filter(self, condition: Condition) -> _Filter:
        column = self.columns[_column_key(condition)]
        ranges: list[tuple[float, float]]
        if isinstance(condition, Times):
            ranges = [span(start, end, self.zone) for start, end in condition.ranges]
        elif isinstance(condition, Numbers):
            ranges = [(condition.low, condition.high)]
        else:
            codes = self.codes[name_key(condition.column)]
            ranges = [(codes[word], codes[word]) for word in condition.words]
        lows, highs = in_precision(sorted(ranges), column.values).T
        return _Filter(column, lows, np.maximum.accumulate(highs))


def _column_key(condition: Condition) -> tuple[str, bool]:
    """The column, and whether it is compared by range."""
    if isinstance(condition, Times):
        return "", True
    return name_key(condition.column), isinstance(condition, Numbers)
