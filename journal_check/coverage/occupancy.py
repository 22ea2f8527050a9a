"""Finds what no row fills: the absent gaps' slots, and the holes that no gap explains."""

import numpy as np

from journal_check.base.arrays import Ints, Mask
from journal_check.cases.model import Cases
from journal_check.coverage.extent import Extent, extent_of
from journal_check.coverage.grid import Grid
from journal_check.coverage.model import Occupancy, Reason
from journal_check.coverage.placement import Placement, mistimed_rows, slot_repeats
from journal_check.coverage.scope import Scope
from journal_check.coverage.silence import long_silences
from journal_check.journal.model import Journal
from journal_check.times.zones import format_instant


def occupancy_of(
    journal: Journal,
    cases: Cases,
    scope: Scope,
    placement: Placement,
    counted: Mask,
    excluded: Mask,
    repeated_ids: Mask | None,
) -> tuple[Occupancy, Ints | None]:
    """On a grid, with the slots that hold no counted case."""
    absences = [extent_of(gap, journal, scope) for gap in journal.gaps if gap.kind == "absent"]
    if placement.slots is None:
        longest = journal.coverage.max_silence
        holes = long_silences(placement, absences, scope, longest.length) if longest else None
        empty, times = _empty_series(placement, absences, scope), _first_and_last(placement, scope)
        return Occupancy(
            absent={},
            outside=placement.outside,
            slot_repeats=None,
            holes=holes,
            empty_series=empty,
            times=times,
            timeline=None,
        ), None
    grid = Grid(scope, placement.slots, counted)
    outside, surplus, repeats = placement.outside, grid.sharing, None
    if grid.sharing:
        repeats = slot_repeats(placement, excluded, repeated_ids, cases, scope)
    if (off_grid := placement.off_grid) is not None:
        outside += (*mistimed_rows(Reason.OFF_GRID, off_grid & ~excluded, placement, cases, scope),)
        surplus += int(np.count_nonzero(off_grid & excluded))
    surplus = 0 if repeats or repeated_ids is not None else surplus
    absent = {absence.gap.key: grid.claim(absence) for absence in absences}
    occupancy = Occupancy(
        absent=absent,
        outside=outside,
        slot_repeats=repeats,
        holes=grid.holes(),
        empty_series=(),
        times=None,
        timeline=grid.timeline(),
        surplus=surplus,
    )
    return occupancy, grid.not_counted()


def _first_and_last(placement: Placement, scope: Scope) -> tuple[str, str] | None:
    if (times := placement.times) is None or not len(times):
        return None
    ends = (format_instant(int(end), scope.zone) for end in (times.min(), times.max()))
    first, last = (end.removesuffix(" 00:00") for end in ends)
    return first, last


def _empty_series(placement: Placement, absences: list[Extent], scope: Scope) -> tuple[str, ...]:
    # A gap with no `where` may be any of them.
    if not scope.places or not all(absence.gap.where.conditions for absence in absences):
        return ()
    is_known = np.zeros(len(scope.series), bool)
    is_known[placement.series[placement.covered]] = True
    is_known[[place for absence in absences for place in absence.series or ()]] = True
    empty = (scope.series[place] for place in np.flatnonzero(~is_known))
    return tuple(
        series.name for series in empty if series.name and series.period[0] <= series.period[1]
    )
