"""What is known of a write-up once it is read, and of each quote once it is judged."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from journal_check.base.problems import FileLine

if TYPE_CHECKING:
    from journal_check.journal.files import NamedFile
    from journal_check.journal.model import Group, WriteupEntry
    from journal_check.stats.claims import Evidence, Verdict
    from journal_check.stats.figures import Figure
    from journal_check.writeups.grammar.quotes import Quote
    from journal_check.writeups.grammar.statements import Statement
    from journal_check.writeups.readers.files import Document
    from journal_check.writeups.readers.passages import Passage

MAIN_RULE, ALL_CASES = "", "all"


class QuoteState(StrEnum):
    HOLDS = "holds"
    FAILS = "fails"
    AMBIGUOUS = "ambiguous"
    NOT_CHECKED = "not-checked"


class Aside(StrEnum):
    """Why a figure is not checked."""

    OTHER_WORK = "other-work"
    AIM = "aim"
    ASSUMED = "assumed"
    EARLIER = "earlier"
    AVERAGE = "average"
    OTHER_SPLIT = "other-split"
    OTHER_THRESHOLD = "other-threshold"
    SUBGROUP = "subgroup"
    OTHER_MODEL = "other-model"
    OTHER_CLASS = "other-class"
    OTHER_QUANTITY = "other-quantity"
    COMPARED = "compared"
    WIN_RATE = "win-rate"
    EXCEPTED = "excepted"
    NO_TABLE = "no-table"


class NamedIn(StrEnum):
    """Where a quote's rule or group was named, from the nearest to the farthest."""

    SENTENCE = "sentence"
    ROW = "row"
    PARAGRAPH = "paragraph"
    LEAD_IN = "lead-in"
    CAPTION = "caption"
    HEADING = "heading"
    ABOUT = "about"
    DEFAULT = "default"


class Tie(NamedTuple):
    name: str  # Of a rule or a group, as the journal has it.
    source: NamedIn = NamedIn.DEFAULT
    words: str = ""  # That named it.


class Subject(NamedTuple):
    """What a quote is about, as far as the words tell."""

    rule: Tie = Tie(MAIN_RULE)
    group: Tie = Tie(ALL_CASES)
    prevalence: Figure | None = None  # That it supposes.
    aside: Aside | None = None
    doubt: Aside | None = None  # It is set aside for this, unless it holds.

    @property
    def is_named_here(self) -> bool:
        near = (NamedIn.SENTENCE, NamedIn.ROW)
        return self.rule.source in near or self.group.source in near


class ReadPassage(NamedTuple):
    passage: Passage
    statements: Sequence[Statement]


class Unread(NamedTuple):
    """A number that is no quote, or a file that is included and was not read."""

    writeup: Writeup
    place: int
    text: str
    counts: bool  # Whether it keeps the write-up from being verified, as a percentage does.


class Writeup(NamedTuple):
    file: NamedFile | None  # None for the title.
    entry: WriteupEntry | None
    document: Document
    passages: Sequence[ReadPassage]
    excepted: frozenset[str] = frozenset()  # The texts of statements.

    @property
    def is_outside(self) -> bool:
        """Then whoever reads a log may not be meant to see it."""
        return bool(self.file and self.file.is_external)

    def line_of(self, place: int) -> FileLine:
        return FileLine(self.document.line_at(place), self.document.manuscript_at(place).path)

    def unread(self) -> list[Unread]:
        found = [
            Unread(self, numeral.typed[0], numeral.text, statement.is_percentage(numeral))
            for read in self.passages
            for statement in read.statements
            for numeral in statement.unread
        ]
        found += [
            Unread(self, span[0], self.document.typed(*span), True)
            for span in self.document.left_out
        ]
        return sorted(found, key=lambda unread: unread.place)


class Candidate(NamedTuple):
    """A counted table."""

    group: Group
    evidence: Evidence


class Fit(NamedTuple):
    """One quote, read as one metric, against one table."""

    candidate: Candidate
    metric: str
    verdict: Verdict | None  # None for a count.
    holds: bool

    @property
    def true_count(self) -> int:
        count: int = getattr(self.candidate.evidence.table, self.metric)
        return count


class Judged(NamedTuple):
    writeup: Writeup
    statement: Statement
    quote: Quote
    subject: Subject
    state: QuoteState
    why: Aside | None = None
    tried: Sequence[Fit] = ()  # In the table that it is about.
    fits: Sequence[Fit] = ()  # There, if it holds; if it is ambiguous, elsewhere.

    @property
    def metric(self) -> str:
        fits = self.fits or self.tried
        return fits[0].metric if fits else self.quote.metrics[0].replace("win_rate", "precision")

    @property
    def is_accused(self) -> bool:
        return self.state in (QuoteState.FAILS, QuoteState.AMBIGUOUS)

    def set_aside(self, why: Aside) -> Judged:
        return self._replace(state=QuoteState.NOT_CHECKED, why=why, tried=(), fits=())
