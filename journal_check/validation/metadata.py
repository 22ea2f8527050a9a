"""Lays the journal out as frames for the study, counts, gaps and waivers schemas."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from journal_check.journal.model import Journal
from journal_check.journal.scalars import written_count
from journal_check.problems import Fault, KeyPath, fault
from journal_check.stats.table import CELLS
from journal_check.validation.adapter import Violation, violations
from journal_check.wording import dotted, quoted

# The rows of a frame, by the key of the journal that each comes from.
Row = Mapping[str, str | None]
Records = Mapping[KeyPath, Row]

_PRESENT = "present"
_SECTION_HINTS: Mapping[str | int, str | None] = {
    "event": None,
    "data": None,
    "coverage": "say which cases should exist and how many: {population: ..., expected: ...}",
    "counts": 'write tp, fn, fp, tn and total; "journal-check count" prints them',
}


def validate_journal(journal: Journal) -> list[Fault]:
    frames: dict[str, Records] = {
        "study": _study(journal),
        "counts": _counts(journal),
        "gaps": _gaps(journal),
        "waivers": {
            ("ignore", k): {"reason": v} for k, v in (journal.document.ignore or {}).items()
        },
    }
    return [f for name, rows in frames.items() if rows for f in _faults(journal, name, rows)]


def _study(journal: Journal) -> Records:
    document, coverage = journal.document, journal.coverage
    # A refused `every` or `groups` was still written, and stands in for its partner.
    written = {
        name: _is_written(journal, *name.split(".")) for name in ("coverage.every", "groups")
    }
    row = {
        "event.definition": document.event.definition if document.event else None,
        "rule.definition": document.rule.definition if document.rule else None,
        "data.path": journal.data.path,
        "coverage.population": coverage.population,
        "coverage.expected": coverage.expected,
        "gaps": None if document.gaps is None else _PRESENT,
        "counts": None if document.counts is None else _PRESENT,
        **{name: _PRESENT if present else None for name, present in written.items()},
    }
    return {(): row}


def _counts(journal: Journal) -> Records:
    return {
        (*group.key, "counts"): {c: getattr(group.counts, c, None) for c in (*CELLS, "total")}
        for group in journal.groups
        if group.key or group.counts
    }


def _gaps(journal: Journal) -> Records:
    return {
        gap.key: {
            "kind": gap.kind,
            "cases": gap.cases_text,
            "reason": gap.reason,
            "where": _PRESENT if _is_written(journal, *gap.key, "where") else None,
        }
        for gap in journal.gaps
    }


def _is_written(journal: Journal, *path: str | int) -> bool:
    node = journal.tree.find(path)
    return bool(node and node.value)


def _faults(journal: Journal, schema: str, records: Records) -> Iterator[Fault]:
    keys, rows = list(records), list(records.values())
    frame = pd.DataFrame([{c: v or None for c, v in row.items()} for row in rows], dtype=object)
    # A refused value was left out, which does not make it missing.
    settled = {found.problem.at for found in journal.faults}
    unsound = {key for key in keys if not journal.intact(*key)}
    for violation in violations(schema, frame):
        column = violation.column or ""
        for row in np.flatnonzero(violation.rows) if violation.rows is not None else [0]:
            key = keys[row] if schema == "waivers" else (*keys[row], *column.split("."))
            if any(key[: length + 1] in settled for length in range(len(key))):
                continue
            if violation.parts and keys[row] in unsound:
                continue
            found = _fault(journal, violation, key, rows[row])
            settled.add(found.problem.at)
            unsound.add(keys[row])
            yield found


def _fault(journal: Journal, violation: Violation, key: KeyPath, row: Row) -> Fault:
    section = key[:-1]
    if section and section[-1] in _SECTION_HINTS and not _is_written(journal, *section):
        # With no `coverage` at all, say that, and not each thing that it would have held.
        hint = _SECTION_HINTS[section[-1]] or violation.hint
        return fault(violation.check, section, f"{dotted(section)} is missing", hint, spoils=key)
    value = row.get(violation.column or "")
    if violation.parts:
        terms = [written_count(row[part]) or 0 for part in violation.parts]
        message = (
            f"{dotted(key)} is {written_count(value):,}, but {' + '.join(violation.parts)} = "
            f"{' + '.join(f'{term:,}' for term in terms)} = {sum(terms):,}"
        )
        return fault(violation.check, key, message, violation.hint)
    written = f", {quoted(value)}," if value else ""
    return fault(
        violation.check, key, f"{dotted(key)}{written} {violation.message}", violation.hint
    )
