"""Reads journals and their cases as far as they can be read."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from journal_check.base.arrays import give_back_memory
from journal_check.base.messages import say
from journal_check.base.paths import shown
from journal_check.base.problems import Fault, Refusal, fault
from journal_check.cases.model import Cases
from journal_check.cases.reader import read_cases
from journal_check.counting.model import Recount
from journal_check.counting.recount import SortedRows, recount_rows, sort_rows
from journal_check.coverage.model import Reason
from journal_check.coverage.scope import Scope, build_scope
from journal_check.journal.files import DATA_KEY
from journal_check.journal.model import Journal
from journal_check.journal.reader import read_journal, with_faults
from journal_check.journal.tree import MAX_BYTES, read_source
from journal_check.record.history import NO_HISTORY, History
from journal_check.repository.discover import Target
from journal_check.reproducing.standing import standing_of
from journal_check.sources.file import FileSource
from journal_check.sources.frame import FrameSource
from journal_check.sources.sheet import Source
from journal_check.study import DataRead, Study
from journal_check.validation.cases import validate_cases
from journal_check.validation.metadata import validate_journals
from journal_check.writeups.judging.loading import read_writeups
lazy from journal_check.record.comparing import history_of
lazy from journal_check.record.rows import RowRecord

_JOURNALS_AT_ONCE = 100
_NO_MEMORY = fault(
    "data-unreadable",
    ("data",),
    say("there is not enough memory to count the rows"),
    say("check it on a larger machine, or split the study into several journals"),
)


def examine(target: Target) -> Study:
    (study,) = examine_all([target])
    return study


def examine_all(targets: Sequence[Target]) -> Iterator[Study]:
    """One at a time, so that only one file of cases is in memory."""
    for start in range(0, len(targets), _JOURNALS_AT_ONCE):
        opened = [_opened(target) for target in targets[start : start + _JOURNALS_AT_ONCE]]
        validated = validate_journals([study.journal for study in opened])
        for study, faults in zip(opened, validated, strict=True):
            yield _with_inputs(study, faults) if study.is_readable else study


def _opened(target: Target) -> Study:
    sha256, data_name = None, None if target.frame is None else FrameSource.name
    try:
        content = read_source(target.path) if target.content is None else target.content
        sha256 = hashlib.sha256(content).hexdigest() if len(content) <= MAX_BYTES else None
        return Study(
            target, sha256, (), read_journal(target.path, content, data_name), source=content
        )
    except Refusal as refusal:
        return Study(
            target=target,
            sha256=sha256,
            faults=refusal.faults,
            journal=read_journal(target.path, b"gaps:"),
            is_readable=False,
        )
    except Exception as error:
        error.add_note(f"while it checked {shown(target.path)}")
        raise


def _with_inputs(study: Study, schema_faults: list[Fault]) -> Study:
    target, inputs = study.target, _Inputs()
    frame = None if target.frame is None else FrameSource(target.frame)
    # Even for a journal that fails its schemas, so that one run tells of the file's faults too.
    journal = replace(study.journal, follows_rows=True) if target.is_being_sealed else study.journal
    inputs.read(journal, _source_of(journal, frame))
    journal = with_faults(journal, schema_faults)
    keeps_record = journal.has_seal or target.is_being_sealed
    recount = inputs.recount(journal, keeps_record)
    history = inputs.history(journal, target.is_being_updated) if keeps_record else NO_HISTORY
    writeups, unread = read_writeups(journal)
    faults = (*journal.faults, *target.faults, *inputs.faults, *unread)
    return Study(
        target=target,
        sha256=study.sha256,
        faults=faults,
        journal=journal,
        is_readable=True,
        scope=inputs.scope,
        data=inputs.data,
        recount=recount,
        history=history,
        reproduction=standing_of(journal, has_own_data=frame is None),
        source=study.source,
        writeups=writeups,
    )


def _source_of(journal: Journal, frame: Source | None) -> Source | None:
    if not journal.intact("data"):
        return None
    file = journal.files.get(DATA_KEY)
    return frame or (file and FileSource(file.path, journal.path, file.is_external))


@dataclass
class _Inputs:
    scope: Scope | None = None
    data: DataRead | None = None
    source: Source | None = None
    cases: Cases | None = None
    sound_rows: SortedRows | None = None  # Kept only for a seal.
    faults: list[Fault] = field(default_factory=list)

    def read(self, journal: Journal, source: Source | None) -> None:
        with self._noting_refusals():
            self.scope = build_scope(journal) if journal.says_what_is_covered else None
        if source is None:
            return
        self.data = DataRead(source.name)
        with self._noting_refusals():
            source.require_present()
            self.data = DataRead(source.name, is_present=True)
            if self.scope and journal.says_how_to_count:
                self.source, self.cases = source, self._cases(journal, source, self.scope)

    def _cases(
        self, journal: Journal, source: Source, scope: Scope, keeps_id_texts: bool = False
    ) -> Cases:
        cases = read_cases(journal, source, scope.zone, keeps_id_texts)
        give_back_memory(len(cases.lines))
        self.data = DataRead(
            name=source.name,
            is_present=True,
            sha256=cases.sha256,
            rows=len(cases.lines),
            sheet=cases.sheet,
        )
        return cases

    def recount(self, journal: Journal, keeps_record: bool) -> Recount | None:
        with self._noting_refusals():
            if self.cases and self.scope:
                checked = validate_cases(journal, self.cases)
                if checked.needs_id_texts and self.source:
                    self.cases = None
                    self.cases = self._cases(journal, self.source, self.scope, keeps_id_texts=True)
                    checked = validate_cases(journal, self.cases)
                self.faults += checked.faults
                if not keeps_record:
                    self.cases = self.cases.without_ids()
                    give_back_memory(len(self.cases.lines))
                if journal.says_how_to_count and checked.can_be_counted:
                    rows = sort_rows(journal, self.cases, self.scope)
                    # Rows past the period's end may only be new; those of no series are nowhere.
                    if keeps_record and all(
                        each.reason is not Reason.UNLISTED_SERIES for each in rows.placement.outside
                    ):
                        self.sound_rows = rows
                    return recount_rows(journal, self.cases, self.scope, rows, checked.repeats)
        return None

    def history(self, journal: Journal, is_being_updated: bool) -> History:
        rows = None
        if self.cases and self.scope and self.sound_rows:
            rows = RowRecord(journal, self.cases, self.scope, self.sound_rows)
        history, faults = history_of(journal, rows, is_being_updated)
        self.faults += faults
        return history

    @contextmanager
    def _noting_refusals(self) -> Iterator[None]:
        try:
            yield
        except MemoryError:
            self.faults.append(_NO_MEMORY)
        except Refusal as refusal:
            self.faults += refusal.faults
