"""What a check gives back. Paths are relative to the working folder."""

import posixpath
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from journal_check.base.messages import Message, Text
from journal_check.base.problems import Problem, Severity, Topic
from journal_check.base.voice import ENGLISH, Voice
from journal_check.coverage.model import Stretch, Timeline
from journal_check.report.results import GroupResult, RaterResult
from journal_check.reproducing.standing import NOT_REPRODUCED, Reproduction
from journal_check.stats.figures import Figure
from journal_check.stats.table import Crosstab, Table
from journal_check.writeups.judging.model import Aside, QuoteState


class Status(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    UNVERIFIED = "unverified"


class State(StrEnum):
    VERIFIED = "verified"
    PARTIAL = "partial"
    DECLARED = "only declared"
    MISSING = "missing"
    FAILED = "failed"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Finding:
    check: str
    severity: Severity
    file: str
    lines: tuple[int, ...]  # The first few.
    count: int  # How many rows or slots it covers.
    problem: Problem
    waiver: Text | None = None
    voice: Voice = ENGLISH

    @property
    def line(self) -> int:
        return self.lines[0]

    @property
    def message(self) -> str:
        return self.voice.tell(self.problem.message)

    @property
    def advice(self) -> str:
        return self.voice.tell(self.problem.hint)

    @property
    def paste(self) -> str:
        return "\n".join(map(ENGLISH.tell, self.problem.paste))

    @property
    def hint(self) -> str:
        """Lines after the first are YAML to paste."""
        return f"{self.advice}\n{self.paste}" if self.problem.paste else self.advice

    @property
    def reason(self) -> str | None:
        """Why it was waived."""
        return None if self.waiver is None else self.voice.tell(self.waiver)


@dataclass(frozen=True)
class Note:
    """A check that was skipped or waived, and why."""

    check: str
    reason: Text


@dataclass(frozen=True)
class Requirement:
    topic: Topic
    name: Message
    stard: str  # The items of STARD 2015 that it speaks to.
    state: State
    note: Text
    is_unmet: bool  # False for something optional that is missing.


@dataclass(frozen=True)
class Definition:
    text: str | None = None
    reading: Message | None = None  # When the data says yes.
    labelling: str | None = None


@dataclass(frozen=True)
class InputFile:
    path: str
    sha256: str | None
    rows: int | None = None
    sheet: str | None = None


@dataclass(frozen=True)
class CoverageResult:
    population: str | None = None
    basis: str = "declared"
    expected: int | None = None
    counted: int | None = None
    absent: int | None = None
    unknown: int | None = None
    excluded: int | None = None
    surplus: int | None = None  # Of the excluded rows, those that have no slot of their own.
    sampling: str | None = None
    period: Message | None = None
    grid: Message | None = None
    calendar: InputFile | None = None
    is_verified: bool = False
    is_period_verified: bool = False
    row_times: tuple[str, str] | None = None  # With no grid: the first and the last.
    taken_out: tuple[str, ...] = ()  # Days in `closed` that the calendar had open.
    undeclared_rows: int = 0
    undeclared_slots: int = 0
    holes: tuple[Stretch, ...] = ()
    timeline: Timeline | None = None


@dataclass(frozen=True)
class GapResult:
    kind: str | None
    reason: str | None
    where: Text
    declared: int | None
    found: int | None
    rows: Crosstab | None  # What is known of its rows' labels.


class Paired(NamedTuple):
    """The cases on which only one of two rules warns."""

    only_rule: int
    only_other: int
    p: float | None  # McNemar's, exact; None if the cases are not independent.


class RuleResult(NamedTuple):
    name: str
    definition: Definition
    groups: tuple[GroupResult, ...]
    paired: tuple[Paired, ...]  # Among events, then among non-events; none with no rows.


class QuoteResult(NamedTuple):
    file: str
    line: int
    text: str | None  # None outside the repository.
    metric: str
    figure: Figure
    relation: str
    state: QuoteState
    group: str | None  # The table that it fits.
    rule: str | None
    why: Aside | None = None
    about: tuple[str | None, str] | None = None  # The rule and the group that it was tied to.
    tied_by: Message | None = None
    truth: Message | None = None  # If it does not hold.


class UnreadResult(NamedTuple):
    file: str
    line: int
    text: str | None  # None outside the repository.


class FigureMark(NamedTuple):
    start: int
    end: int
    quote: QuoteResult | None  # None for a number that was not read.


class PassageResult(NamedTuple):
    """A sentence or a row."""

    file: str
    line: int
    text: str
    marks: tuple[FigureMark, ...]


class RevisionResult(NamedTuple):
    date: str | None
    changed: tuple[str, ...]
    was: Table | None
    reason: str | None


class SealResult(NamedTuple):
    date: str  # Of the seal or the last revision, whichever is later.
    since: Table | None  # The cases added; None unless the rows agree with the seal.


@dataclass(frozen=True)
class JournalReport:
    path: str
    sha256: str | None
    status: Status
    findings: tuple[Finding, ...]
    waived: tuple[Finding, ...]
    waivers: tuple[Note, ...]
    skipped: tuple[Note, ...]
    requirements: tuple[Requirement, ...]
    voice: Voice = ENGLISH
    is_readable: bool = False
    title: str | None = None
    authors: tuple[str, ...] = ()
    event: Definition = Definition()
    rule: Definition = Definition()
    limitations: tuple[str, ...] = ()
    data: InputFile | None = None
    coverage: CoverageResult = CoverageResult()
    gaps: tuple[GapResult, ...] = ()
    declares_gaps: bool = False
    groups: tuple[GroupResult, ...] = ()  # "all" first.
    other_rules: tuple[RuleResult, ...] = ()
    raters: tuple[RaterResult, ...] = ()
    writeups: tuple[InputFile, ...] = ()
    quotes: tuple[QuoteResult, ...] = ()
    unread: tuple[UnreadResult, ...] = ()
    unread_percentages: int = 0
    passages: tuple[PassageResult, ...] = ()
    revisions: tuple[RevisionResult, ...] = ()
    seal: SealResult | None = None
    reproduction: Reproduction = NOT_REPRODUCED

    @property
    def inputs(self) -> list[InputFile]:
        files = (
            InputFile(self.path, self.sha256),
            self.data,
            self.coverage.calendar,
            *self.writeups,
        )
        return [file for file in files if file]

    @property
    def tables(self) -> list[GroupResult]:
        """Those that have counts: the first rule's, then each other rule's."""
        groups = (*self.groups, *(group for rule in self.other_rules for group in rule.groups))
        return [group for group in groups if group.table]

    def in_language(self, language: str) -> JournalReport:
        voice = Voice(language, self.voice.wording)
        findings = tuple(replace(finding, voice=voice) for finding in self.findings)
        waived = tuple(replace(finding, voice=voice) for finding in self.waived)
        return replace(self, voice=voice, findings=findings, waived=waived)


@dataclass(frozen=True)
class Run:
    """The journals of one run, as the formats see them."""

    journals: tuple[JournalReport, ...]
    strict: bool = False
    folder: str = ""  # The working folder, from the root of its repository.

    @property
    def voice(self) -> Voice:
        """The journals of a run share a language, but each has its own wording."""
        voices = {journal.voice for journal in self.journals} or {ENGLISH}
        return voices.pop() if len(voices) == 1 else Voice(voices.pop().language)

    def in_repository(self, path: str) -> str:
        """As CI services want a path."""
        return posixpath.normpath(posixpath.join(self.folder, path))

    @property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(finding for journal in self.journals for finding in journal.findings)

    @property
    def ok(self) -> bool:
        """True when the command would exit with 0."""
        return not any(self.strict or f.severity is Severity.ERROR for f in self.findings)
