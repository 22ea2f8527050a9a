"""Figures in tables that have the names of metrics along either side."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from journal_check.writeups.grammar.kinds import Kind
from journal_check.writeups.grammar.names import simplified
from journal_check.writeups.grammar.parts import ANY_WORD, FIGURE, NAME, WHERE
from journal_check.writeups.grammar.phrases import Shape, anything_but, either, maybe, up_to
from journal_check.writeups.grammar.readings import NamedFigure, named_figure
from journal_check.writeups.grammar.sentences import cites, may_quote
from journal_check.writeups.grammar.tokens import Token, Tokens, tokens_of
from journal_check.writeups.readers.document import Block, Fragment, Tabular

_VALUE = Shape(
    FIGURE,
    maybe((Kind.OPEN, up_to(12, anything_but(Kind.METRIC, Kind.CELL)), Kind.CLOSE)),
    maybe(Kind.SIGN, ANY_WORD),
)
_AROUND_A_NAME = either(
    ANY_WORD,
    WHERE,
    Kind.OF,
    Kind.CLASSES,
    Kind.CASES,
    Kind.OPEN,
    Kind.CLOSE,
    Kind.COMMA,
    Kind.EQUALS,
    Kind.STOP,
    Kind.SIGN,
)
_NAME = Shape(
    up_to(6, _AROUND_A_NAME, Kind.WARNINGS),
    NAME,
    up_to(8, _AROUND_A_NAME, Kind.PEOPLE, Kind.PERCENT, Kind.INTERVAL),
)
_BY_CLASS = re.compile(r"(?i)\W*(support|class|класс)\W*")
_GAP = r"[ \t]*+\|[ \t]*+|\t[ \t]*+|  ++"


class Entry(NamedTuple):
    cell: Fragment
    tie: NamedFigure | None  # None for a cell that is to be read as a sentence.
    headings: tuple[str, ...] = ()  # Of its row and its column.
    is_unchecked: bool = False


class _Heading(NamedTuple):
    name: Token | None = None  # The nearest metric.
    is_other: bool = False  # It heads thresholds, differences or the like.
    is_percent: bool = False
    is_foreign: bool = False
    texts: tuple[str, ...] = ()

    def under(self, text: str, tokens: Tokens) -> "_Heading":
        names = (token for token in tokens.items if token.kind in (Kind.METRIC, Kind.CELL))
        name = next(names) if _NAME.is_all_of(tokens) else None
        is_other = not name and (
            tokens.has(Kind.METRIC, Kind.CELL, Kind.OTHER_MEASURE, Kind.DIFFERENCE)
            or tokens.kinds in (Kind.INTERVAL, Kind.RANGE)
            or text.strip("\u200b ").lower() == "n"
        )
        is_foreign = tokens.has(Kind.AVERAGED, Kind.CLASSES) or cites(text, 0, len(text), tokens)
        return _Heading(
            name=name or (None if is_other else self.name),
            is_other=is_other or (self.is_other and not name),
            is_percent=tokens.has(Kind.PERCENT) or (self.is_percent and not name),
            is_foreign=is_foreign or self.is_foreign,
            texts=(*self.texts[-3:], text),
        )


def entries_of(table: Tabular) -> Iterator[Entry]:
    columns: dict[int, _Heading] = {}
    is_by_class = False
    for number, row in enumerate(table.rows):
        cells = [(cell, simplified(tokens_of(cell.text, 0, len(cell.text)))) for cell in row]
        is_value = [_VALUE.is_all_of(tokens) for _, tokens in cells]
        # Years may head the columns. One text alone in a row heads the rows below it.
        is_first = not number and not any(tokens.kinds == Kind.NUMBER for _, tokens in cells)
        is_header = is_first or (
            not any(is_value) and (not columns or any(tokens.items for _, tokens in cells[1:]))
        )
        is_by_class |= is_header and any(_BY_CLASS.fullmatch(cell.text) for cell in row)
        side = _Heading()
        for place, (cell, tokens) in enumerate(cells):
            top = columns.get(place, _Heading())
            entry = (
                _entry(cell, tokens.items[0], top, side, is_by_class) if is_value[place] else None
            )
            yield entry or Entry(cell, None)
            if entry or (top.name and not is_header) or not re.search(r"\w", cell.text):
                continue
            if not (is_value[place] and side.texts):
                side = side.under(cell.text, tokens)
            if is_header and not (top.name and tokens.has(Kind.NUMBER, Kind.OTHER_NUMBER)):
                columns[place] = top.under(cell.text, tokens)


def _entry(
    cell: Fragment, number: Token, top: _Heading, side: _Heading, is_by_class: bool
) -> Entry | None:
    own, across = (top, side) if top.name else (side, top)
    if not own.name or across.name or (across is top and top.is_other):
        return None
    # In a table, 87.2 under a share needs no sign.
    as_percent = own.is_percent or (across is top and top.is_percent) or number.size > 1
    if not (tie := named_figure(own.name, number, as_percent)):
        return None
    is_of_a_class = is_by_class and own is top and tie.metrics != ("accuracy",)
    is_unchecked = is_of_a_class or top.is_foreign or side.is_foreign
    return Entry(cell, tie, (*side.texts, *top.texts), is_unchecked)


def with_aligned_tables(blocks: Iterable[Block]) -> Iterator[Block]:
    """Lines in columns become a table, as scikit-learn prints one, even across blank lines."""
    rows: list[list[Fragment]] = []
    for block in blocks:
        if not isinstance(block, Fragment) or not (
            rows or re.search(r"\S(?:  |\t| ?\|)", block.text)
        ):
            yield from [Tabular(rows)] * bool(rows)
            rows = []
            yield block
            continue
        start = 0
        for line in block.split(r"\r\n?|\n"):
            cells, at = [own for own in line.split(_GAP) if own.text.strip()], line.origins[0]
            if not rows and _is_header(cells):
                yield block.part(start, at)
                rows = [[Fragment(""), *cells]]
            elif rows and len(cells) > 1:
                missing = len(rows[0]) - len(cells)
                is_whole = missing == 0 or (missing == 1 and cells[0].text.strip()[0].isdigit())
                # The line of accuracy is short, and reads as a sentence.
                rows.append([Fragment("")] * missing + cells if is_whole else [line])
            elif rows and re.search(r"\w", line.text):
                yield Tabular(rows)
                rows, start = [], at
        if not rows:
            yield block.part(start, len(block.text))
    yield from [Tabular(rows)] * bool(rows)


def _is_header(cells: list[Fragment]) -> bool:
    if (
        not 2 <= len(cells) <= 30
        or any(len(own.text) > 40 for own in cells)
        or sum(may_quote(own.text) for own in cells) < 2
    ):
        return False
    headings = [simplified(tokens_of(cell.text, 0, len(cell.text))) for cell in cells]
    has_numbers = any(tokens.has(Kind.NUMBER, Kind.COUNT, Kind.FRACTION) for tokens in headings)
    return sum(map(_NAME.is_all_of, headings)) > 1 and not has_numbers
