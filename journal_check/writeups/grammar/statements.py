"""Each sentence and each row of a passage, with its quotes and the numbers that were not read."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from journal_check.writeups.grammar.cells import CellFigure, Setting, Square
from journal_check.writeups.grammar.kinds import CueKind, Kind
from journal_check.writeups.grammar.matrices import Matrix, arrays_in, matrix_in
from journal_check.writeups.grammar.numbers import LEVELS
from journal_check.writeups.grammar.quotes import Numeral, Quote, Site, quotes_of, with_interval
from journal_check.writeups.grammar.readings import NamedFigure
from journal_check.writeups.grammar.sentences import (
    Sentence,
    may_quote,
    sentence_of,
    sentence_spans,
)
from journal_check.writeups.grammar.tables import TableReader
from journal_check.writeups.readers.document import Paragraph, Tabular
from journal_check.writeups.readers.fragment import Fragment
from journal_check.writeups.readers.marks import tidy

_BETWEEN_CELLS = " | "
_PERCENTAGE = re.compile(
    r"""
    (?=[h\d]) (?:  # So that most places cost one test.
      https?://\S+
    | (?<![\d.,·]) (?P<number> \d[\d.,·]{0,20} )
      [\s\u200b]{0,3} (?: % | per\ ?cent\b | процент(?!н) )
    )
    """,
    re.VERBOSE,
)


class Statement(NamedTuple):
    """A sentence, or a row of a table."""

    text: str
    quotes: Sequence[Quote] = ()
    unread: Sequence[Numeral] = ()  # Every percentage; beside a quote, every other number too.

    def is_percentage(self, numeral: Numeral) -> bool:
        return _PERCENTAGE.match(self.text, numeral.shown[0]) is not None or "%" in numeral.text


def statements_of(block: Paragraph | Tabular) -> Iterator[Statement]:
    statements = _rows(block) if isinstance(block, Tabular) else _sentences(block.text)
    for statement in statements:
        if block.is_printed:
            quotes = [quote._replace(is_printed=True) for quote in statement.quotes]
            statement = statement._replace(quotes=quotes)
        yield statement


def _sentences(paragraph: Fragment) -> Iterator[Statement]:
    previous, is_telling = "", "[[" in paragraph.text or may_quote(paragraph.text)
    for start, end in sentence_spans(paragraph.text):
        site = Site(paragraph.part(start, end))
        text = site.fragment.text
        quotes = _in_prose(sentence_of(text, previous), site) if is_telling else []
        for matrix in arrays_in(text) if "[" in text else ():
            quotes += (quote for _, quote in _in_matrix(matrix, {(0, 0): site}))
        yield Statement(text, quotes, list(_unread(site, quotes, may_suppose=is_telling)))
        previous = text


def _in_prose(sentence: Sentence, site: Site) -> list[Quote]:
    return [
        quote
        for named in sentence.figures
        for quote in quotes_of(named, sentence, site, tidy(sentence.text[named.start : named.end]))
    ]


def _in_matrix(matrix: Matrix, sites: dict[Square, Site]) -> Iterator[tuple[int, Quote]]:
    """Each with its row."""
    for cell, (square, count) in zip(matrix.arrangements[0], matrix.counts, strict=True):
        site, named = sites[square], NamedFigure((cell,), count, count)
        for quote in quotes_of(named, sentence_of(""), site, count.digits[0].text):
            yield square[0], quote._replace(matrix=matrix, setting=Setting(matrix.labels))


def _rows(table: Tabular) -> Iterator[Statement]:
    texts = [[cell.text for cell in row] for row in table.rows]
    sites: dict[Square, Site] = {}
    for number, row in enumerate(table.rows):
        offsets = accumulate((len(cell.text) + len(_BETWEEN_CELLS) for cell in row), initial=0)
        sites |= {
            (number, column): Site(*pair)
            for column, pair in enumerate(zip(row, offsets, strict=False))
        }
    quotes: list[list[Quote]] = [[] for _ in texts]
    figures = TableReader(texts).read()
    read = set(figures)
    for figure in figures.values():
        quotes[figure.square[0]] += _in_cell(figure, sites)
    if not figures and (matrix := matrix_in(texts)):
        read = {square for square, _ in matrix.counts}
        for number, quote in _in_matrix(matrix, sites):
            quotes[number].append(quote)
    for number, row in enumerate(table.rows):
        # A cell that spans several columns is read once.
        first = {id(cell): column for column, cell in reversed(list(enumerate(row)))}
        cells = [sites[number, column] for column in sorted(first.values())]
        for column in first.values():
            if (number, column) not in read:
                quotes[number] += _in_text_cell(
                    sites[number, column], texts[number][:1] if column else []
                )
        found = sorted(quotes[number], key=lambda quote: quote.value.numerals[0].shown)
        above = quotes[number - 1] if number else []  # Their intervals may stand in this row.
        unread = [numeral for site in cells for numeral in _unread(site, found, above)]
        yield Statement(_BETWEEN_CELLS.join(texts[number]), found, unread)


def _in_cell(figure: CellFigure, sites: dict[Square, Site]) -> Iterator[Quote]:
    site = sites[figure.square]
    text = f"{tidy(figure.name)}: {tidy(site.fragment.text)}"
    for quote in quotes_of(figure.figure, sentence_of(""), site, text):
        ends = [(end, sites[square]) for square, end in figure.ends]
        ends = ends or [(end, site) for end in quote.number.ends or ()]
        if quote.number is figure.figure.number:
            level = figure.level if quote.number.level == "95" else quote.number.level
            quote = with_interval(quote, ends, level or "95")
        yield quote._replace(setting=figure.setting, is_printed=figure.setting.is_of_a_class)


def _in_text_cell(cell: Site, labels: list[str]) -> Iterator[Quote]:
    text = cell.fragment.text
    for start, end in sentence_spans(text) if may_quote(text) else ():
        site = Site(cell.fragment.part(start, end), cell.offset + start)
        for quote in _in_prose(sentence_of(text[start:end]), site):
            yield quote._replace(setting=Setting(tuple(labels)))


def _unread(
    site: Site, quotes: Sequence[Quote], above: Sequence[Quote] = (), may_suppose: bool = True
) -> Iterator[Numeral]:
    text = site.fragment.text
    spans = {found.start(): found.end() for found in _PERCENTAGE.finditer(text) if found["number"]}
    if quotes and len(text) <= 10_000:
        spans = {
            word.start(): word.end()
            for word in sentence_of(text).words
            if word["number"] or word["fraction"]
        } | spans
    if not spans:
        return
    figures = [
        figure for quote in (*quotes, *above) for figure in (quote.value, *(quote.ends or ()))
    ]
    read = {numeral.typed[0] for figure in figures for numeral in figure.numerals}
    for start, end in sorted(spans.items()):
        place = site.fragment.origin(start)
        is_read = place in read or site.fragment.origin(start + 1) in read  # After a dash.
        if is_read or _is_a_level(text, start):
            continue
        if (may_suppose or quotes) and _is_no_figure(sentence_of(text), start, bool(quotes)):
            continue
        shown, typed = (site.offset + start, site.offset + end), (place, place + end - start)
        yield Numeral(tidy(text[start:end]), shown, typed)


def _is_no_figure(sentence: Sentence, start: int, has_quotes: bool) -> bool:
    """A prevalence that is supposed, or the number of a citation."""
    spans = [(figure.number.start, figure.number.end) for figure in sentence.supposed]
    if has_quotes:
        citations = (cue for cue in sentence.cues if cue.kind is CueKind.CITATION)
        spans += [(cue.start, cue.end) for cue in citations if sentence.text[cue.start] in "[("]
    return any(first <= start < last for first, last in spans)


def _is_a_level(text: str, start: int) -> bool:
    """As the first number of "95% CI" is."""
    if not text.startswith(LEVELS, start):
        return False
    near = sentence_of(text[start : start + 40]).tokens
    before = sentence_of(text[max(start - 30, 0) : start]).tokens
    return near.kind_at(0) is Kind.INTERVAL or before.kinds.endswith(Kind.INTERVAL)
