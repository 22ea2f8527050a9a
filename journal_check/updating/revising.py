"""Tells growth from a revision, and writes the revision and the seal."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any, NamedTuple

from journal_check.base.problems import UsageError
from journal_check.base.text import dotted
from journal_check.counting.model import Recount
from journal_check.journal.model import Group
from journal_check.journal.reader import read_journal
from journal_check.record.history import LOOKS_AHEAD, in_order, in_words
from journal_check.record.seal import Seal
from journal_check.record.terms import terms_of
from journal_check.stats.table import CELLS, Table
from journal_check.study import Study
from journal_check.updating.journal_layout import with_item, with_value
from journal_check.validation.metadata import validate_journals

Declared = Sequence[tuple[Group, Table]]


class FoundRevision(NamedTuple):
    changed: frozenset[str]
    was: Table | None
    signs: str  # What shows it.


def revision_in(study: Study, recount: Recount, declared: Declared) -> FoundRevision | None:
    history, signs = study.history, list(_falls(recount, declared))[:2]
    if history.changed:
        signs.insert(0, f"the seal shows a change in {in_words(history.changed)}")
    if history.may_look_ahead:
        signs.append(str(LOOKS_AHEAD))
    if not history.seal:
        signs += _grown_gaps(study, recount)
    if not signs:
        return None
    was = (
        history.seal.last
        if history.seal
        else next((table for group, table in declared if not group.key), None)
    )
    return FoundRevision(history.changed or frozenset(["counts"]), was, "; ".join(signs))


def _falls(recount: Recount, declared: Declared) -> Iterator[str]:
    for group, table in declared:
        now = recount.groups[group.key].table
        for cell, old, new in zip(CELLS, table.cells, now.cells, strict=True):
            if new < old:
                yield f"{dotted((*group.key, 'counts', cell))} would fall from {old:,} to {new:,}"


def _grown_gaps(study: Study, recount: Recount) -> Iterator[str]:
    for gap, held in zip(study.journal.gaps, recount.gaps, strict=True):
        if gap.cases is not None and (held.found or 0) > gap.cases:
            yield (
                f"{dotted(gap.key)} would grow from {gap.cases:,} to {held.found:,}, "
                "and there is no seal to show that its rows are new"
            )


def with_revision(content: bytes, study: Study, revision: FoundRevision, reason: str) -> bytes:
    entry: dict[str, Any] = {
        "date": date.today().isoformat(),
        "changed": in_order(revision.changed),
    }
    if was := revision.was:
        entry["was"] = {name: str(getattr(was, name)) for name in (*CELLS, "total")}
    content = with_item(content, ("revisions",), entry | {"reason": reason})
    journal = read_journal(study.target.path, content)
    for found in (*journal.faults, *validate_journals([journal])[0]):
        if found.problem.at == (*journal.revisions[-1].key, "reason"):
            raise UsageError(f"--because is no reason; {found.problem.hint}")
    return content


def with_seal(content: bytes, study: Study, now: Table, is_revised: bool) -> bytes:
    """As of the journal that `content` is, with all its edits made."""
    old, rows = study.history.seal, study.history.rows_now
    assert rows is not None
    kept = None if is_revised else old
    seal = Seal(
        date=kept.date if kept else date.today().isoformat(),
        first=kept.first if kept else now,
        last=now,
        terms=terms_of(read_journal(study.target.path, content)),
        rows=rows,
    )
    return (
        content if seal == old else with_value(content, ("seal",), seal.as_lines(), on_lines=True)
    )
