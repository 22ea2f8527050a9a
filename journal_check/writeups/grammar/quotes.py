"""The quotes of a document: each a figure, the metric that it is tied to, and its place."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from journal_check.base.messages import say
from journal_check.base.problems import Invalid
from journal_check.stats.figures import Figure, read_figure
from journal_check.stats.table import CELLS
from journal_check.writeups.grammar.kinds import Kind
from journal_check.writeups.grammar.numbers import is_round
from journal_check.writeups.grammar.readings import NamedFigure
from journal_check.writeups.grammar.sentences import sentences_of
from journal_check.writeups.grammar.tables import entries_of, with_aligned_tables
from journal_check.writeups.grammar.tokens import Token
from journal_check.writeups.readers.document import Block, Fragment, Heading, Tabular, line_starts

MAX_QUOTES = 10_000

_PERCENTAGE = re.compile(r"[0-9]\s?%")


class Typed(NamedTuple):
    """A figure, and where its one or two numbers stand in the source."""

    figure: Figure
    spans: tuple[tuple[int, int], ...]
    counts: tuple[int, ...] = ()  # Of a fraction.


class Quote(NamedTuple):
    metrics: tuple[str, ...]  # All that its words can mean; or one of the four cells.
    value: Typed
    relation: str
    ends: tuple[Typed, Typed] | None
    level: Fraction
    is_in_words: bool
    is_k_in_n: bool
    is_unchecked: bool
    text: str
    sentence: str  # In a table, the row.
    paragraph: str
    headings: tuple[str, ...] | None  # In a table.
    line: int
    is_restatement: bool  # Of the quote before it, in another form.


class Quoted(NamedTuple):
    quotes: list[Quote]
    unread: int  # Other percentages.
    unmatched: list[str]  # The exceptions that are nowhere in the text.


class _Found(NamedTuple):
    passage: Fragment
    tie: NamedFigure
    is_unchecked: bool
    sentence: str
    paragraph: str
    headings: tuple[str, ...] | None = None


def read_quotes(
    source: str, blocks: list[Block], exceptions: Sequence[str] = (), only_whole: bool = False
) -> Quoted:
    """With `only_whole`, an exception cannot be used to find a text out piece by piece."""
    quotes: list[Quote] = []
    patterns = {own: _pattern(own) for own in exceptions}
    unmatched, unread, starts = dict.fromkeys(exceptions), 0, line_starts(source)
    for block in with_aligned_tables(blocks):
        own = block.title if isinstance(block, Heading) else block
        text = "\n".join(map(_row_text, own.rows)) if isinstance(own, Tabular) else own.text
        present = [pattern for pattern in patterns.values() if pattern.search(text)]
        figures = list(_in_table(own, text) if isinstance(own, Tabular) else _in_prose(own, text))
        if only_whole:
            wholes = {found.sentence.rstrip(".") for found in figures}
            present = [
                p for p in present if any(p.fullmatch(s) or p.fullmatch(s + ".") for s in wholes)
            ]
        unmatched = {name: None for name in unmatched if patterns[name] not in present}
        read = set()
        for found in figures:
            quotes += _quotes(found, present, starts)
            for number in (found.tie.number, *found.tie.number.restatements):
                signs = _PERCENTAGE.finditer(found.passage.text, number.start, number.end)
                read |= {found.passage.origin(sign.start()) for sign in signs}
            if len(quotes) > MAX_QUOTES:
                raise Invalid(say("{file} has over 10,000 quotes"), say("name one section of it"))
        unread += max(len(_PERCENTAGE.findall(text)) - len(read), 0)
    return Quoted(sorted(quotes, key=lambda own: own.value.spans[0]), unread, list(unmatched))


def _pattern(exception: str) -> re.Pattern[str]:
    """It may be copied from the page or from its source, and a line may break anywhere in it."""
    parts = re.findall(r"[^\W_]+|[^\w\s*`\\$~|{}]", exception) or [exception]
    body = r"[\s|_~\u200b]{0,40}".join(map(re.escape, parts))
    return re.compile(
        rf"(?<![0-9])(?<![0-9][.,]){body}(?![0-9]|(?<=[0-9])[.,][0-9])", re.IGNORECASE
    )


def _row_text(row: list[Fragment]) -> str:
    return " | ".join(filter(None, (_tidy(cell.text) for cell in row)))


def _tidy(text: str) -> str:
    return " ".join(text.replace("\u200b", "").split())


def _in_prose(passage: Fragment, paragraph: str) -> Iterator[_Found]:
    for sentence in sentences_of(passage.text):
        text = _tidy(passage.text[sentence.start : sentence.end]) if sentence.ties else ""
        for tie in sentence.ties:
            yield _Found(
                passage=passage,
                tie=tie,
                is_unchecked=tie.number.start in sentence.unchecked,
                sentence=text,
                paragraph=paragraph,
            )


def _in_table(grid: Tabular, paragraph: str) -> Iterator[_Found]:
    rows = {id(cell): text for row in grid.rows for text in [_row_text(row)] for cell in row}
    for cell, tie, headings, is_unchecked in entries_of(grid):
        if tie:
            yield _Found(
                passage=cell,
                tie=tie,
                is_unchecked=is_unchecked,
                sentence=rows[id(cell)],
                paragraph=paragraph,
                headings=headings,
            )
        else:
            yield from _in_prose(cell, paragraph)


def _quotes(found: _Found, exceptions: list[re.Pattern[str]], starts: list[int]) -> Iterator[Quote]:
    (metrics, first, name), passage = found.tie, found.passage
    edges = [edge for own in (first, name, *first.restatements) for edge in (own.start, own.end)]
    text = (
        found.sentence
        if found.headings is not None
        else _tidy(passage.text[min(edges) : max(edges)])
    )
    is_excepted = any(_is_covered(found, pattern) for pattern in exceptions)
    is_unchecked = found.is_unchecked or is_excepted or first.is_average or name.is_average
    for number in (first, *(() if metrics[0] in CELLS else first.restatements)):
        if value := _typed(number, passage, metrics[0] in CELLS):
            low, high = (_end(own, number, passage) for own in number.ends or (None, None))
            yield Quote(
                metrics=metrics,
                value=value,
                relation=number.relation,
                ends=(low, high) if low and high else None,
                level=Fraction(number.level.replace(",", ".")) / 100,
                is_in_words=number.is_in_words,
                is_k_in_n=number.is_k_in_n,
                is_unchecked=is_unchecked,
                text=text,
                sentence=found.sentence,
                paragraph=found.paragraph,
                headings=found.headings,
                line=bisect_right(starts, value.spans[0][0]),
                is_restatement=number is not first,
            )


def _is_covered(found: _Found, exception: re.Pattern[str]) -> bool:
    """An exception with a figure covers that figure; one with none covers its sentence or row."""
    if found.headings is not None or not re.search(
        r"%|[0-9]\[[^]]*\]\{0,40\}\\?[.,/]", exception.pattern
    ):
        return any(map(exception.search, (found.sentence, *(found.headings or ()))))
    place = found.tie.number.digits[0].start
    near = exception.finditer(found.passage.text, max(place - 2000, 0), place + 2000)
    return any(own.start() <= place < own.end() for own in near)


def _typed(number: Token, passage: Fragment, is_cell: bool = False) -> Typed | None:
    spans = tuple(
        (passage.origin(own.start), passage.origin(own.end - 1) + 1) for own in number.digits
    )
    text = (
        _tidy(passage.text[number.start : number.end])
        if number.is_in_words
        else number.digits[0].text
    )
    if is_cell:
        # "About 500" is as exact as its zeros allow.
        count = number.whole_number
        zeros = len(str(count)) - len(str(count).rstrip("0")) if number.is_about and count else 0
        return Typed(Figure(text, Fraction(count), Fraction(10**zeros // 2)), spans)
    if number.kind is Kind.FRACTION:
        k, n = (digits.as_count for digits in number.digits)
        reach = Fraction(1, 2 * n) if n and number.is_k_in_n and is_round(n) else Fraction(0)
        figure = n and Figure(f"{k}/{n}", Fraction(k, n), reach, is_loose=True)
        return Typed(figure, spans, (k, n)) if figure else None
    digits = number.digits[0].text
    digits = str(number.whole_number) if re.search(r"\s|,.*,", digits) else digits
    figure = read_figure(digits + "%" * number.is_percent)
    if number.is_about and re.fullmatch("[0-9]*[05]%", figure.text):
        figure = figure._replace(rounding=Fraction(25, 1000), is_loose=True)
    return Typed(figure, spans)


def _end(end: Token | None, number: Token, passage: Fragment) -> Typed | None:
    if end is None or number.ends is None:
        return None
    # The ends of "90% (82.6 to 94.5)" are percentages, and those of "90% (0.83 to 0.94)" are not.
    high, is_share = number.ends[1], number.is_percent or number.kind is Kind.FRACTION
    is_percent = high.is_percent or (
        is_share and (high.size > 1 or (number.is_percent and number.size <= 1))
    )
    return _typed(end._replace(kind=Kind.NUMBER, is_percent=is_percent), passage)
