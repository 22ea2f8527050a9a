"""The series and the times that an absent gap names."""

from collections.abc import Iterator
from typing import NamedTuple

from journal_check.journal.model import Gap, Journal
from journal_check.journal.where import Times, Values
from journal_check.matching import fold
from journal_check.scope.build import Scope
from journal_check.times.moment import Span, span
from journal_check.times.units import AFTER_ALL, BEFORE_ALL


class Absence(NamedTuple):
    gap: Gap
    series: list[int] | None  # None for every series.
    spans: list[Span]


def absences_of(journal: Journal, scope: Scope) -> Iterator[Absence]:
    places = {name: place for place, name in enumerate(fold(list(journal.coverage.series or ())))}
    for gap in journal.gaps:
        if gap.kind != "absent":
            continue
        series: set[int] | None = None
        spans = [(BEFORE_ALL, AFTER_ALL)]
        for condition in gap.where.conditions:
            if isinstance(condition, Values):
                named = {places[word] for word in condition.words if word in places}
                series = named if series is None else series & named
            elif isinstance(condition, Times):
                own = [span(start, end, scope.zone) for start, end in condition.ranges]
                both = ((max(a[0], b[0]), min(a[1], b[1])) for a in spans for b in own)
                spans = [(low, high) for low, high in both if low <= high]
        yield Absence(gap, None if series is None else sorted(series), spans)
