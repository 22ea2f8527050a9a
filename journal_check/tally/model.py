"""What the rows add up to. Nothing here grows with the number of rows."""

from enum import Enum, IntEnum, auto
from typing import TYPE_CHECKING, NamedTuple

from journal_check.problems import Rows
from journal_check.stats.table import Crosstab, Table

if TYPE_CHECKING:
    from journal_check.journal.labels import Label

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
    example: str  # The first row's time or series.


class SlotRepeats(NamedTuple):
    rows: Rows
    slot: str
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


class GapTally(NamedTuple):
    found: int | None  # None for an absent gap with no grid, which is the author's word.
    rows: Crosstab
    intruders: Rows | None = None  # Rows where such a gap says that there are none.


class GroupTally(NamedTuple):
    table: Table
    unknown_as_no: Table  # What counting the unknown rows as "no" would give.
    event_runs: int | None
    rows: Crosstab  # With those that it would hold, were they not in gaps.


class Disagreement(NamedTuple):
    """Of a column of labels with its score."""

    label: "Label"
    score: "Label"
    opposite: Rows | None
    is_at_threshold: bool  # In each of those rows, the score is the threshold itself.
    blank: Rows | None


class RaterPair(NamedTuple):
    columns: tuple[str, str]
    table: Table


class Tally(NamedTuple):
    rows: Crosstab  # Every covered row.
    groups: tuple[GroupTally, ...]  # In the journal's order, "all" first.
    gaps: tuple[GapTally, ...]
    undeclared: Crosstab  # Unknown rows that fit no gap.
    undeclared_rows: Rows
    ungrouped: Rows
    disagreements: tuple[Disagreement, ...]
    is_threshold_used: bool  # Whether the rule's threshold met a counted row's score.
    empty_series: tuple[str, ...]  # Listed, with no row and no absent gap.
    outside: tuple[Outside, ...]
    slot_repeats: SlotRepeats | None
    holes: Holes | None
    timeline: Timeline | None
    raters: tuple[RaterPair, ...]
    has_ids: bool
    times: tuple[str, str] | None  # The first and the last.

    @property
    def counted(self) -> Table:
        return self.groups[0].table

    @property
    def in_gaps(self) -> Crosstab:
        return sum((gap.rows for gap in self.gaps), Crosstab())
