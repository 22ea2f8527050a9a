"""Reads one journal and its cases as far as they can be read."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from journal_check.cases.model import Cases
from journal_check.cases.reader import read_cases
from journal_check.cases.source import require_present
from journal_check.journal.model import Journal
from journal_check.journal.reader import read_journal, with_faults
from journal_check.journal.tree import MAX_BYTES, read_source
from journal_check.paths import beside
from journal_check.problems import Fault, Refusal, fault
from journal_check.scope.build import Scope, build_scope
from journal_check.study import DataFile, Study
from journal_check.tally.recount import recount
from journal_check.validation.cases import validate_cases
from journal_check.validation.metadata import validate_journal

_NO_MEMORY = fault(
    "data-unreadable",
    ("data",),
    "there is not enough memory to count the rows",
    "check it on a larger machine, or split the study into several journals",
)


def examine(path: Path, source: bytes | None = None) -> Study:
    """`source` stands in for the journal's file."""
    sha256 = None
    try:
        source = read_source(path) if source is None else source
        sha256 = hashlib.sha256(source).hexdigest() if len(source) <= MAX_BYTES else None
        journal = read_journal(path, source)
    except Refusal as refusal:
        return Study(path, sha256, refusal.faults)
    # Importing Pandera is the slowest step of a small run, so the cases are read meanwhile.
    with ThreadPoolExecutor(1) as pool:
        validation = pool.submit(validate_journal, journal)
        inputs = _read_inputs(journal)
        journal = with_faults(journal, validation.result())
    faults, tally = [*journal.faults, *inputs.faults], None
    if inputs.cases and inputs.scope:
        try:
            checked = validate_cases(journal, inputs.cases)
            faults += checked.faults
            is_valid = all(found.check == "duplicate-case" for found in checked.faults)
            if journal.says_how_to_count and is_valid:
                tally = recount(journal, inputs.cases, inputs.scope, checked.repeats)
        except MemoryError:
            faults.append(_NO_MEMORY)
    return Study(path, sha256, tuple(faults), journal, inputs.scope, inputs.data, tally)


@dataclass
class _Inputs:
    scope: Scope | None = None
    data: DataFile | None = None
    cases: Cases | None = None
    faults: list[Fault] = field(default_factory=list)


def _read_inputs(journal: Journal) -> _Inputs:
    inputs = _Inputs()
    try:
        inputs.scope = build_scope(journal) if journal.says_what_is_covered else None
    except Refusal as refusal:
        inputs.faults += refusal.faults
    if not journal.data.path or not journal.intact("data"):
        return inputs
    file = beside(journal.path, journal.data.path)
    inputs.data = DataFile(file)
    try:
        require_present(file, journal.data)
        inputs.data = DataFile(file, is_present=True)
        if inputs.scope and journal.says_how_to_count:
            cases, sha256 = read_cases(journal, file, inputs.scope.zone)
            inputs.data = DataFile(file, True, sha256, len(cases.lines), cases.sheet)
            inputs.cases = cases
    except MemoryError:
        inputs.faults.append(_NO_MEMORY)
    except Refusal as refusal:
        inputs.faults += refusal.faults
    return inputs
