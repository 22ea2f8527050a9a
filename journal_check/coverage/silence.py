"""For irregular rows: the stretches with no row that are too long, and that no gap explains."""

from collections.abc import Iterator, Sequence

import numpy as np

from journal_check.base.arrays import Ints
from journal_check.coverage.extent import Extent
from journal_check.coverage.model import STRETCHES_KEPT, Holes, Stretch
from journal_check.coverage.placement import Placement
from journal_check.coverage.scope import Scope
from journal_check.times.moment import Span
from journal_check.times.units import AFTER_ALL, BEFORE_ALL, SECOND
from journal_check.times.zones import format_instant


def long_silences(
    placement: Placement, absences: Sequence[Extent], scope: Scope, longest: int
) -> Holes | None:
    assert placement.times is not None
    series, times = placement.series[placement.covered], placement.times[placement.covered]
    order = np.argsort(series, kind="stable")
    by_series = np.split(times[order], series[order].searchsorted(range(1, len(scope.series))))
    stretches: list[Stretch] = []
    count, empty_series = 0, []
    explained = _explained(absences, len(scope.series))
    for listed, own_times, spans in zip(scope.series, by_series, explained, strict=True):
        starts, ends = _silences(own_times, spans, listed.period, longest)
        count += len(starts)
        room = STRETCHES_KEPT - len(stretches)
        for start, end in zip(starts[:room].tolist(), ends[:room].tolist(), strict=True):
            # The whole seconds between the two rows, since a gap's range must hold no row.
            inner = (start // SECOND + 1) * SECOND, (end - 1) // SECOND * SECOND
            first, last = (format_instant(time, scope.zone) for time in inner)
            stretches.append(Stretch(listed.name, first, last, None))
        if listed.name and len(starts) and not len(own_times):
            empty_series.append(listed.name)
    return Holes(tuple(stretches), count, None, tuple(empty_series)) if count else None


def _explained(absences: Sequence[Extent], series_count: int) -> Iterator[Ints]:
    """For each series, the ranges of its gaps. A gap with no `where` does not say when."""
    dated = [absence for absence in absences if absence.gap.where.conditions]
    shared = _as_array(
        [span for absence in dated if absence.series is None for span in absence.spans]
    )
    parts: list[list[Ints]] = [[shared] for _ in range(series_count)]
    for absence in dated:
        spans = _as_array(absence.spans)
        for series in absence.series or ():
            parts[series].append(spans)
    return map(np.concatenate, parts)


def _as_array(spans: Sequence[Span]) -> Ints:
    return np.array(sorted(spans), np.int64).reshape(-1, 2)


def _silences(times: Ints, spans: Ints, period: Span, longest: int) -> tuple[Ints, Ints]:
    """What is left between the rows, the gaps' ranges and the two ends of the period."""
    times = np.sort(times)
    # Sorted apart, the ends of overlapping ranges still show where none of them reaches.
    starts = np.concatenate([[period[0]], times, spans[:, 1] + 1, [AFTER_ALL + 1]])
    ends = np.concatenate([[BEFORE_ALL], times, spans[:, 0], [period[1]]])
    starts, ends = np.sort(starts, kind="stable")[:-1], np.sort(ends, kind="stable")[1:]
    is_long = ends > starts + longest
    return starts[is_long], ends[is_long]
