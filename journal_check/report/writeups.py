"""The write-ups as a report has them: each quote, each unread number, and their passages."""

import hashlib
import re
from collections.abc import Iterator
from functools import cache

from journal_check.base.paths import shown
from journal_check.base.text import clipped
from journal_check.checks.quotes import truth_of, why_that_table
from journal_check.report.model import (
    FigureMark,
    InputFile,
    PassageResult,
    QuoteResult,
    UnreadResult,
)
from journal_check.stats.figures import Figure
from journal_check.study import Study
from journal_check.writeups.judging.model import Judged, Writeup

_PERCENT_SIGN = re.compile(r"[\s\u200b]{0,3}%")


def writeup_files(study: Study) -> Iterator[InputFile]:
    for writeup in study.writeups:
        for manuscript in writeup.document.manuscripts if writeup.file else ():
            yield InputFile(shown(manuscript.path), hashlib.sha256(manuscript.content).hexdigest())


class Places:
    """Each file's name is worked out once."""

    def __init__(self, study: Study) -> None:
        self.study, self.name_of = study, cache(shown)

    def of(self, writeup: Writeup, place: int) -> tuple[str, int]:
        journal, line = self.study.journal, writeup.line_of(place)
        number = line.number if writeup.file else journal.tree.line_of(("title",))
        return self.name_of(line.file or journal.path), number


def quote_result(judged: Judged, places: Places) -> QuoteResult:
    quote, is_outside = judged.quote, judged.writeup.is_outside
    file, line = places.of(judged.writeup, quote.place)
    fitting = judged.fits[0].candidate.group if judged.fits else None
    about = judged.tried[0].candidate.group if judged.tried else None
    return QuoteResult(
        file=file,
        line=line,
        text=None if is_outside else clipped(quote.text, 300),
        metric=judged.metric,
        figure=Figure("", None) if is_outside else quote.value.figure,
        relation=quote.number.relation,
        state=judged.state,
        group=fitting.name if fitting else None,
        rule=fitting.rule if fitting else None,
        why=judged.why,
        about=(about.rule, about.name) if about else None,
        tied_by=why_that_table(judged) if about else None,
        truth=truth_of(judged.tried[0]) if judged.is_accused else None,
    )


def unread_results(study: Study, places: Places) -> Iterator[UnreadResult]:
    for unread in study.unread:
        text = None if unread.writeup.is_outside else clipped(unread.text, 300)
        yield UnreadResult(*places.of(unread.writeup, unread.place), text)


def _span(judged: Judged) -> tuple[int, int]:
    """With its percent sign. Of "out of 40, 27", only the part."""
    numerals = judged.quote.value.numerals
    start, end = numerals[0].shown[0], max(numeral.shown[1] for numeral in numerals)
    sign = _PERCENT_SIGN.match(judged.statement.text, end)
    return start, sign.end() if sign else end


def passage_results(
    study: Study, places: Places, quotes: tuple[QuoteResult, ...]
) -> Iterator[PassageResult]:
    """Each sentence or row that has a quote or an unread number; of a file outside, none."""
    marks: dict[int, list[FigureMark]] = {}
    for judged, result in zip(study.quotes, quotes, strict=True):
        marks.setdefault(id(judged.statement), []).append(FigureMark(*_span(judged), result))
    for writeup in (each for each in study.writeups if each.file and not each.is_outside):
        for statement in (each for read in writeup.passages for each in read.statements):
            found = [
                *marks.get(id(statement), ()),
                *(FigureMark(*number.shown, None) for number in statement.unread),
            ]
            if found:
                place = (
                    statement.quotes[0].place if statement.quotes else statement.unread[0].typed[0]
                )
                ordered = tuple(sorted(found, key=lambda mark: mark.start))
                yield PassageResult(*places.of(writeup, place), statement.text, ordered)
