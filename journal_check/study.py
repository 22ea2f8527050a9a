"""Everything that is known about one journal, as the checks and the report see it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from journal_check.base.paths import is_outside
from journal_check.base.privacy import Excerpt
from journal_check.base.problems import Fault
from journal_check.base.text import KeyPath, name_key
from journal_check.cases.columns import ID_NAMES
from journal_check.coverage.extent import extent_of, slots_named
from journal_check.coverage.scope import Scope
from journal_check.journal.files import DATA_KEY
from journal_check.journal.model import Gap, Group, Journal
from journal_check.journal.scalars import written_count
from journal_check.quoting.judging import Candidate, Judged, QuoteState, candidates_of, judge_all
from journal_check.quoting.reading import Writeup
from journal_check.repository.discover import Target
from journal_check.scoring.flow import Flow, declared_whole, flow_of
from journal_check.scoring.model import Tally
from journal_check.stats.claims import Evidence, Verdict, judge
from journal_check.stats.table import Table


class DataRead(NamedTuple):
    name: str
    is_present: bool = False
    sha256: str | None = None
    rows: int | None = None  # Known once it has been read to its end.
    sheet: str | None = None


@dataclass(frozen=True)
class Study:
    """A part is None when what it is made from is broken; `faults` say why."""

    target: Target
    sha256: str | None
    faults: tuple[Fault, ...]
    journal: Journal  # An empty one, unless `is_readable`.
    is_readable: bool = True
    scope: Scope | None = None
    data: DataRead | None = None
    tally: Tally | None = None
    writeups: tuple[Writeup, ...] = ()  # The title is one too.

    @cached_property
    def is_outside(self) -> bool:
        """Whether the journal is a link to a file beyond its project."""
        return is_outside(self.target.path, self.target.path)

    @cached_property
    def is_data_outside(self) -> bool:
        file = self.journal.files.get(DATA_KEY)
        if file is None or self.target.frame is not None:
            return False
        return is_outside(file.path, self.target.path)

    def is_private(self, excerpt: Excerpt) -> bool:
        """All of a file outside is, and of external data, whatever tells whose case it is."""
        data = self.journal.data
        identifying = {*map(name_key, data.id or ID_NAMES), name_key(data.cluster or "")}
        identifies = not identifying.isdisjoint(map(name_key, excerpt.columns))
        return self.is_data_outside or (bool(data.external) and identifies)

    def has_fault(self, check: str) -> bool:
        return any(found.check == check for found in self.faults)

    @cached_property
    def recount(self) -> Tally | None:
        """The tally, if each row is one covered case."""
        own = self.tally and self.tally.occupancy
        is_sound = own and not (own.outside or own.slot_repeats or self.has_fault("duplicate-case"))
        return self.tally if is_sound else None

    @property
    def has_no_data(self) -> bool:
        """Then the declared counts stand in for the rows. For broken rows they do not."""
        return not (self.data and self.data.is_present)

    @property
    def cannot_tell_cases_apart(self) -> bool:
        return self.tally is not None and not self.tally.has_ids and self.grid_size is None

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

    def table(self, group: Group) -> Table | None:
        """Recounted, or else as declared."""
        if self.tally:
            return self.tally.groups[group.key].table
        return self.journal.declared(group) if group.key else declared_whole(self.journal)

    def evidence(self, group: Group, table: Table) -> Evidence:
        journal, found = self.journal, self.recount and self.recount.groups[group.key]
        rows = (found.spread, found.episodes) if found and found.table == table else (None, None)
        return Evidence(table, journal.has_independent_cases, journal.has_clusters, *rows)

    @cached_property
    def candidates(self) -> list[Candidate]:
        """The tables that a quote may be about; none, while one is broken or contradicted."""
        journal, tables = self.journal, [(own, self.table(own)) for own in self.journal.tables]
        if not journal.tables_are_complete or any(
            own.has_counts and journal.declared(own) != table for own, table in tables
        ):
            return []
        return candidates_of(journal, [(own, self.evidence(own, t)) for own, t in tables if t])

    @cached_property
    def quotes(self) -> list[Judged]:
        judged = [own for writeup in self.writeups for own in judge_all(writeup, self.candidates)]
        return [own for own in judged if own.writeup.entry or own.state is QuoteState.FAILS]

    @cached_property
    def flow(self) -> Flow:
        return flow_of(self.journal, self.tally, self.table(self.journal.groups[0]))

    @cached_property
    def verdicts(self) -> dict[KeyPath, list[Verdict]]:
        """On each table's claims; none if its counts are broken, or are not what the rows give."""

        def judged(group: Group) -> list[Verdict]:
            claims = [own for own in group.claims if self.journal.intact(*own.key)]
            table = self.journal.declared(group) if claims else None
            if not table or table != self.table(group):
                return []
            evidence = self.evidence(group, table)
            return [judge(own, evidence) for own in claims if evidence.can_judge(own.metric)]

        return {group.key: judged(group) for group in self.journal.tables}

    @property
    def all_verdicts(self) -> list[Verdict]:
        return [verdict for own in self.verdicts.values() for verdict in own]

    @property
    def has_unjudged_claims(self) -> bool:
        return any(
            len(group.claims) > len(self.verdicts[group.key]) for group in self.journal.tables
        )

    @property
    def most_surplus(self) -> int:
        """With no rows: any excluded row on a grid may share its slot, or have none."""
        return 0 if self.grid_size is None else self.flow.excluded or 0

    @property
    def declared_surplus(self) -> int:
        """By how much the journal's own numbers exceed the grid."""
        declared = (self.flow.counted or 0) + self.flow.least_in_gaps
        return max(declared - (self.grid_size or 0), 0)

    @property
    def gap_room(self) -> list[tuple[Gap, int]]:
        """On a grid, how many slots each gap names."""
        if not self.scope or self.scope.slots is None:
            return []
        extents = (extent_of(gap, self.journal, self.scope) for gap in self.journal.gaps)
        return [(extent.gap, slots_named(extent, self.scope)) for extent in extents]
