"""From valid cases to a `Tally`."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from journal_check.base.arrays import Ints, Mask
from journal_check.base.text import name_key
from journal_check.cases.model import Cases
from journal_check.coverage.occupancy import occupancy_of
from journal_check.coverage.placement import place_rows
from journal_check.coverage.scope import Scope
from journal_check.journal.model import Gap, Journal
from journal_check.scoring.model import Disagreement, GapTally, RaterPair, Tally
from journal_check.scoring.selection import Selected, Selection
from journal_check.scoring.sorting import Sorting, cells_of, table_of
from journal_check.stats.table import UNKNOWN


def recount(journal: Journal, cases: Cases, scope: Scope, repeated_ids: Mask | None) -> Tally:
    placement = place_rows(cases, scope)
    selection = Selection(journal, cases, placement.times, scope.zone)
    sorting = Sorting(journal, cases, selection, placement.covered)
    occupancy = occupancy_of(journal, cases, scope, placement, sorting.counted, repeated_ids)

    def gap_tally(gap: Gap) -> GapTally:
        if (taken := sorting.taken.get(gap.key)) is not None:
            return GapTally(len(taken), sorting.crosstabs(taken))
        if scope.slots is not None or not gap.where.conditions:
            return GapTally(occupancy.absent.get(gap.key), ())
        inside = cases.lines.place(selection.matching(gap.where))
        return GapTally(None, (), inside if inside.count else None)

    groups, ungrouped = {}, sorting.counted.copy()
    runs = None if placement.slots is None else _Runs(placement.slots, sorting.events, scope)
    for index, group in enumerate(journal.groups):
        rows = selection.rows(group.where)
        if not group.is_whole:
            ungrouped[rows] = False
        event_runs = runs.among(rows) if runs else None
        for number, rule in enumerate(journal.rules):
            groups[rule.groups[index].key] = sorting.group(number, rows, event_runs)
    score = journal.rules[0].answer.labels[-1]
    return Tally(
        occupancy=occupancy,
        groups=groups,
        gaps=tuple(map(gap_tally, journal.gaps)),
        undeclared=cases.lines.place(sorting.undeclared),
        ungrouped=cases.lines.place(ungrouped),
        disagreements=tuple(_disagreements(journal, cases, sorting.excluded)),
        is_threshold_used=bool(
            score.threshold and np.any(sorting.counted & (cases.labels[score].readings != UNKNOWN))
        ),
        raters=tuple(_rater_pairs(journal, cases)),
        has_ids=cases.ids is not None,
    )


class _Runs:
    def __init__(self, slots: Ints, events: Mask, scope: Scope) -> None:
        self.slots, self.events, self.width = slots, events, max(len(scope.slots or ()), 1)
        self.is_event = np.zeros(len(scope.series) * self.width + 1, bool)

    def among(self, rows: Selected) -> int:
        """In how many unbroken runs of slots these rows' events lie."""
        slots = self.slots[rows][self.events[rows]]
        self.is_event[slots] = True
        starts = ~self.is_event[slots - 1] | (slots % self.width == 0)
        self.is_event[slots] = False
        return int(np.count_nonzero(starts))


def _disagreements(journal: Journal, cases: Cases, excluded: Mask) -> Iterator[Disagreement]:
    for answer in journal.answers:
        if answer.score:
            words, scores = (cases.labels[label] for label in answer.labels)
            differ = (words.readings != scores.readings) & (scores.readings != UNKNOWN)
            if differ.any() and scores.values is not None:
                is_blank = words.readings == UNKNOWN
                masks = differ & ~is_blank, differ & is_blank & ~excluded
                opposite, blank = (cases.lines.place(own) if own.any() else None for own in masks)
                is_tie = bool(scores.values[masks[0]].all())
                yield Disagreement(answer.label, answer.score, opposite, is_tie, blank)


def _rater_pairs(journal: Journal, cases: Cases) -> Iterator[RaterPair]:
    event = journal.event.label
    others = (own for own in journal.raters if name_key(own.column) != name_key(event.column))
    for first, second in (*combinations(journal.raters, 2), *((own, event) for own in others)):
        cells = cells_of(cases.labels[first].readings, cases.labels[second].readings)
        yield RaterPair((first.column, second.column), table_of(cells))
