"""Runs of events and of warnings among a series' counted cases. A gap does not split a run."""

from typing import NamedTuple

import numpy as np

from journal_check.base.arrays import Ints, Mask
from journal_check.counting.selection import RowSet, Selected
from journal_check.counting.sorting import FP, TP, Codes, Sorting
from journal_check.stats.table import Episodes


class _Runs(NamedTuple):
    rows: Ints  # In time order.
    starts: Mask  # Whether each is the first of its run.


class EpisodeFinder:
    def __init__(self, slots: Ints, not_counted: Ints, width: int, sorting: Sorting) -> None:
        self.slots, self.not_counted, self.width = slots, not_counted, max(width, 1)
        self.events = self._runs(sorting.events)
        self.every_event = RowSet(self.events.rows)
        self.episodes = RowSet(self.events.rows[self.events.starts])
        self.rules = [self._of_rule(codes) for codes in sorting.codes]

    def _runs(self, mask: Mask) -> _Runs:
        rows = np.flatnonzero(mask)
        slots = self.slots[rows].astype(np.int64)
        if (slots[1:] < slots[:-1]).any():
            order = np.argsort(slots, kind="stable")
            rows, slots = rows[order], slots[order]
        # A case's number among the counted ones, with a jump at each new series.
        ranks = slots - self.not_counted.searchsorted(slots) + slots // self.width
        return _Runs(rows, np.diff(ranks, prepend=-2) != 1)

    def _of_rule(self, codes: Codes) -> tuple[Ints, RowSet, Mask]:
        """Each episode's delay (-1 if missed); each alarm's first row, and whether it is false."""
        events, alarms = self.events, self._runs((codes == TP) | (codes == FP))
        hits = np.flatnonzero(codes[events.rows] == TP)
        episodes = (np.cumsum(events.starts) - 1)[hits]
        is_first = np.diff(episodes, prepend=-1) != 0
        firsts, caught = events.rows[events.starts], episodes[is_first]
        delays = np.full(len(firsts), -1)
        delays[caught] = self.slots[events.rows[hits[is_first]]] - self.slots[firsts[caught]]
        is_false = np.ones(np.count_nonzero(alarms.starts), bool)
        is_false[(np.cumsum(alarms.starts) - 1)[codes[alarms.rows] == TP]] = False
        return delays, RowSet(alarms.rows[alarms.starts]), is_false

    def unbroken_runs(self, rows: Selected) -> int:
        """Of these rows' events, where any gap does split a run."""
        slots = self.slots[self.events.rows[self.every_event.within(rows)]].astype(np.int64)
        return int(np.count_nonzero(np.diff(slots + slots // self.width, prepend=-2) != 1))

    def starting_in(self, rows: Selected, rule: int) -> Episodes:
        delays, alarms, is_false = self.rules[rule]
        delays = delays[self.episodes.within(rows)]
        caught, is_false = delays[delays >= 0], is_false[alarms.within(rows)]
        median = float(np.median(caught)) if len(caught) else None
        return Episodes(
            events=len(delays),
            caught=len(caught),
            alarms=len(is_false),
            false_alarms=int(is_false.sum()),
            median_delay=median,
        )
