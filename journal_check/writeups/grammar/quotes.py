"""A quote: a figure, the metric that the text gives it, and where its digits are typed."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from journal_check.stats.figures import Figure, read_figure
from journal_check.stats.table import CELLS, MARGINS
from journal_check.writeups.grammar.cells import Setting
from journal_check.writeups.grammar.kinds import Kind
from journal_check.writeups.grammar.matrices import Matrix
from journal_check.writeups.grammar.numbers import is_round
from journal_check.writeups.grammar.readings import NamedFigure
from journal_check.writeups.grammar.sentences import Sentence
from journal_check.writeups.grammar.tokens import Token
from journal_check.writeups.readers.fragment import Fragment

_ROUGHLY = Fraction(25, 1000)


class Site(NamedTuple):
    """A sentence or a cell, and where it starts in the text of its statement."""

    fragment: Fragment
    offset: int = 0


class Numeral(NamedTuple):
    """One number of a figure."""

    text: str
    shown: tuple[int, int]  # In its statement.
    typed: tuple[int, int]  # In the source.


class Typed(NamedTuple):
    figure: Figure
    numerals: tuple[Numeral, ...]
    terms: tuple[int, ...] = ()  # Of a fraction.


class Quote(NamedTuple):
    metrics: tuple[str, ...]  # All that its words can mean; or a count, such as `tp` or `total`.
    value: Typed
    number: Token
    named: NamedFigure  # Its restatements share this.
    sentence: Sentence
    text: str  # The figure with its name.
    ends: tuple[Typed, Typed] | None = None
    level: Fraction = Fraction(95, 100)
    setting: Setting | None = None  # In a table.
    matrix: Matrix | None = None  # Then its metric depends on how the four counts are arranged.
    is_printed: bool = False  # By a program, which may round to 0.00 and 1.00.

    @property
    def place(self) -> int:
        return self.value.numerals[0].typed[0]

    @property
    def is_count(self) -> bool:
        return self.metrics[0] in (*CELLS, *MARGINS)


def quotes_of(named: NamedFigure, sentence: Sentence, site: Site, text: str) -> Iterator[Quote]:
    """The figure, and each other form that it is given in."""
    is_count = named.metrics[0] in (*CELLS, *MARGINS)
    for number in (named.number, *(() if is_count else named.number.restatements)):
        if value := typed(number, site, is_count):
            quote = Quote(
                metrics=named.metrics,
                value=value,
                number=number,
                named=named,
                sentence=sentence,
                text=text,
            )
            ends = [(end, site) for end in number.ends or ()]
            yield with_interval(quote, ends, number.level)


def with_interval(quote: Quote, ends: list[tuple[Token, Site]], level: str) -> Quote:
    if len(ends) != 2 or quote.is_count:
        return quote
    # The ends of "90% (82.6 to 94.5)" are percentages, and those of "90% (0.83 to 0.94)" are not.
    number, high = quote.number, ends[1][0]
    is_share = number.is_percent or number.kind is Kind.FRACTION
    is_percent = (
        high.is_percent or (is_share and high.size > 1) or (number.is_percent and number.size <= 1)
    )
    low_end, high_end = (
        typed(end._replace(kind=Kind.NUMBER, is_percent=is_percent), site) for end, site in ends
    )
    if not (low_end and high_end):
        return quote
    return quote._replace(ends=(low_end, high_end), level=Fraction(level.replace(",", ".")) / 100)


def typed(number: Token, site: Site, is_count: bool = False) -> Typed | None:
    numerals = tuple(
        Numeral(
            digits.text,
            (site.offset + digits.start, site.offset + digits.end),
            (site.fragment.origin(digits.start), site.fragment.origin(digits.end - 1) + 1),
        )
        for digits in number.digits
    )
    if is_count:
        return Typed(_count(number), numerals)
    if number.kind is not Kind.FRACTION:
        return Typed(figure_of(number), numerals)
    terms = tuple(digits.as_count for digits in number.digits)
    return Typed(figure_of(number), numerals, terms) if terms[1] else None


def _count(number: Token) -> Figure:
    """About 500 is as exact as its zeros allow."""
    count = number.whole_number
    zeros = len(str(count)) - len(str(count).rstrip("0")) if number.is_about and count else 0
    return Figure(number.digits[0].text, Fraction(count), Fraction(10**zeros // 2))


def figure_of(number: Token) -> Figure:
    if number.kind is Kind.FRACTION:
        top, bottom = (
            max(digits.as_count, least) for digits, least in zip(number.digits, (0, 1), strict=True)
        )
        reach = Fraction(1, 2 * bottom) if number.is_k_in_n and is_round(bottom) else Fraction(0)
        return Figure(f"{top}/{bottom}", Fraction(top, bottom), reach, is_loose=True)
    figure = read_figure(number.digits[0].plain + ("%" if number.is_percent else ""))
    if number.is_about and re.fullmatch("[0-9]*[05]%", figure.text):
        return figure._replace(rounding=_ROUGHLY, is_loose=True)
    return figure
