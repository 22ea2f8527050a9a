"""Sorts the covered rows into the gaps, in the journal's order, and counts what is left."""

from functools import reduce

import numpy as np
from numpy.typing import NDArray

from journal_check.base.arrays import Ints, in_parallel, slices_of
from journal_check.base.text import KeyPath
from journal_check.cases.model import Cases
from journal_check.counting.model import GroupRecount
from journal_check.counting.selection import Selected, Selection, among
from journal_check.coverage.placement import Placement
from journal_check.journal.model import Journal
from journal_check.stats.table import UNKNOWN, YES, Crosstab, Table

Codes = NDArray[np.int8]

# A row's code is its place in a crosstab, plus one of these if it is not counted.
TP, FN, FP, TN = 4, 3, 1, 0
_UNKNOWN_ROW, _EXCLUDED, _OUTSIDE = map(np.int8, (9, 18, 27))


def cells_of(first: Codes, second: Codes) -> Codes:
    return first * np.int8(3) + second


def table_of(codes: Codes) -> Table:
    # Four passes over bytes beat `bincount`, which first widens them to 64 bits.
    return Table(*(int(np.count_nonzero(codes == code)) for code in (TP, FN, FP, TN)))


class Sorting:
    """All rules are counted on the same cases, so this is done once."""

    def __init__(
        self, journal: Journal, cases: Cases, selection: Selection, placement: Placement
    ) -> None:
        events, *warnings = (cases.labels[answer.label].readings for answer in journal.answers)
        is_unknown = reduce(
            np.logical_or, (of_rule == UNKNOWN for of_rule in warnings), events == UNKNOWN
        )
        covered, off_grid = placement.covered, placement.off_grid
        free = covered.copy() if off_grid is None else covered | off_grid
        self.excluded = np.zeros(len(covered), bool)
        self.taken: dict[KeyPath, Ints] = {}
        for gap in (gap for gap in journal.gaps if gap.kind != "absent"):
            rows = selection.rows(gap.where)
            fits = free[rows]
            if gap.kind == "unknown":
                fits = fits & is_unknown[rows] & covered[rows]
            self.taken[gap.key] = taken = among(rows, fits)
            free[taken], self.excluded[taken] = False, gap.kind != "unknown"
        self.undeclared, self.counted, self.events = np.empty((3, len(covered)), bool)
        self.codes = [np.empty(len(covered), np.int8) for _ in warnings]

        def settle(rows: slice) -> None:
            is_left = free[rows] & covered[rows]
            self.undeclared[rows] = is_left & is_unknown[rows]
            self.counted[rows] = is_left & ~is_unknown[rows]
            self.events[rows] = self.counted[rows] & (events[rows] == YES)
            state = is_unknown[rows] * _UNKNOWN_ROW
            state[~covered[rows]], state[self.excluded[rows]] = _OUTSIDE, _EXCLUDED
            for codes, of_rule in zip(self.codes, warnings, strict=True):
                codes[rows] = cells_of(events[rows], of_rule[rows]) + state

        in_parallel(settle, slices_of(len(covered)))

    def crosstabs(self, rows: Ints) -> tuple[Crosstab, ...]:
        """For each rule."""
        return tuple(_crosstab(np.bincount(codes[rows] % 9, minlength=9)) for codes in self.codes)

    def group(self, rule: int, rows: Selected) -> GroupRecount:
        codes = self.codes[rule][rows]
        table, rest = table_of(codes), np.bincount(codes[codes >= _UNKNOWN_ROW], minlength=36)
        kept = Crosstab.of_table(table) + _crosstab(rest[_UNKNOWN_ROW:])
        return GroupRecount(table, kept + _crosstab(rest[_EXCLUDED:]), kept.unknown_as_no)

    def splits(self, rule: int) -> tuple[tuple[int, int], tuple[int, int]]:
        """Among events and among non-events: where only the first rule warns, and only this one."""
        first = self.codes[0]
        differing = table_of(first[first != self.codes[rule]])
        return (differing.tp, differing.fn), (differing.fp, differing.tn)


def _crosstab(counts: Ints) -> Crosstab:
    return Crosstab(tuple(counts[:9].tolist()))
