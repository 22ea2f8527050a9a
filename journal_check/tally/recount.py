"""From valid cases to a `Tally`."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from journal_check.cases.model import Cases
from journal_check.journal.model import Gap, Group, Journal
from journal_check.scope.build import Scope
from journal_check.stats.table import UNKNOWN, YES, Crosstab
from journal_check.tally.absence import absences_of
from journal_check.tally.grid import Grid
from journal_check.tally.model import Disagreement, GapTally, GroupTally, Holes, RaterPair, Tally
from journal_check.tally.placement import place_rows, slot_repeats
from journal_check.tally.selection import Selection
from journal_check.tally.silence import long_silences
from journal_check.tally.sorting import Sorter, cells_of, crosstab
from journal_check.times.units import Mask
from journal_check.times.zones import format_instant
from journal_check.wording import name_key

_EVERY_ROW = slice(None)


def recount(journal: Journal, cases: Cases, scope: Scope, repeated_ids: Mask | None) -> Tally:
    rows = _Rows(journal, cases, scope)
    placement, sorter, grid = rows.placement, rows.sorter, rows.grid
    everything = sorter.count(_EVERY_ROW, placement.covered)
    gaps = tuple(rows.gap(gap) for gap in journal.gaps)
    undeclared = sorter.free & sorter.is_unknown
    has_repeats = grid is not None and grid.filled < everything.total
    return Tally(
        rows=everything,
        groups=tuple(rows.group(group) for group in journal.groups),
        gaps=gaps,
        undeclared=sorter.count(_EVERY_ROW, undeclared),
        undeclared_rows=cases.lines.place(undeclared),
        ungrouped=cases.lines.place(rows.ungrouped),
        disagreements=tuple(_disagreements(journal, cases, sorter.kept)),
        is_threshold_used=_is_threshold_used(journal, cases, rows.counted),
        empty_series=rows.empty_series(),
        outside=placement.outside,
        slot_repeats=slot_repeats(placement, repeated_ids, cases, scope) if has_repeats else None,
        holes=rows.holes(),
        timeline=grid.timeline() if grid else None,
        raters=tuple(_rater_pairs(journal, cases)),
        has_ids=cases.ids is not None,
        times=None if grid else rows.first_and_last(),
    )


class _Rows:
    """The rows, once placed in time and sorted into the gaps that hold rows."""

    def __init__(self, journal: Journal, cases: Cases, scope: Scope) -> None:
        self.journal, self.cases, self.scope = journal, cases, scope
        self.placement = placement = place_rows(cases, scope)
        self.selection = Selection(journal, cases, placement.times, scope.zone)
        events, warnings = (
            cases.labels[a.label].readings for a in (journal.event, journal.warning)
        )
        self.sorter = sorter = Sorter(events, warnings, placement.covered)
        self.taken = {
            gap.key: sorter.take(self.selection.rows(gap.where), gap.kind == "unknown")
            for gap in journal.gaps
            if gap.kind != "absent"
        }
        self.absences = {absence.gap.key: absence for absence in absences_of(journal, scope)}
        self.counted = sorter.free & ~sorter.is_unknown
        self.ungrouped = self.counted.copy()
        self.events = self.counted & (events == YES)
        self.grid = None if placement.slots is None else Grid(scope, placement.slots, self.counted)

    def gap(self, gap: Gap) -> GapTally:
        if gap.key in self.taken:
            return GapTally(self.taken[gap.key].total, self.taken[gap.key])
        if self.grid:
            return GapTally(self.grid.claim(self.absences[gap.key]), Crosstab())
        if not gap.where.conditions:
            return GapTally(None, Crosstab())
        inside = self.cases.lines.place(self.selection.matching(gap.where))
        return GapTally(None, Crosstab(), inside if inside.count else None)

    def group(self, group: Group) -> GroupTally:
        rows = self.selection.rows(group.where)
        if group.key:
            self.ungrouped[rows] = False
        # Its known rows are the counted ones.
        found = self.sorter.count(rows, self.sorter.kept)
        runs = None
        if self.grid and self.placement.slots is not None:
            runs = self.grid.runs_among(self.placement.slots[rows][self.events[rows]])
        has_exclusions = any(gap.kind == "excluded" for gap in self.journal.gaps)
        whole = self.sorter.count(rows, self.placement.covered) if has_exclusions else found
        return GroupTally(found.known, found.unknown_as_no, runs, whole)

    def first_and_last(self) -> tuple[str, str] | None:
        if (times := self.placement.times) is None or not len(times):
            return None
        ends = (format_instant(int(end), self.scope.zone) for end in (times.min(), times.max()))
        first, last = (end.removesuffix(" 00:00") for end in ends)
        return first, last

    def empty_series(self) -> tuple[str, ...]:
        listed = self.scope.series
        if self.grid or not self.scope.places:  # On a grid, such a series has empty slots.
            return ()
        is_known = np.zeros(len(listed), bool)
        is_known[self.placement.series[self.placement.covered]] = True
        for absence in self.absences.values():
            if absence.series is not None:
                is_known[absence.series] = True
            elif not absence.gap.where.conditions:
                return ()
        empty = (listed[place] for place in np.flatnonzero(~is_known))
        return tuple(own.name for own in empty if own.name and own.period[0] <= own.period[1])

    def holes(self) -> Holes | None:
        if longest := self.journal.coverage.max_silence:
            absences = list(self.absences.values())
            return long_silences(self.placement, absences, self.scope, longest.length)
        return self.grid.holes() if self.grid else None


def _disagreements(journal: Journal, cases: Cases, kept: Mask) -> Iterator[Disagreement]:
    for answer in (journal.event, journal.warning):
        if answer.score:
            words, scores = (cases.labels[label] for label in answer.labels)
            differ = (words.readings != scores.readings) & (scores.readings != UNKNOWN)
            if differ.any() and scores.values is not None:
                is_blank = words.readings == UNKNOWN
                masks = differ & ~is_blank, differ & is_blank & kept
                opposite, blank = (cases.lines.place(own) if own.any() else None for own in masks)
                is_tie = bool(scores.values[masks[0]].all())
                yield Disagreement(answer.label, answer.score, opposite, is_tie, blank)


def _is_threshold_used(journal: Journal, cases: Cases, counted: Mask) -> bool:
    score = journal.warning.labels[-1]
    return bool(score.threshold and np.any(counted & (cases.labels[score].readings != UNKNOWN)))


def _rater_pairs(journal: Journal, cases: Cases) -> Iterator[RaterPair]:
    event = journal.event.label
    others = (own for own in journal.raters if name_key(own.column) != name_key(event.column))
    for first, second in (*combinations(journal.raters, 2), *((own, event) for own in others)):
        cells = cells_of(cases.labels[first].readings, cases.labels[second].readings)
        yield RaterPair((first.column, second.column), crosstab(cells).known)
