"""Marks what each slot of the grid holds, and finds the slots that nothing accounts for."""

from collections.abc import Iterator
from itertools import islice, pairwise

import numpy as np

from journal_check.base.arrays import Ints, Mask, in_parallel, runs_of, slices_of
from journal_check.coverage.extent import Extent
from journal_check.coverage.model import STRETCHES_KEPT, Holes, Lane, Slot, Stretch, Timeline
from journal_check.coverage.scope import Scope

_TIMELINE_CELLS = 120
_TIMELINE_LANES = 24
_SHOWN_IN_A_SERIES = 5

# Compared with an enum member, numpy would widen a whole array to 64 bits.
_COUNTED, _ROW_IN_GAP, _ABSENT, _HOLE = map(np.uint8, list(Slot)[1:])


class Grid:
    def __init__(self, scope: Scope, slots: Ints, counted: Mask) -> None:
        assert scope.slots is not None
        self.scope, self.slots, self.width = scope, scope.slots, len(scope.slots)
        # One more slot at the end takes the rows that have none, whose number is -1.
        everything = np.zeros(len(scope.series) * self.width + 1, np.uint8)
        self.state = everything[:-1].reshape(len(scope.series), self.width)
        for lane, series in zip(self.state, scope.series, strict=True):
            lane[series.slots] = _HOLE

        def mark(rows: slice) -> None:
            everything[slots[rows].astype(np.intp)] = _ROW_IN_GAP - counted[rows]

        # Rows that share a slot may mark it in any order: it is settled below.
        in_parallel(mark, slices_of(len(slots)))
        filled = (scope.size or 0) - int(np.count_nonzero(self.state == _HOLE))
        self.sharing = int(np.count_nonzero(slots >= 0)) - filled  # Rows beyond a slot's first.
        if self.sharing:
            everything[slots[counted]] = _COUNTED

    def claim(self, absence: Extent) -> int:
        """Gives the gap the empty slots that it names and no earlier gap has; says how many."""
        claimed = 0
        series = slice(None) if absence.series is None else np.array(absence.series, int)
        for slots in map(self.slots.within, absence.spans):
            named = self.state[series, slots]
            empty = named == _HOLE
            claimed += int(np.count_nonzero(empty))
            np.copyto(named, _ABSENT, where=empty)
            self.state[series, slots] = named
        return claimed

    def not_counted(self) -> Ints:
        return np.flatnonzero(self.state != _COUNTED)

    def holes(self) -> Holes | None:
        empty = self.state == _HOLE
        if not (total := int(np.count_nonzero(empty))):
            return None
        count = np.count_nonzero(empty[:, 0]) + np.count_nonzero(empty[:, 1:] > empty[:, :-1])
        affected = np.flatnonzero(empty.any(axis=1)).tolist()
        # Many series share the room, so that one bad series does not hide the rest.
        most = max(STRETCHES_KEPT // len(affected), _SHOWN_IN_A_SERIES)
        most = STRETCHES_KEPT if count <= STRETCHES_KEPT else most
        stretches = (s for series in affected for s in self._stretches(series, empty[series], most))
        has_rows = ((self.state == _COUNTED) | (self.state == _ROW_IN_GAP)).any(axis=1)
        names = (self.scope.series[series].name for series in affected if not has_rows[series])
        kept = tuple(islice(stretches, STRETCHES_KEPT))
        return Holes(kept, int(count), total, tuple(filter(None, names)))

    def _stretches(self, series: int, empty: Mask, most: int) -> Iterator[Stretch]:
        starts, stops = (edges[:most].tolist() for edges in runs_of(empty))
        name, text = self.scope.series[series].name, self.scope.slot_text
        for start, stop in zip(starts, stops, strict=True):
            yield Stretch(name, text(start), text(stop - 1), stop - start)

    def timeline(self) -> Timeline | None:
        if not self.width:
            return None
        cells = np.maximum.reduceat(self.state, _edges(self.width, _TIMELINE_CELLS)[:-1], axis=1)
        names = [series.name or "" for series in self.scope.series]
        lanes = (
            Lane(tuple(names[start:stop]), tuple(map(Slot, cells[start:stop].max(axis=0).tolist())))
            for start, stop in pairwise(_edges(len(names), _TIMELINE_LANES))
        )
        return Timeline(self.scope.slot_text(0), self.scope.slot_text(self.width - 1), tuple(lanes))


def _edges(length: int, most: int) -> list[int]:
    parts = min(length, most)
    return [length * part // parts for part in range(parts + 1)]
