"""Everything that is known about one journal, as the checks and the report see it."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from journal_check.journal.model import Gap, Group, Journal
from journal_check.journal.scalars import written_count
from journal_check.problems import Fault, KeyPath, Problem
from journal_check.scope.build import Scope
from journal_check.stats.claims import Verdict, judge
from journal_check.stats.table import Table
from journal_check.tally.absence import extent_of, slots_named
from journal_check.tally.flow import Flow, declared_flow, declared_whole, recounted_flow
from journal_check.tally.model import Tally


class DataFile(NamedTuple):
    path: Path
    is_present: bool = False
    sha256: str | None = None
    rows: int | None = None  # Known once the file has been read to its end.
    sheet: str | None = None


@dataclass(frozen=True)
class Study:
    """A part is None when what it is made from is broken; `faults` say why."""

    path: Path
    sha256: str | None
    faults: tuple[Fault, ...]
    readable: Journal | None = None
    scope: Scope | None = None
    data: DataFile | None = None
    tallied: Tally | None = None
    untracked: tuple[KeyPath, ...] | None = ()  # Files that git lacks; None if it cannot say.

    @property
    def journal(self) -> Journal:
        assert self.readable is not None
        return self.readable

    @property
    def tally(self) -> Tally:
        assert self.tallied is not None
        return self.tallied

    def noted(self, check: str) -> list[Problem]:
        """What reading and the Pandera schemas found for this check."""
        return [found.problem for found in self.faults if found.check == check]

    @property
    def has_sound_recount(self) -> bool:
        """Whether each row is one covered case."""
        tally = self.tallied
        return tally is not None and not (
            tally.outside or tally.slot_repeats or self.noted("duplicate-case")
        )

    @property
    def has_no_data(self) -> bool:
        """Then the declared counts stand in for the rows. For broken rows they do not."""
        return not (self.data and self.data.is_present)

    @property
    def cannot_tell_cases_apart(self) -> bool:
        return self.tallied is not None and not self.tallied.has_ids and self.grid_size is None

    @property
    def grid_size(self) -> int | None:
        return self.scope.size if self.scope else None

    @property
    def declared_expected(self) -> int | None:
        is_intact = self.journal.intact("coverage", "expected")
        return written_count(self.journal.coverage.expected) if is_intact else None

    @property
    def expected(self) -> int | None:
        return self.declared_expected if self.grid_size is None else self.grid_size

    @cached_property
    def whole_table(self) -> Table | None:
        """Of all counted cases: recounted, or else as declared."""
        return self.tallied.counted if self.tallied else declared_whole(self.journal)

    @cached_property
    def flow(self) -> Flow:
        if self.tallied:
            return recounted_flow(self.journal, self.tallied)
        return declared_flow(self.journal)

    def verdicts(self, group: Group) -> tuple[Verdict, ...]:
        """On the group's claims; none if its declared table is broken, or the rows differ."""
        return self._verdicts[group.key]

    @property
    def all_verdicts(self) -> list[Verdict]:
        return [verdict for own in self._verdicts.values() for verdict in own]

    @property
    def has_unjudged_claims(self) -> bool:
        return any(group.claims and not self.verdicts(group) for group in self.journal.groups)

    @cached_property
    def _verdicts(self) -> dict[KeyPath, tuple[Verdict, ...]]:
        journal, verdicts = self.journal, {}
        for index, group in enumerate(journal.groups):
            table = journal.declared(group)
            if self.tallied and self.tallied.groups[index].table != table:
                table = None
            verdicts[group.key] = tuple(
                judge(claim, table, journal.has_independent_cases)
                for claim in group.claims
                if table
            )
        return verdicts

    @property
    def gap_room(self) -> list[tuple[Gap, int]]:
        """On a grid, how many slots each gap names."""
        if not self.scope or self.scope.slots is None:
            return []
        extents = (extent_of(gap, self.journal, self.scope) for gap in self.journal.gaps)
        return [(extent.gap, slots_named(extent, self.scope)) for extent in extents]
