"""The state of each quote: it holds, it fails, it is ambiguous, or it is set aside."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import takewhile

from journal_check.base.matching import fold
from journal_check.journal.model import Journal
from journal_check.stats.figures import Figure, read_figure
from journal_check.stats.metrics import EPISODE_METRICS, METRICS, PREVALENCE_DEPENDENT
from journal_check.writeups.grammar.kinds import CueKind
from journal_check.writeups.grammar.quotes import Quote
from journal_check.writeups.grammar.readings import WIN_RATE
from journal_check.writeups.grammar.sentences import sentence_of
from journal_check.writeups.grammar.statements import Statement
from journal_check.writeups.judging.holding import Tables, fits_in, real_denominator
from journal_check.writeups.judging.matrices import arranged
from journal_check.writeups.judging.mentions import Names
from journal_check.writeups.judging.model import (
    Aside,
    Candidate,
    Fit,
    Judged,
    NamedIn,
    QuoteState,
    ReadPassage,
    Subject,
    Tie,
    Writeup,
)
from journal_check.writeups.judging.rivals import settled
from journal_check.writeups.judging.subjects import Subjects
from journal_check.writeups.readers.document import Paragraph

_CARET_CLASS = re.compile(r"'Positive' Class\W+(\w+)")
_CARET_PARTS = 8  # Of its output, between blank lines.


def judge_all(
    journal: Journal, writeups: Sequence[Writeup], candidates: Sequence[Candidate]
) -> Iterator[Judged]:
    names, tables = Names(journal), Tables(journal, candidates)
    for writeup in writeups:
        for place, read in enumerate(writeup.passages):
            if any(statement.quotes for statement in read.statements):
                default = _default(writeup)
                if _is_of_the_other_class(writeup.passages[place : place + _CARET_PARTS], journal):
                    default = default._replace(doubt=Aside.OTHER_CLASS)
                judge = _PassageJudge(writeup, read, tables)
                quotes = arranged(list(Subjects(names, default, read)), read.passage, tables)
                yield from settled([judge.judged(*quote) for quote in quotes], names, tables)


def _is_of_the_other_class(passages: Sequence[ReadPassage], journal: Journal) -> bool:
    """caret ends by naming its positive class, which by default is the first: often 0."""
    printed = takewhile(lambda read: read.passage.block.is_printed, passages)
    for statement in (statement for read in printed for statement in read.statements):
        if found := _CARET_CLASS.search(statement.text):
            return fold([found[1]])[0] in fold(journal.event.label.no)
    return False


def _default(writeup: Writeup) -> Subject:
    subject, entry = Subject(), writeup.entry
    if entry and entry.rule is not None:
        subject = subject._replace(rule=Tie(entry.rule, NamedIn.ABOUT))
    if entry and entry.group is not None:
        subject = subject._replace(group=Tie(entry.group, NamedIn.ABOUT))
    return subject


class _PassageJudge:
    def __init__(self, writeup: Writeup, read: ReadPassage, tables: Tables) -> None:
        self.writeup, self.read, self.tables = writeup, read, tables
        block = read.passage.block
        self.text = block.text.text if isinstance(block, Paragraph) else read.passage.caption

    def judged(self, statement: Statement, quote: Quote, subject: Subject) -> Judged:
        subject = self._with_row_prevalence(statement, quote, subject)
        judged = Judged(
            writeup=self.writeup,
            statement=statement,
            quote=quote,
            subject=subject,
            state=QuoteState.FAILS,
        )
        if statement.text in self.writeup.excepted:
            return judged.set_aside(Aside.EXCEPTED)
        if subject.aside:
            return judged.set_aside(subject.aside)
        candidate = self.tables.of(subject)
        tried = self._tried(quote, candidate, subject.prevalence) if candidate else []
        if fits := [fit for fit in tried if fit.holds]:
            return judged._replace(state=QuoteState.HOLDS, tried=tried, fits=fits)
        if candidate and not tried and subject.prevalence:
            return judged.set_aside(Aside.ASSUMED)
        if not candidate or not tried or self._lacks_episodes(quote, candidate):
            return judged.set_aside(Aside.NO_TABLE)
        return self._not_holding(judged._replace(tried=tried))

    def _not_holding(self, judged: Judged) -> Judged:
        quote, subject = judged.quote, judged.subject
        is_free = not (subject.is_named_here or subject.prevalence)
        is_free_end = (
            bool(quote.named.change)
            and not subject.prevalence
            and subject.group.source is not NamedIn.SENTENCE
        )
        elsewhere = (
            self.tables.holding(quote, self._is_bootstrap(quote)) if is_free or is_free_end else []
        )
        if is_free_end and elsewhere and (is_free or quote.named.change == "from"):
            return judged._replace(state=QuoteState.HOLDS, fits=elsewhere)
        if quote.named.change == "from" and subject.group.source is not NamedIn.SENTENCE:
            return judged.set_aside(Aside.EARLIER)
        if WIN_RATE in quote.metrics and not _is_the_recall(quote, judged.tried[0]):
            return judged.set_aside(Aside.WIN_RATE)
        if subject.doubt and not _has_the_real_denominator(quote, judged.tried[0]):
            return judged.set_aside(subject.doubt)
        if is_free and elsewhere:
            return judged._replace(state=QuoteState.AMBIGUOUS, fits=elsewhere)
        return judged

    def _tried(self, quote: Quote, candidate: Candidate, supposed: Figure | None) -> list[Fit]:
        prevalences = [supposed]
        if not supposed and PREVALENCE_DEPENDENT.intersection(quote.metrics):
            # A case-control sample has no prevalence of its own worth quoting a PPV at.
            prevalences += [
                declared
                for declared in candidate.group.prevalences
                if self.tables.journal.is_case_control or declared.value in _shares_in(self.text)
            ]
        is_bootstrap = self._is_bootstrap(quote)
        return [
            fit for each in prevalences for fit in fits_in(candidate, quote, each, is_bootstrap)
        ]

    def _is_bootstrap(self, quote: Quote) -> bool:
        labels = quote.setting.labels if quote.setting else ()
        texts = (self.text, *labels, *self.read.passage.lead_ins) if quote.ends else ()
        return any(map(_names_a_bootstrap, texts))

    def _lacks_episodes(self, quote: Quote, candidate: Candidate) -> bool:
        """With no rows, there are none to hold it against."""
        has_grid = self.tables.journal.coverage.every is not None
        return (
            has_grid
            and not candidate.evidence.episodes
            and not EPISODE_METRICS.keys().isdisjoint(quote.metrics)
        )

    def _with_row_prevalence(self, statement: Statement, quote: Quote, subject: Subject) -> Subject:
        """Rows that differ in nothing but their prevalence each suppose theirs."""
        if not quote.setting or quote.setting.entry or len(statement.quotes) < 2:
            return subject
        first = statement.quotes[0]
        if first.metrics != ("prevalence",) or first.value.numerals[0].shown[0] > 1:
            return subject
        if quote is first:
            return subject._replace(doubt=Aside.ASSUMED)
        candidate, figure = self.tables.of(subject), first.value.figure
        is_real = candidate and any(fit.holds for fit in fits_in(candidate, first, None, False))
        return (
            subject
            if is_real or not 0 < (figure.value or 0) < 1
            else subject._replace(prevalence=figure)
        )


def _is_the_recall(quote: Quote, fit: Fit) -> bool:
    recall = METRICS["recall"]
    return quote.value.figure.fits(recall.value(fit.candidate.evidence.table), recall.scale)


def _has_the_real_denominator(quote: Quote, fit: Fit) -> bool:
    """Then it is of this table, whatever else is in doubt. But many things have a prevalence."""
    terms = [
        each.digits[1].as_count
        for each in (quote.named.number, *quote.named.number.restatements)
        if each.digits[1:]
    ]
    return (
        fit.verdict is not None
        and fit.metric != "prevalence"
        and real_denominator(fit.verdict) in terms
    )


@lru_cache(64)
def _names_a_bootstrap(text: str) -> bool:
    words = set(re.findall(r"\w{3,}", text))
    return any(sentence_of(word).has_cue(CueKind.BOOTSTRAP) for word in words)


@lru_cache(16)
def _shares_in(paragraph: str) -> set[Fraction | None]:
    number = r"[0-9]{1,20}(?:[.,][0-9]{1,20})?"
    fraction = r"[0-9]{1,9}(?:/| in | из )[1-9][0-9]{0,9}"
    texts = re.findall(rf"(?<![0-9.,])(?:{number}\s?%|{fraction}|0[.,][0-9]{{1,20}})", paragraph)
    return {read_figure(re.sub(" in | из ", "/", text)).value for text in set(texts)}
