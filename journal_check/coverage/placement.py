"""Puts each row in its series and its slot, and finds the rows that coverage has no place for."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from journal_check.base.arrays import Ints, Mask, in_parallel, slices_of
from journal_check.base.messages import Text, joined, say
from journal_check.base.privacy import Excerpt
from journal_check.base.text import visible
from journal_check.cases.model import Cases, first_true
from journal_check.coverage.model import Outside, Reason, SlotRepeats
from journal_check.coverage.scope import Scope
from journal_check.times.zones import format_instant, instants_of, walls_of


class Placement(NamedTuple):
    series: Ints  # A place in the scope's series, if the row is covered.
    times: Ints | None
    slots: Ints | None  # Numbered through all the series; -1 for a row that is not covered.
    covered: Mask
    outside: tuple[Outside, ...]  # But for those that are only off the grid.
    off_grid: Mask | None  # An excluded gap may take these.


def place_rows(cases: Cases, scope: Scope) -> Placement:
    size = len(cases.lines)
    listed = cases.selectors[cases.series] if cases.series else None
    series = np.broadcast_to(np.int8(0), size) if listed is None else listed.values
    assert series is not None
    times = _times(cases, series, scope)
    covered = np.ones(size, bool)
    if listed is not None:
        covered = (series >= 0) & (series < len(scope.series))
    unlisted = ~covered
    slots = None
    if times is not None and scope.slots is not None:
        slots = _slots(series, times, scope)
        covered &= slots >= 0
        slots[unlisted] = -1
    elif times is not None:
        covered &= _in_period(series, times, scope)
    outside = []
    if cases.series and listed and unlisted.any():
        # The first such row may name a series that only a `where` lists.
        code, words = series[unlisted.argmax()], cases.series.words or ()
        name = words[code] if code >= 0 else listed.unlisted or ""
        example = joined([Excerpt(name, (cases.series.column,))])
        outside.append(Outside(Reason.UNLISTED_SERIES, cases.lines.place(unlisted), example))
    placement = Placement(
        series=series,
        times=times,
        slots=slots,
        covered=covered,
        outside=tuple(outside),
        off_grid=None,
    )
    if times is not None and (mistimed := ~(covered | unlisted)).any():
        in_period = _in_period(series, times, scope)
        outside += mistimed_rows(
            Reason.OUT_OF_PERIOD, mistimed & ~in_period, placement, cases, scope
        )
        return placement._replace(outside=tuple(outside), off_grid=mistimed & in_period)
    return placement


def _times(cases: Cases, series: Ints, scope: Scope) -> Ints | None:
    """When clocks go back, a series' second row with the same time is in the second hour."""
    if cases.time is None:
        return None
    times, rows = cases.time.instants.values, cases.time.instants.repeatable
    if len(rows):
        again = rows[pd.MultiIndex.from_arrays([series[rows], times[rows]]).duplicated()]
        times = times.copy()
        times[again] = instants_of(walls_of(times[again], scope.zone), scope.zone, later=True)
    return times


def _own(values: list[int], series: Ints) -> Ints | int:
    """Each row's value, from one value for each series."""
    return values[0] if len(set(values)) == 1 else np.take(values, series, mode="clip")


def _in_period(series: Ints, times: Ints, scope: Scope) -> Mask:
    lows, highs = ([listed.period[end] for listed in scope.series] for end in (0, 1))
    return (times >= _own(lows, series)) & (times <= _own(highs, series))


def _slots(series: Ints, times: Ints, scope: Scope) -> Ints:
    grid, slots = scope.slots, np.empty(len(times), np.int32)
    assert grid is not None
    starts = [listed.slots.start for listed in scope.series]
    stops = [listed.slots.stop for listed in scope.series]

    def fill(rows: slice) -> None:
        of_rows, slot = series[rows], grid.locate(times[rows])
        inside = (slot >= _own(starts, of_rows)) & (slot < _own(stops, of_rows))
        if not grid.step:  # A series can start in the middle of a week's slot.
            inside &= _in_period(of_rows, times[rows], scope)
        if len(scope.series) > 1:
            slot += of_rows.astype(np.int64) * len(grid)
        slots[rows] = np.where(inside, slot, -1)

    in_parallel(fill, slices_of(len(times)))
    return slots


def mistimed_rows(
    reason: Reason, rows: Mask, placement: Placement, cases: Cases, scope: Scope
) -> Iterator[Outside]:
    assert placement.times is not None
    for row in first_true(rows, 1):
        example = _describe(int(placement.series[row]), int(placement.times[row]), cases, scope)
        yield Outside(reason, cases.lines.place(rows), example)


def _describe(series: int, instant: int, cases: Cases, scope: Scope) -> Text:
    text = format_instant(instant, scope.zone).removesuffix(" 00:00")
    time = Excerpt(text, cases.time.columns if cases.time else (), in_quotes=False)
    name = scope.series[series].name
    if name is None or cases.series is None:
        return joined([time])
    series_name = Excerpt(visible(name), (cases.series.column,), in_quotes=False)
    return say("{time} of {series}", time=time, series=series_name)


def slot_repeats(
    placement: Placement, excluded: Mask, reported: Mask | None, cases: Cases, scope: Scope
) -> SlotRepeats | None:
    """Rows in a slot that an earlier row holds, but for those already `reported` for their id."""
    assert placement.slots is not None
    assert scope.slots is not None
    slots = np.where(excluded, -1, placement.slots)
    repeats = pd.Series(slots).duplicated().to_numpy() & (slots >= 0)
    if reported is not None:
        repeats &= ~reported
    if not repeats.any():
        return None
    slot = int(placement.slots[repeats.argmax()])
    series, own_slot = divmod(slot, len(scope.slots))
    first_line = cases.lines.line_of(int((slots == slot).argmax()))
    text = _describe(series, scope.slots.time_of(own_slot), cases, scope)
    return SlotRepeats(cases.lines.place(repeats), text, first_line)
