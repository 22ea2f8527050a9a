"""A journal as the rest of the program sees it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from journal_check.journal.labels import Answer, Label
from journal_check.journal.scalars import written_count
from journal_check.journal.shape import Counts, Coverage, Data, Document
from journal_check.journal.tree import Node
from journal_check.journal.where import Condition, Times, Values, Where, moments_of, series_column
from journal_check.problems import Fault, KeyPath
from journal_check.stats.claims import Claim
from journal_check.stats.figures import Figure
from journal_check.stats.table import CELLS, Table
from journal_check.times.moment import Moment
from journal_check.wording import name_key

# Keys that describe or declare. A fault in one does not change which row goes where.
_TOP_DESCRIBING = {"title", "authors", "limitations", "notes", "ignore"}
_RESULTS = {"counts", "claims", "at_prevalence"}
_DESCRIBING = {
    "event": {"definition", "labelling"},
    "rule": {"definition"},
    "coverage": {"population", "expected", "sampling"},
    "gaps": {"cases", "reason"},
    "groups": _RESULTS,
}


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
    """One table of the journal. The top-level one is named "all"."""

    key: KeyPath
    name: str
    where: Where
    counts: Counts | None
    claims: tuple[Claim, ...]
    prevalences: tuple[Figure, ...]

    @cached_property
    def cells(self) -> Table | None:
        texts = (getattr(self.counts, cell, None) for cell in CELLS)
        numbers = [number for text in texts if (number := written_count(text)) is not None]
        return Table(*numbers) if len(numbers) == len(CELLS) else None

    @property
    def is_by_name(self) -> bool:
        return [condition.key for condition in self.where.conditions] == [self.key]

    @property
    def total(self) -> int | None:
        return written_count(self.counts.total) if self.counts else None


@dataclass(frozen=True)
class Journal:
    path: Path
    tree: Node
    document: Document
    data: Data
    coverage: Coverage
    event: Answer
    warning: Answer
    raters: tuple[Label, ...]
    gaps: tuple[Gap, ...]
    groups: tuple[Group, ...]  # "all" first.
    faults: tuple[Fault, ...] = ()

    @property
    def labels(self) -> tuple[Label, ...]:
        return (*self.event.labels, *self.warning.labels, *self.raters)

    @property
    def answer_labels(self) -> list[Label]:
        """The columns that say yes or no to the event and the warning."""
        return [own.label for own in (self.event, self.warning) if not own.label.threshold]

    @property
    def scores(self) -> list[Label]:
        return [label for label in self.labels if label.threshold]

    def selects_by_time(self, where: Where) -> bool:
        """Whether it names time or series, and nothing else."""
        series = name_key(series_column(self.data))
        return bool(where.conditions) and all(
            isinstance(own, Times) or name_key(own.column) == series for own in where.conditions
        )

    @property
    def has_independent_cases(self) -> bool:
        """Neighbours in time are alike."""
        return not (self.coverage.every or self.coverage.max_silence)

    @property
    def conditions(self) -> list[Condition]:
        return [c for part in self._selectors for c in part.where.conditions]

    @property
    def _selectors(self) -> tuple[Gap | Group, ...]:
        return (*self.gaps, *self.groups)

    def moments(self) -> Iterator[tuple[KeyPath, Moment]]:
        """Every time that the journal writes."""
        periods = {("coverage", "series", n): p for n, p in (self.coverage.series or {}).items()}
        for key, period in ((("coverage",), self.coverage), *periods.items()):
            ends = (("from", period.start), ("to", period.end))
            yield from (((*key, name), moment) for name, moment in ends if moment)
        for part in self._selectors:
            yield from moments_of(part.where)

    def intact(self, *path: str | int) -> bool:
        """Whether no fault touches this key, a key inside it or a key around it."""
        folded = _folded(path)
        outer = (folded[: length + 1] for length in range(len(path)))
        return folded not in self._around_spoilt and self._spoilt.isdisjoint(outer)

    def cells(self, group: Group) -> Table | None:
        """The group's declared cells, if each is a count, whatever its total says."""
        is_intact = all(self.intact(*group.key, "counts", cell) for cell in CELLS)
        return group.cells if is_intact else None

    def declared(self, group: Group) -> Table | None:
        """The group's declared table, if it is whole and adds up."""
        return self.cells(group) if self.intact(*group.key, "counts", "total") else None

    @property
    def tables_are_complete(self) -> bool:
        top, *groups = self.groups
        return all(map(self.cells, self.groups if top.counts or not groups else groups))

    @property
    def is_case_control(self) -> bool:
        return self.coverage.sampling == "case-control"

    @property
    def groups_are_disjoint(self) -> bool:
        """Whether the groups select different values of one column."""
        conditions = [group.where.conditions for group in self.groups[1:]]
        only = [own[0] for own in conditions if len(own) == 1 and isinstance(own[0], Values)]
        words = [word for condition in only for word in condition.words]
        columns = {name_key(condition.column) for condition in only}
        return len(only) == len(conditions) and len(columns) == 1 and len({*words}) == len(words)

    @cached_property
    def gap_sizes_are_intact(self) -> bool:
        keys = [(*gap.key, name) for gap in self.gaps for name in ("kind", "cases")]
        return self.document.gaps is not None and all(self.intact(*key) for key in keys)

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
        paths = (_folded(found.spoils) for found in faults if found.spoils)
        return [path for path in paths if not _only_describes(path)]

    @cached_property
    def _spoilt(self) -> set[KeyPath]:
        return {_folded(found.spoils) for found in self.faults if found.spoils}

    @cached_property
    def _around_spoilt(self) -> set[KeyPath]:
        return {path[:length] for path in self._spoilt for length in range(len(path))}


def _folded(path: KeyPath) -> KeyPath:
    return tuple(name_key(step) if isinstance(step, str) else step for step in path)


def _only_describes(path: KeyPath) -> bool:
    top, *rest = path
    if top in _TOP_DESCRIBING | _RESULTS or top not in Document.model_fields:
        return True
    inner = rest[1:] if top in ("gaps", "groups") else rest
    return bool(inner) and inner[0] in _DESCRIBING.get(str(top), ())
