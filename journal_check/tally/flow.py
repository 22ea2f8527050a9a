"""Where the expected cases went: recounted where the rows allow it, else as declared."""

from typing import NamedTuple

from journal_check.journal.model import Journal
from journal_check.stats.table import Table
from journal_check.tally.model import Tally


class Flow(NamedTuple):
    """None stands for a number that is not known."""

    counted: int | None
    absent: int | None
    unknown: int | None
    excluded: int | None

    @property
    def in_gaps(self) -> int | None:
        return _sum([self.absent, self.unknown, self.excluded])


def declared_flow(journal: Journal) -> Flow:
    def cases(kind: str) -> int | None:
        sizes = [gap.cases for gap in journal.gaps if gap.kind == kind]
        return _sum(sizes) if journal.gap_sizes_are_intact else None

    table = declared_whole(journal)
    return Flow(
        table.total if table else None, cases("absent"), cases("unknown"), cases("excluded")
    )


def recounted_flow(journal: Journal, tally: Tally) -> Flow:
    """Cases that no gap declares are included, under the kind of gap that they need."""

    def found(kind: str) -> int:
        pairs = zip(journal.gaps, tally.gaps, strict=True)
        return sum(own.found or 0 for gap, own in pairs if gap.kind == kind)

    absent = declared_flow(journal).absent
    if journal.coverage.every:
        absent = found("absent") + ((tally.holes.slots or 0) if tally.holes else 0)
    unknown = found("unknown") + tally.undeclared.total
    return Flow(tally.counted.total, absent, unknown, found("excluded"))


def declared_whole(journal: Journal) -> Table | None:
    """The table of all counted cases: as written, or the sum of groups that cannot overlap."""
    top, *groups = journal.groups
    if top.counts or not groups:
        return journal.declared(top)
    tables = [table for group in groups if (table := journal.declared(group))]
    if len(tables) < len(groups) or (len(groups) > 1 and not journal.groups_are_disjoint):
        return None
    return Table(*map(sum, zip(*(table.cells for table in tables), strict=True)))


def _sum(numbers: list[int | None]) -> int | None:
    return None if None in numbers else sum(filter(None, numbers))
