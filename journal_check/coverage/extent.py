"""The series and the times that a gap names."""

from typing import NamedTuple

import numpy as np

from journal_check.base.text import name_key
from journal_check.coverage.scope import Scope
from journal_check.journal.model import Gap, Journal
from journal_check.journal.where import Times, Values
from journal_check.times.moment import Span, span
from journal_check.times.units import AFTER_ALL, BEFORE_ALL


class Extent(NamedTuple):
    gap: Gap
    series: list[int] | None  # None for every series.
    spans: list[Span]


def extent_of(gap: Gap, journal: Journal, scope: Scope) -> Extent:
    series: set[int] | None = None
    spans = [(BEFORE_ALL, AFTER_ALL)]
    column = name_key(journal.data.series_column)
    for condition in gap.where.conditions:
        if isinstance(condition, Times):
            named_spans = [span(start, end, scope.zone) for start, end in condition.ranges]
            both = ((max(a[0], b[0]), min(a[1], b[1])) for a in spans for b in named_spans)
            spans = [(low, high) for low, high in both if low <= high]
        elif (
            isinstance(condition, Values) and scope.places and name_key(condition.column) == column
        ):
            named = {scope.places[word] for word in condition.words if word in scope.places}
            series = named if series is None else series & named
    return Extent(gap, None if series is None else sorted(series), spans)


def slots_named(absence: Extent, scope: Scope) -> int:
    assert scope.slots is not None
    named = scope.series if absence.series is None else [scope.series[n] for n in absence.series]
    starts, stops = np.array([(s.slots.start, s.slots.stop) for s in named], int).reshape(-1, 2).T
    total = reached = 0
    for part in sorted(map(scope.slots.within, absence.spans), key=lambda part: part.start):
        low, reached = max(part.start, reached), max(part.stop, reached)
        total += int((stops.clip(low, reached) - starts.clip(low, reached)).sum())
    return total
