"""Where the expected cases went: recounted where the rows allow it, else as declared."""

from typing import NamedTuple

from journal_check.base.text import name_key
from journal_check.counting.model import Recount
from journal_check.journal.model import Group, Journal, Rule
from journal_check.journal.where import Values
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


def flow_of(journal: Journal, recount: Recount | None, whole: Table | None) -> Flow:
    """Cases that no gap declares are included, under the kind of gap that they need."""
    sizes: dict[str | None, list[int | None]] = {"absent": [], "unknown": [], "excluded": []}
    for index, gap in enumerate(journal.gaps):
        found = recount.gaps[index].found if recount else None
        sizes.setdefault(gap.kind, []).append(gap.cases if found is None else found)
    if recount:
        sizes["unknown"].append(recount.undeclared.count)
        sizes["absent"].append((recount.occupancy.holes and recount.occupancy.holes.slots) or 0)

    def total(kind: str) -> int | None:
        is_recounted = recount and (kind != "absent" or journal.coverage.every)
        is_known = None not in sizes[kind] and (is_recounted or journal.gap_sizes_are_intact)
        return sum(filter(None, sizes[kind])) if is_known else None

    least = sum(size or 0 for of_kind in sizes.values() for size in of_kind)
    return Flow(
        counted=whole.total if whole else None,
        absent=total("absent"),
        unknown=total("unknown"),
        excluded=total("excluded"),
        least_in_gaps=least,
    )


def declared_whole(journal: Journal, rule: Rule, recount: Recount | None) -> Table | None:
    """A rule's table of all counted cases: as written, or the sum of groups that part them."""
    top, *groups = rule.groups
    if top.has_counts or not groups:
        return journal.declared(top)
    tables = [table for group in groups if (table := journal.declared(group))]
    if len(tables) == len(groups) and _part_the_cases(groups, recount):
        return Table.sum_of(tables)
    return None


def _part_the_cases(groups: list[Group], recount: Recount | None) -> bool:
    if recount is None:
        return len(groups) == 1 or _are_disjoint(groups)
    in_groups = sum(recount.groups[group.key].table.total for group in groups)
    return in_groups == recount.counted.total and not recount.ungrouped.count


def _are_disjoint(groups: list[Group]) -> bool:
    """Whether the groups select different values of one column."""
    conditions = [group.where.conditions for group in groups]
    only = [
        of_group[0]
        for of_group in conditions
        if len(of_group) == 1 and isinstance(of_group[0], Values)
    ]
    words = [word for condition in only for word in condition.words]
    columns = {name_key(condition.column) for condition in only}
    return len(only) == len(conditions) and len(columns) == 1 and len({*words}) == len(words)
