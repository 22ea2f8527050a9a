"""A journal as the rest of the program sees it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from journal_check.base.problems import Fault
from journal_check.base.text import KeyPath, name_key
from journal_check.base.voice import Voice
from journal_check.journal.files import NamedFile
from journal_check.journal.keys import only_describes
from journal_check.journal.labels import Answer, Label
from journal_check.journal.scalars import written_count
from journal_check.journal.shape import Coverage, Data, Reproduce, WrittenRevision
from journal_check.journal.tree import Node
from journal_check.journal.where import Condition, Times, Where
from journal_check.stats.claims import Claim
from journal_check.stats.figures import Figure
from journal_check.stats.table import CELLS, Table
from journal_check.times.moment import Moment


class Gap(NamedTuple):
    key: KeyPath
    kind: str | None
    cases_text: str | None
    reason: str | None
    where: Where

    @property
    def cases(self) -> int | None:
        return written_count(self.cases_text)


@dataclass(frozen=True)
class Group:
    """One table of one rule. The table of all counted cases has no `where`."""

    key: KeyPath
    name: str
    where: Where
    has_counts: bool
    cells: Table | None
    total: int | None
    claims: tuple[Claim, ...]
    prevalences: tuple[Figure, ...]
    apart_from: tuple[str, ...] = ()
    rule: str | None = None  # One of the other rules.
    called: tuple[str, ...] = ()

    @property
    def is_whole(self) -> bool:
        return self.where.text is None

    @property
    def is_by_name(self) -> bool:
        return [condition.key for condition in self.where.conditions] == [("groups", self.name)]


class Rule(NamedTuple):
    answer: Answer
    groups: tuple[Group, ...]  # "all" first.
    name: str | None = None  # None for `rule` itself.
    called: tuple[str, ...] = ()


class WriteupEntry(NamedTuple):
    """One item of `quoted_in`."""

    key: KeyPath
    exceptions: tuple[str, ...]
    rule: str | None = None  # What `about` names. The main rule's name is empty.
    group: str | None = None


class Revision(NamedTuple):
    key: KeyPath
    written: WrittenRevision

    @property
    def was(self) -> Table | None:
        cells = [written_count(getattr(self.written.was, cell, None)) for cell in CELLS]
        return None if None in cells else Table(*(cell or 0 for cell in cells))


@dataclass(frozen=True)
class Journal:
    path: Path
    tree: Node  # For the place of a key; what it says is in the other fields.
    value_at: Callable[[KeyPath], object]  # For the schemas, which may name any key.
    title: str | None
    voice: Voice
    authors: tuple[str, ...]
    limitations: tuple[str, ...]
    waivers: Mapping[str, str | None]
    files: Mapping[KeyPath, NamedFile]
    data: Data
    coverage: Coverage
    event: Answer
    raters: tuple[Label, ...]
    rules: tuple[Rule, ...]
    gaps: tuple[Gap, ...]
    declares_gaps: bool
    writeups: tuple[WriteupEntry, ...]
    revisions: tuple[Revision, ...] = ()
    reproduce: Reproduce | None = None
    follows_rows: bool = False  # From one file to another, so it reads `data.series` in any case.
    faults: tuple[Fault, ...] = ()

    @property
    def has_seal(self) -> bool:
        return self.tree.find(("seal",)) is not None

    @property
    def unlisted_series_column(self) -> str | None:
        is_needed = (self.follows_rows or self.has_seal) and not self.coverage.series
        return self.data.series if is_needed else None

    @property
    def groups(self) -> tuple[Group, ...]:
        return self.rules[0].groups

    @property
    def tables(self) -> list[Group]:
        """The groups of every rule."""
        return [group for rule in self.rules for group in rule.groups]

    @property
    def answers(self) -> list[Answer]:
        return [self.event, *(rule.answer for rule in self.rules)]

    @property
    def labels(self) -> list[Label]:
        return [*(label for answer in self.answers for label in answer.labels), *self.raters]

    @property
    def answer_labels(self) -> list[Label]:
        """The columns that say yes or no to the event and the warning."""
        return [answer.label for answer in self.answers if not answer.label.threshold]

    @property
    def scores(self) -> list[Label]:
        return [label for label in self.labels if label.threshold]

    @property
    def conditions(self) -> list[Condition]:
        parts: tuple[Gap | Group, ...] = (*self.gaps, *self.groups)
        return [condition for part in parts for condition in part.where.conditions]

    def moments(self) -> Iterator[tuple[KeyPath, Moment]]:
        """Every time that the journal writes."""
        for key, period in self.coverage.periods():
            ends = (("from", period.start), ("to", period.end))
            yield from (((*key, name), moment) for name, moment in ends if moment)
        for condition in self.conditions:
            if isinstance(condition, Times):
                yield from (
                    (condition.key, end) for ends in condition.ranges for end in ends if end
                )

    def selects_by_time(self, where: Where) -> bool:
        """Whether it names time or series, and nothing else."""
        series = name_key(self.data.series_column)
        return bool(where.conditions) and all(
            isinstance(condition, Times) or name_key(condition.column) == series
            for condition in where.conditions
        )

    @property
    def is_spread_over_time(self) -> bool:
        return bool(self.coverage.every or self.coverage.max_silence)

    @property
    def has_clusters(self) -> bool:
        return bool(self.data.cluster or self.coverage.block)

    @property
    def has_independent_cases(self) -> bool:
        """Neighbours in time are alike."""
        return not (self.is_spread_over_time or self.has_clusters)

    @property
    def uses_time(self) -> bool:
        return any(self.moments()) or self.coverage.block is not None

    def group_named(self, name: str) -> Group | None:
        return next(
            (group for group in self.groups[1:] if name_key(group.name) == name_key(name)), None
        )

    @property
    def is_case_control(self) -> bool:
        return self.coverage.sampling == "case-control"

    def intact(self, *path: str | int) -> bool:
        """Whether no fault touches this key, a key inside it or a key around it."""
        spoilt, around = self._spoilt
        folded = _folded(path) if spoilt else ()
        return folded not in around and spoilt.isdisjoint(folded[: n + 1] for n in range(len(path)))

    def cells(self, group: Group) -> Table | None:
        """The group's declared cells, if each is a count, whatever its total says."""
        is_intact = all(self.intact(*group.key, "counts", cell) for cell in CELLS)
        return group.cells if is_intact else None

    def declared(self, group: Group) -> Table | None:
        """The group's declared table, if it is whole and adds up."""
        return self.cells(group) if self.intact(*group.key, "counts", "total") else None

    def needs_counts(self, group: Group) -> bool:
        if group.key:
            return self.tree.find(group.key) is not None
        return group.has_counts or len(self.groups) == 1 or bool(group.claims or group.prevalences)

    @cached_property
    def tables_are_complete(self) -> bool:
        return all(self.cells(group) for group in self.tables if self.needs_counts(group))

    @cached_property
    def gap_sizes_are_intact(self) -> bool:
        keys = [(*gap.key, name) for gap in self.gaps for name in ("kind", "cases")]
        return self.declares_gaps and all(self.intact(*key) for key in keys)

    @property
    def says_how_to_count(self) -> bool:
        """Whether every key that sends a row to a cell, a gap or a group can be trusted."""
        return not self._spoilt_instructions

    @property
    def says_what_is_covered(self) -> bool:
        return all(path[0] != "coverage" for path in self._spoilt_instructions)

    @cached_property
    def _spoilt_instructions(self) -> list[KeyPath]:
        # With no `gaps` at all, the rows can still be counted as if there were none.
        faults = (f for f in self.faults if (f.check, f.spoils) != ("missing-field", ("gaps",)))
        return [_folded(f.spoils) for f in faults if f.spoils and not only_describes(f.spoils)]

    @cached_property
    def _spoilt(self) -> tuple[set[KeyPath], set[KeyPath]]:
        """The spoilt keys, and the keys around them."""
        paths = {_folded(found.spoils) for found in self.faults if found.spoils}
        return paths, {path[:length] for path in paths for length in range(len(path))}


def _folded(path: KeyPath) -> KeyPath:
    return tuple(name_key(step) if isinstance(step, str) else step for step in path)
