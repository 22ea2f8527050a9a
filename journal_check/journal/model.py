"""A journal as the rest of the program sees it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from journal_check.journal.labels import Answer, Label
from journal_check.journal.scalars import written_count
from journal_check.journal.shape import Counts, Coverage, Data, Document
from journal_check.journal.tree import Node
from journal_check.journal.where import Condition, Where, moments_of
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


@dataclass(frozen=True)
class Gap:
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
    def written(self) -> tuple[Table, int] | None:
        """The declared cells and total, if all five are numbers."""
        texts = (getattr(self.counts, cell, None) for cell in (*CELLS, "total"))
        numbers = [number for text in texts if (number := written_count(text)) is not None]
        return (Table(*numbers[:4]), numbers[4]) if len(numbers) == 5 else None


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

    @property
    def says_how_to_count(self) -> bool:
        """Whether every key that sends a row to a cell, a gap or a group can be trusted."""
        return all(
            _only_describes(_folded(found.spoils))
            for found in self.faults
            if found.spoils and (found.check, found.spoils) != ("missing-field", ("gaps",))
        )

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
