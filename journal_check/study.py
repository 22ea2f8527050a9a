"""Everything that is known about one journal, as the checks and the report see it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from journal_check.base.paths import is_outside
from journal_check.base.privacy import Excerpt
from journal_check.base.problems import Fault
from journal_check.base.text import KeyPath, name_key
from journal_check.cases.columns import ID_NAMES
from journal_check.counting.flow import Flow, declared_whole, flow_of
from journal_check.counting.model import Recount
from journal_check.coverage.extent import extent_of, slots_named
from journal_check.coverage.scope import Scope
from journal_check.journal.files import DATA_KEY
from journal_check.journal.model import Gap, Group, Journal
from journal_check.journal.scalars import written_count
from journal_check.record.history import NO_HISTORY, History
from journal_check.repository.discover import Target
from journal_check.reproducing.standing import NOT_REPRODUCED, Reproduction
from journal_check.stats.claims import Evidence, Verdict, judge
from journal_check.stats.table import Table
from journal_check.writeups.judging.model import Candidate, Judged, QuoteState, Unread, Writeup
lazy from journal_check.writeups.judging.verdicts import judge_all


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
    recount: Recount | None = None
    history: History = NO_HISTORY
    reproduction: Reproduction = NOT_REPRODUCED
    source: bytes = b""  # Of the journal.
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
    def sound_recount(self) -> Recount | None:
        """The recount, if each row is one covered case."""
        occupancy = self.recount and self.recount.occupancy
        is_sound = occupancy and not (
            occupancy.outside or occupancy.slot_repeats or self.has_fault("duplicate-case")
        )
        return self.recount if is_sound else None

    @property
    def has_no_data(self) -> bool:
        """Then the declared counts stand in for the rows. For broken rows they do not."""
        return not (self.data and self.data.is_present)

    @property
    def rows(self) -> int | None:
        return self.data.rows if self.data else None

    @property
    def data_in_git(self) -> DataRead | None:
        """The data, if git could say whether it holds the journal's files."""
        return self.data if self.target.is_tracking_known else None

    @property
    def cannot_tell_cases_apart(self) -> bool:
        return self.recount is not None and not self.recount.has_ids and self.grid_size is None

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
        if self.recount:
            return self.recount.groups[group.key].table
        if group.key:
            return self.journal.declared(group)
        return declared_whole(self.journal, self.journal.rules[0], None)

    @property
    def wholes(self) -> list[Table | None]:
        """For each rule, the table of all counted cases."""
        return [self.table(rule.groups[0]) for rule in self.journal.rules]

    def evidence(self, group: Group, table: Table) -> Evidence:
        journal, found = self.journal, self.sound_recount and self.sound_recount.groups[group.key]
        rows = (found.spread, found.episodes) if found and found.table == table else (None, None)
        return Evidence(table, journal.has_independent_cases, journal.has_clusters, *rows)

    @cached_property
    def candidates(self) -> list[Candidate]:
        """The tables that a quote may be about; none, while one is broken or contradicted."""
        journal, tables = (
            self.journal,
            [(group, self.table(group)) for group in self.journal.tables],
        )
        if not journal.tables_are_complete or any(
            group.has_counts and journal.declared(group) != table for group, table in tables
        ):
            return []
        return [Candidate(group, self.evidence(group, table)) for group, table in tables if table]

    @cached_property
    def quotes(self) -> list[Judged]:
        """Of the title, only those that fail."""
        if not self.writeups:
            return []

        judged = judge_all(self.journal, self.writeups, self.candidates)
        return [each for each in judged if each.writeup.file or each.state is QuoteState.FAILS]

    @cached_property
    def unread(self) -> list[Unread]:
        return [number for writeup in self.writeups if writeup.file for number in writeup.unread()]

    @cached_property
    def flow(self) -> Flow:
        return flow_of(self.journal, self.recount, self.table(self.journal.groups[0]))

    @cached_property
    def verdicts(self) -> dict[KeyPath, list[Verdict]]:
        """On each table's claims; none if its counts are broken, or are not what the rows give."""

        def judged(group: Group) -> list[Verdict]:
            claims = [claim for claim in group.claims if self.journal.intact(*claim.key)]
            table = self.journal.declared(group) if claims else None
            if not table or table != self.table(group):
                return []
            evidence = self.evidence(group, table)
            return [judge(claim, evidence) for claim in claims if evidence.can_judge(claim.metric)]

        return {group.key: judged(group) for group in self.journal.tables}

    @property
    def all_verdicts(self) -> list[Verdict]:
        return [verdict for verdicts in self.verdicts.values() for verdict in verdicts]

    @property
    def has_unjudged_claims(self) -> bool:
        return any(
            len(group.claims) > len(self.verdicts[group.key]) for group in self.journal.tables
        )

    @property
    def gap_room(self) -> list[tuple[Gap, int]]:
        """On a grid with no data to read, how many slots each gap names."""
        if not self.has_no_data or not self.scope or self.scope.slots is None:
            return []
        extents = (extent_of(gap, self.journal, self.scope) for gap in self.journal.gaps)
        return [(extent.gap, slots_named(extent, self.scope)) for extent in extents]
