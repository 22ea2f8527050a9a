"""Lays the journal out as frames for the schemas, all but that of the cases."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import pandas as pd

from journal_check.base.messages import Message, joined, say
from journal_check.base.problems import Fault, Invalid, fault
from journal_check.base.text import KeyPath, dotted, quoted
from journal_check.journal.model import Journal
from journal_check.journal.scalars import CountText, as_number, written_count
from journal_check.journal.schema_files import schema_source
from journal_check.journal.shape import Section
from journal_check.validation.adapter import Violation, violations

_SECTION_HINTS: Mapping[str | int, Message | None] = {
    "event": None,
    "data": None,
    "coverage": say("say which cases should exist and how many: {population: ..., expected: ...}"),
    "counts": say('write tp, fn, fp, tn and total; "journal-check update" writes them'),
}


def validate_journals(journals: Sequence[Journal]) -> list[list[Fault]]:
    """Each one's faults. They share the frames, as Pandera's cost is in the call, not the rows."""
    rows: dict[str, list[tuple[int, KeyPath]]] = {}
    for number, journal in enumerate(journals):
        for schema, keys in _rows_of(journal).items():
            rows.setdefault(schema, []).extend((number, key) for key in keys)
    faults: list[list[Fault]] = [[] for _ in journals]
    for schema in filter(rows.get, rows):
        for number, found in _faults(journals, schema, rows[schema]):
            faults[number].append(found)
    return faults


def _rows_of(journal: Journal) -> dict[str, list[KeyPath]]:
    return {
        "study": [()],
        "rules": [rule.answer.key for rule in journal.rules[1:]],
        "revisions": [revision.key for revision in journal.revisions],
        "reproduce": [("reproduce",)] if journal.tree.find(("reproduce",)) else [],
        "counts": [
            *((*revision.key, "was") for revision in journal.revisions if revision.written.was),
            *(
                (*group.key, "counts")
                for group in journal.tables
                if group.has_counts or (group.key and journal.needs_counts(group))
            ),
        ],
        "gaps": [gap.key for gap in journal.gaps],
        "waivers": [("ignore", name) for name in journal.waivers],
    }


def _key_of(row: KeyPath, column: str) -> KeyPath:
    return row if row[:1] == ("ignore",) else (*row, *filter(None, column.split(".")))


def _cell(journal: Journal, key: KeyPath) -> object:
    """Text, a count as a number, or for anything else only that it is there."""
    value = journal.value_at(key)
    if isinstance(value, CountText):
        return as_number(value) if value else None
    if isinstance(value, str):
        return value or None
    node = journal.tree.find(key)
    if node and node.value:  # Even if it was refused, as it then has its own finding.
        return node.value if isinstance(node.value, str) else "present"
    return "present" if value == [] or isinstance(value, Section) else None


def _faults(
    journals: Sequence[Journal], schema: str, rows: list[tuple[int, KeyPath]]
) -> Iterator[tuple[int, Fault]]:
    columns = list(schema_source(schema)["columns"])
    cells = [[_cell(journals[n], _key_of(row, column)) for column in columns] for n, row in rows]
    frame = pd.DataFrame(np.array(cells, object), columns=columns, dtype=object)
    settled = [{found.problem.at for found in journal.faults} for journal in journals]
    unsound = {(number, row) for number, row in rows if not journals[number].intact(*row)}
    for violation in violations(schema, frame):
        if violation.rows is None:  # The frame fails as a whole: each journal's first row.
            failing = list(dict(reversed(rows)).items())
        else:
            failing = [rows[number] for number in np.flatnonzero(violation.rows)]
        for number, row in failing:
            journal, key = journals[number], _key_of(row, violation.column)
            is_settled = any(key[: length + 1] in settled[number] for length in range(len(key)))
            if not is_settled and not (violation.parts and (number, row) in unsound):
                found = _fault(journal, violation, key)
                settled[number].add(found.problem.at)
                unsound.add((number, row))
                yield number, found


def _fault(journal: Journal, violation: Violation, key: KeyPath) -> Fault:
    check, hint = violation.check or "invalid-field", violation.hint or say("correct the journal")
    section, value = key[:-1], journal.value_at(key)
    node = journal.tree.find(section)
    if section and section[-1] in _SECTION_HINTS and not (node and node.value):
        # With no `coverage` at all, say that, and not each thing that it would have held.
        message = say("{key} is missing", key=dotted(section))
        return fault(check, section, message, _SECTION_HINTS[section[-1]] or hint, spoils=key)
    if violation.parts:
        texts = (value, *(journal.value_at((*section, part)) for part in violation.parts))
        total, *terms = (written_count(str(text)) or 0 for text in texts)
        message = say(
            "{key} is {total}, but {names} = {terms} = {sum}", total=total, sum=sum(terms)
        )
        message = message.given(names=" + ".join(violation.parts), terms=joined(terms, " + "))
    elif value and isinstance(value, str):
        message = say("{key}, {value}, {predicate}", value=quoted(value))
    else:
        message = say("{key} {predicate}")
    return Invalid(message.given(predicate=violation.predicate), hint, check).at(key)
