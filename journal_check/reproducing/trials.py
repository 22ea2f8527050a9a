"""Chooses the cases at which the future is changed or cut off."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from journal_check.base.arrays import Ints, Mask
from journal_check.coverage.scope import Scope
from journal_check.reproducing.answers import Answers
from journal_check.stats.table import YES

TRIALS, MOST_DRAWS = 20, 40
_CYCLE = 5  # Of five trials, three are at warnings, one at any case, and one is a cut.


class Trial(NamedTuple):
    number: int
    row: int
    is_cut: bool


def ends_of_slots(times: Ints, scope: Scope) -> Ints:
    """The last instant that is not later than each time."""
    slots = scope.slots
    if slots is None or not len(slots):
        return times
    if slots.step:
        return times + (slots.step - 1)
    places = slots.locate(times)
    return np.where(places < 0, times, slots.ends[places])


class Drawer:
    def __init__(
        self, whole: Answers, eligible: Mask, starts_at_first: bool, dice: np.random.Generator
    ) -> None:
        self.dice, self.any_case = dice, np.flatnonzero(eligible)
        self.events, *warned = (np.flatnonzero(eligible & (each == YES)) for each in whole.readings)
        self.warned = [rows for rows in warned if len(rows)] or [self.any_case]
        self.turns: Iterator[int] = count()
        self.used: list[int] = []
        times = whole.identities.times
        self.first = (
            int(self.any_case[times[self.any_case].argmin()])
            if starts_at_first and times is not None
            else None
        )

    def draw(self, number: int) -> Trial:
        """The trial that would be the `number`th to count, from 1."""
        place = (number - 1) % _CYCLE
        if place == _CYCLE - 1:
            return Trial(
                number,
                self._one_of(self.events if len(self.events) else self.any_case),
                is_cut=True,
            )
        if place < _CYCLE - 2:
            return Trial(
                number, self._one_of(self.warned[next(self.turns) % len(self.warned)]), is_cut=False
            )
        row, self.first = self._one_of(self.any_case) if self.first is None else self.first, None
        return Trial(number, row, is_cut=False)

    def _one_of(self, rows: Ints) -> int:
        fresh = rows[~np.isin(rows, self.used)]
        self.used.append(int(self.dice.choice(fresh if len(fresh) else rows)))
        return self.used[-1]
