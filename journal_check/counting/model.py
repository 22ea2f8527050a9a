"""What the rows add up to. Nothing here grows with the number of rows."""

from collections.abc import Mapping
from typing import NamedTuple

from journal_check.base.problems import Rows
from journal_check.base.text import KeyPath
from journal_check.coverage.model import Occupancy
from journal_check.journal.labels import Label
from journal_check.journal.model import Group
from journal_check.stats.clusters import Spread
from journal_check.stats.table import Crosstab, Episodes, Table


class GapRecount(NamedTuple):
    found: int | None  # None for an absent gap with no grid, which is the author's word.
    rows: tuple[Crosstab, ...]  # For each rule.
    intruders: Rows | None = None  # Rows where such a gap says that there are none.


class GroupRecount(NamedTuple):
    table: Table
    rows: Crosstab  # With those that it would hold, were they not in gaps.
    unknown_as_no: Table  # What counting the unknown rows as "no" would give.
    event_runs: int | None = None
    episodes: Episodes | None = None
    spread: Spread | None = None


class Overlap(NamedTuple):
    groups: tuple[Group, Group]
    rows: Rows
    is_by_cluster: bool


class Disagreement(NamedTuple):
    """Of a column of labels with its score."""

    label: Label
    score: Label
    opposite: Rows | None
    is_at_threshold: bool  # In each of those rows, the score is the threshold itself.
    blank: Rows | None


class RaterPair(NamedTuple):
    columns: tuple[str, str]
    table: Table


class Recount(NamedTuple):
    occupancy: Occupancy
    groups: Mapping[KeyPath, GroupRecount]  # Of every rule.
    gaps: tuple[GapRecount, ...]
    undeclared: Rows  # Unknown rows that fit no gap.
    ungrouped: Rows
    disagreements: tuple[Disagreement, ...]
    is_threshold_used: bool  # Whether the rule's threshold met a counted row's score.
    raters: tuple[RaterPair, ...]
    has_ids: bool
    splits: Mapping[KeyPath, tuple[tuple[int, int], ...]]  # Of each other rule with `rule`.
    overlaps: tuple[Overlap, ...]
    last_time: int | None = None

    @property
    def counted(self) -> Table:
        return self.groups[()].table
