"""Sorts the covered rows into the gaps, in the journal's order, and counts what is left."""

import numpy as np
from numpy.typing import NDArray

from journal_check.stats.table import UNKNOWN, Crosstab
from journal_check.tally.selection import Selected
from journal_check.times.units import Mask

Codes = NDArray[np.int8]


def cells_of(first: Codes, second: Codes) -> Codes:
    return first * np.int8(3) + second


def crosstab(cells: Codes) -> Crosstab:
    # Nine passes over bytes beat `bincount`, which first widens them to 64 bits.
    return Crosstab(tuple(int(np.count_nonzero(cells == code)) for code in range(9)))


def _only(cells: Codes, among: Mask) -> Codes:
    """The other cells become -1, which is quicker than picking these out."""
    return cells | (among.view(np.int8) - np.int8(1))


class Sorter:
    def __init__(self, events: Codes, warnings: Codes, covered: Mask) -> None:
        self.is_unknown: Mask = (events == UNKNOWN) | (warnings == UNKNOWN)
        self.free = covered.copy()  # Rows that no gap has taken.
        self.kept = covered.copy()  # Rows that no excluded gap has taken.
        self._cells = cells_of(events, warnings)

    def count(self, rows: Selected, among: Mask) -> Crosstab:
        return crosstab(_only(self._cells[rows], among[rows]))

    def take(self, rows: Selected, unknown_only: bool) -> Crosstab:
        taken = self.free[rows] & self.is_unknown[rows] if unknown_only else self.free[rows]
        found = crosstab(_only(self._cells[rows], taken))
        if not unknown_only:
            self.kept[rows] ^= taken
        self.free[rows] ^= taken
        return found
