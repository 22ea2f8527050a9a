"""What the rows fill of the coverage. Nothing here grows with the number of rows."""

from collections.abc import Mapping
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from journal_check.base.messages import Text
from journal_check.base.problems import Rows
from journal_check.base.text import KeyPath

STRETCHES_KEPT = 1000


class Slot(IntEnum):
    """What a slot holds, from best to worst."""

    NOT_COVERED = 0
    COUNTED = 1
    ROW_IN_GAP = 2
    ABSENT = 3
    HOLE = 4  # Empty, and in no gap.


class Reason(Enum):
    UNLISTED_SERIES = auto()
    OUT_OF_PERIOD = auto()
    OFF_GRID = auto()


class Outside(NamedTuple):
    reason: Reason
    rows: Rows
    example: Text  # The first row's time or series.


class SlotRepeats(NamedTuple):
    rows: Rows
    slot: Text
    first_line: int


class Stretch(NamedTuple):
    """A run of empty slots, or a silence, with both ends as a journal would write them."""

    series: str | None
    start: str
    end: str
    slots: int | None


class Holes(NamedTuple):
    """Where rows are missing and no gap says so."""

    stretches: tuple[Stretch, ...]  # The first `STRETCHES_KEPT`.
    stretch_count: int
    slots: int | None
    empty_series: tuple[str, ...]


class Lane(NamedTuple):
    series: tuple[str, ...]
    cells: tuple[Slot, ...]  # The worst slot in each stretch of time.


class Timeline(NamedTuple):
    start: str
    end: str
    lanes: tuple[Lane, ...]


class Occupancy(NamedTuple):
    absent: Mapping[KeyPath, int]  # On a grid: the empty slots that each absent gap holds.
    outside: tuple[Outside, ...]
    slot_repeats: SlotRepeats | None
    holes: Holes | None
    empty_series: tuple[str, ...]  # With no grid: listed, with no row and no absent gap.
    times: tuple[str, str] | None  # With no grid: the first and the last.
    timeline: Timeline | None
    surplus: int = 0  # Excluded rows that are off the grid, or beyond a slot's first.
