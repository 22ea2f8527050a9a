"""From valid cases to a `Recount`."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd

from journal_check.base.arrays import Ints, Mask
from journal_check.base.text import KeyPath, name_key
from journal_check.cases.model import Cases
from journal_check.counting.clusters import cluster_codes, shared_rows, spreads
from journal_check.counting.episodes import EpisodeFinder
from journal_check.counting.model import (
    Disagreement,
    GapRecount,
    GroupRecount,
    Overlap,
    RaterPair,
    Recount,
)
from journal_check.counting.selection import Selected, Selection, among
from journal_check.counting.sorting import Sorting, cells_of, table_of
from journal_check.coverage.occupancy import occupancy_of
from journal_check.coverage.placement import Placement, place_rows
from journal_check.coverage.scope import Scope
from journal_check.journal.model import Gap, Group, Journal
from journal_check.stats.table import NO, UNKNOWN
from journal_check.times.units import BEFORE_ALL


class SortedRows(NamedTuple):
    placement: Placement
    selection: Selection
    sorting: Sorting


def sort_rows(journal: Journal, cases: Cases, scope: Scope) -> SortedRows:
    if any(cells.readings.max(initial=NO) > UNKNOWN for cells in cases.labels.values()):
        raise RuntimeError("the cases schema let through a label that is not yes, no or unknown")
    placement = place_rows(cases, scope)
    selection = Selection(journal, cases, placement.times, scope.zone)
    return SortedRows(placement, selection, Sorting(journal, cases, selection, placement))


def recount_rows(
    journal: Journal, cases: Cases, scope: Scope, sorted_rows: SortedRows, repeated_ids: Mask | None
) -> Recount:
    placement, selection, sorting = sorted_rows
    occupancy, not_counted = occupancy_of(
        journal, cases, scope, placement, sorting.counted, sorting.excluded, repeated_ids
    )

    def gap_recount(gap: Gap) -> GapRecount:
        if (taken := sorting.taken.get(gap.key)) is not None:
            return GapRecount(len(taken), sorting.crosstabs(taken))
        if scope.slots is not None or not gap.where.conditions:
            return GapRecount(occupancy.absent.get(gap.key), ())
        inside = cases.lines.place(selection.matching(gap.where))
        return GapRecount(None, (), inside if inside.count else None)

    groups: dict[KeyPath, GroupRecount] = {}
    ungrouped = sorting.counted.copy()
    clusters, episodes = cluster_codes(journal, cases, placement.times, scope), None
    if placement.slots is not None and not_counted is not None:
        episodes = EpisodeFinder(placement.slots, not_counted, len(scope.slots or ()), sorting)
    for index, group in enumerate(journal.groups):
        rows = selection.rows(group.where)
        if not group.is_whole:
            ungrouped[rows] = False
        recounts = _group_recounts(rows, sorting, clusters, episodes)
        groups.update(
            zip((rule.groups[index].key for rule in journal.rules), recounts, strict=True)
        )
    score = journal.rules[0].answer.labels[-1]
    return Recount(
        occupancy=occupancy,
        groups=groups,
        gaps=tuple(map(gap_recount, journal.gaps)),
        undeclared=cases.lines.place(sorting.undeclared),
        ungrouped=cases.lines.place(ungrouped),
        disagreements=tuple(_disagreements(journal, cases, sorting.excluded)),
        is_threshold_used=bool(
            score.threshold and np.any(sorting.counted & (cases.labels[score].readings != UNKNOWN))
        ),
        raters=tuple(_rater_pairs(journal, cases)),
        has_ids=cases.ids is not None,
        splits={rule.answer.key: sorting.splits(n) for n, rule in enumerate(journal.rules) if n},
        overlaps=tuple(_overlaps(journal, cases, selection, sorting)),
        last_time=None if placement.times is None else int(placement.times.max(initial=BEFORE_ALL)),
    )


def _group_recounts(
    rows: Selected, sorting: Sorting, clusters: Ints | None, episodes: EpisodeFinder | None
) -> Iterator[GroupRecount]:
    """For each rule."""
    runs = episodes.unbroken_runs(rows) if episodes else None
    each = iter(()) if clusters is None else spreads(clusters, rows, sorting)
    for rule in range(len(sorting.codes)):
        of_rule = episodes.starting_in(rows, rule) if episodes else None
        yield sorting.group(rule, rows)._replace(
            event_runs=runs, episodes=of_rule, spread=next(each, None)
        )


def _overlaps(
    journal: Journal, cases: Cases, selection: Selection, sorting: Sorting
) -> Iterator[Overlap]:
    clusters = None if cases.alike_clusters is None else pd.factorize(cases.alike_clusters)[0]

    def counted(group: Group) -> Ints:
        rows = selection.rows(group.where)
        return among(rows, sorting.counted[rows])

    pairs = {
        frozenset((group.key, other.key)): (group, other)
        for group in journal.groups
        for other in filter(None, map(journal.group_named, group.apart_from))
        if other is not group
    }
    for group, other in pairs.values():
        rows, is_by_cluster = shared_rows(counted(group), counted(other), clusters)
        if len(rows):
            yield Overlap((group, other), cases.lines.place(rows), is_by_cluster)


def _disagreements(journal: Journal, cases: Cases, excluded: Mask) -> Iterator[Disagreement]:
    for answer in journal.answers:
        if answer.score:
            words, scores = (cases.labels[label] for label in answer.labels)
            differ = (words.readings != scores.readings) & (scores.readings != UNKNOWN)
            if differ.any() and scores.values is not None:
                is_blank = words.readings == UNKNOWN
                masks = differ & ~is_blank, differ & is_blank & ~excluded
                opposite, blank = (
                    cases.lines.place(mask) if mask.any() else None for mask in masks
                )
                is_tie = bool(scores.values[masks[0]].all())
                yield Disagreement(
                    label=answer.label,
                    score=answer.score,
                    opposite=opposite,
                    is_at_threshold=is_tie,
                    blank=blank,
                )


def _rater_pairs(journal: Journal, cases: Cases) -> Iterator[RaterPair]:
    event = journal.event.label
    others = (rater for rater in journal.raters if name_key(rater.column) != name_key(event.column))
    for first, second in (*combinations(journal.raters, 2), *((rater, event) for rater in others)):
        cells = cells_of(cases.labels[first].readings, cases.labels[second].readings)
        yield RaterPair((first.column, second.column), table_of(cells))
