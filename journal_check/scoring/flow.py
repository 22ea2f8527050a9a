"""Where the expected cases went: recounted where the rows allow it, else as declared."""

from typing import NamedTuple

from journal_check.base.text import name_key
from journal_check.journal.model import Group, Journal
from journal_check.journal.where import Values
from journal_check.scoring.model import Tally
from journal_check.stats.table import Table


class Flow(NamedTuple):
    """None stands for a number that is not known."""

    counted: int | None
    absent: int | None
    unknown: int | None
    excluded: int | None
    least_in_gaps: int  # Without the gaps of unknown size.

    @property
    def in_gaps(self) -> int | None:
        return None if None in (self.absent, self.unknown, self.excluded) else self.least_in_gaps


def flow_of(journal: Journal, tally: Tally | None, whole: Table | None) -> Flow:
    """Cases that no gap declares are included, under the kind of gap that they need."""
    sizes: dict[str | None, list[int | None]] = {"absent": [], "unknown": [], "excluded": []}
    for index, gap in enumerate(journal.gaps):
        found = tally.gaps[index].found if tally else None
        sizes.setdefault(gap.kind, []).append(gap.cases if found is None else found)
    if tally:
        sizes["unknown"].append(tally.undeclared.count)
        sizes["absent"].append((tally.occupancy.holes and tally.occupancy.holes.slots) or 0)

    def total(kind: str) -> int | None:
        is_recounted = tally and (kind != "absent" or journal.coverage.every)
        is_known = None not in sizes[kind] and (is_recounted or journal.gap_sizes_are_intact)
        return sum(filter(None, sizes[kind])) if is_known else None

    least = sum(size or 0 for own in sizes.values() for size in own)
    return Flow(
        whole.total if whole else None, total("absent"), total("unknown"), total("excluded"), least
    )


def declared_whole(journal: Journal) -> Table | None:
    """The table of all counted cases: as written, or the sum of groups that cannot overlap."""
    top, *groups = journal.groups
    if top.has_counts or not groups:
        return journal.declared(top)
    tables = [table for group in groups if (table := journal.declared(group))]
    if len(tables) < len(groups) or (len(groups) > 1 and not _are_disjoint(groups)):
        return None
    return Table(*map(sum, zip(*(table.cells for table in tables), strict=True)))


def _are_disjoint(groups: list[Group]) -> bool:
    """Whether the groups select different values of one column."""
    conditions = [group.where.conditions for group in groups]
    only = [own[0] for own in conditions if len(own) == 1 and isinstance(own[0], Values)]
    words = [word for condition in only for word in condition.words]
    columns = {name_key(condition.column) for condition in only}
    return len(only) == len(conditions) and len(columns) == 1 and len({*words}) == len(words)
