"""The study's terms: what its journal says that later rows must not change."""

import unicodedata
from collections.abc import Mapping

from journal_check.base.text import name_key
from journal_check.journal.labels import Answer
from journal_check.journal.model import Journal
from journal_check.journal.scalars import written_count
from journal_check.journal.where import Condition, Numbers, Values, Where
from journal_check.record.seal import NOTHING, digest
from journal_check.times.moment import Moment


def terms_of(journal: Journal, revisions: int | None = None) -> dict[str, str]:
    """With the digest of only so many of its revisions, if that is given."""
    coverage, entries = journal.coverage, journal.revisions[:revisions]
    step = coverage.every
    selection = [
        _words(coverage.population),
        _moment(coverage.start),
        step and [step.length, 0 if step.length else step.text],
        {name_key(group.name): _where(group.where) for group in journal.groups[1:]},
        sorted(_where(gap.where) for gap in journal.gaps if gap.kind == "excluded"),
    ]
    recorded = [
        [
            _moment(entry.written.date),
            sorted(entry.written.changed or ()),
            entry.was and entry.was.cells,
        ]
        for entry in entries
    ]
    expected = written_count(coverage.expected)
    return {
        "event": digest(_meaning(journal.event)),
        "rule": digest(
            {name_key(rule.name or ""): _meaning(rule.answer) for rule in journal.rules}
        ),
        "selection": digest(selection),
        "revisions": f"{len(entries)}/{digest(recorded)}",
        "to": str(coverage.end.last(None)) if coverage.end else NOTHING,
        "expected": NOTHING if expected is None else str(expected),
    }


def changed_terms(journal: Journal, sealed: Mapping[str, str]) -> set[str]:
    now = terms_of(journal, int(sealed["revisions"].partition("/")[0]))
    changed = {
        name for name in ("event", "rule", "selection", "revisions") if now[name] != sealed[name]
    }
    for reach in ("to", "expected"):
        if NOTHING not in (now[reach], sealed[reach]) and int(now[reach]) < int(sealed[reach]):
            changed.add("selection")
    return changed


def _meaning(answer: Answer) -> object:
    """Not its column or its words for yes and no, which are only how a file spells it."""
    written = answer.written
    thresholds = {name: level.number for name, level in written.thresholds.items()}
    return [_words(written.definition), name_key(written.score or ""), thresholds]


def _words(text: str | None) -> list[str]:
    return unicodedata.normalize("NFC", text or "").split()


def _moment(moment: Moment | None) -> int | None:
    return moment.first(None) if moment else None


def _where(where: Where) -> str:
    return digest(sorted(map(_condition, where.conditions)))


def _condition(condition: Condition) -> str:
    if isinstance(condition, Values):
        return digest([name_key(condition.column), sorted(set(condition.words))])
    if isinstance(condition, Numbers):
        return digest([name_key(condition.column), float(condition.low), float(condition.high)])
    return digest(
        [[_moment(start), end.last(None) if end else None] for start, end in condition.ranges]
    )
