"""Figures in tables that have the names of metrics along either side."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from journal_check.writeups.document import Block, Passage, Tabular
from journal_check.writeups.grammar.joining import joined_up
from journal_check.writeups.grammar.sentences import cites, may_quote
from journal_check.writeups.grammar.ties import Tie, tie_of
from journal_check.writeups.grammar.tokens import Token, kinds_of, size_of, tokens_of

_VALUE = re.compile(r"[NCQ](?:\([^MK]{0,12}\))?[*wx]?")
_NAME = re.compile(r"[wxpiozkHW(),=.*]{0,6}[MK][wxpiozkHh(),%=.*I]{0,8}")
_BY_CLASS = re.compile(r"(?i)\W*(support|class|класс)\W*")
_GAP = r"[ \t]*+\|[ \t]*+|\t[ \t]*+|  ++"


class Entry(NamedTuple):
    cell: Passage
    tie: Tie | None  # None for a cell that is to be read as a sentence.
    headings: tuple[str, ...] = ()  # Of its row and its column.
    is_unchecked: bool = False


class _Heading(NamedTuple):
    name: Token | None = None  # The nearest metric.
    is_other: bool = False  # It heads thresholds, differences or the like.
    is_percent: bool = False
    is_foreign: bool = False
    texts: tuple[str, ...] = ()

    def under(self, text: str, tokens: list[Token]) -> "_Heading":
        kinds = kinds_of(tokens)
        name = (
            next((own for own in tokens if own.kind in "MK"), None)
            if _NAME.fullmatch(kinds)
            else None
        )
        is_other = not name and (
            bool(re.search("[MKXd]|^I$|^r$", kinds)) or text.strip("\u200b ").lower() == "n"
        )
        is_foreign = bool(re.search("[mk]", kinds)) or cites(text, 0, len(text), tokens)
        return _Heading(
            name or (None if is_other else self.name),
            is_other or (self.is_other and not name),
            "%" in kinds or (self.is_percent and not name),
            is_foreign or self.is_foreign,
            (*self.texts[-3:], text),
        )


def entries_of(table: Tabular) -> Iterator[Entry]:
    columns: dict[int, _Heading] = {}
    is_by_class = False
    for number, row in enumerate(table.rows):
        cells = [(cell, joined_up(tokens_of(cell.text, 0, len(cell.text)))) for cell in row]
        is_value = [bool(_VALUE.fullmatch(kinds_of(tokens))) for _, tokens in cells]
        # Years may head the columns. One text alone in a row heads the rows below it.
        is_first = not number and not any(kinds_of(own) == "N" for _, own in cells)
        is_header = is_first or (
            not any(is_value) and (not columns or any(own for _, own in cells[1:]))
        )
        is_by_class |= is_header and any(_BY_CLASS.fullmatch(cell.text) for cell in row)
        side = _Heading()
        for place, (cell, tokens) in enumerate(cells):
            top = columns.get(place, _Heading())
            entry = _entry(cell, tokens[0], top, side, is_by_class) if is_value[place] else None
            yield entry or Entry(cell, None)
            if entry or (top.name and not is_header) or not re.search(r"\w", cell.text):
                continue
            if not (is_value[place] and side.texts):
                side = side.under(cell.text, tokens)
            if is_header and not (top.name and re.search("[NR]", kinds_of(tokens))):
                columns[place] = top.under(cell.text, tokens)


def _entry(
    cell: Passage, number: Token, top: _Heading, side: _Heading, is_by_class: bool
) -> Entry | None:
    own, across = (top, side) if top.name else (side, top)
    if not own.name or across.name or (across is top and top.is_other):
        return None
    # In a table, 87.2 under a share needs no sign.
    as_percent = own.is_percent or (across is top and top.is_percent) or size_of(number) > 1
    if not (tie := tie_of(own.name, number, as_percent)):
        return None
    is_of_a_class = is_by_class and own is top and tie.metrics != ("accuracy",)
    is_unchecked = is_of_a_class or top.is_foreign or side.is_foreign
    return Entry(cell, tie, (*side.texts, *top.texts), is_unchecked)


def with_aligned_tables(blocks: Iterable[Block]) -> Iterator[Block]:
    """Lines in columns become a table, as scikit-learn prints one, even across blank lines."""
    rows: list[list[Passage]] = []
    for block in blocks:
        if not isinstance(block, Passage) or not (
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
                rows = [[Passage(""), *cells]]
            elif rows and len(cells) > 1:
                missing = len(rows[0]) - len(cells)
                is_whole = missing == 0 or (missing == 1 and cells[0].text.strip()[0].isdigit())
                # The line of accuracy is short, and reads as a sentence.
                rows.append([Passage("")] * missing + cells if is_whole else [line])
            elif rows and re.search(r"\w", line.text):
                yield Tabular(rows)
                rows, start = [], at
        if not rows:
            yield block.part(start, len(block.text))
    yield from [Tabular(rows)] * bool(rows)


def _is_header(cells: list[Passage]) -> bool:
    if (
        not 2 <= len(cells) <= 30
        or any(len(own.text) > 40 for own in cells)
        or sum(may_quote(own.text) for own in cells) < 2
    ):
        return False
    kinds = [kinds_of(joined_up(tokens_of(own.text, 0, len(own.text)))) for own in cells]
    return sum(bool(_NAME.fullmatch(own)) for own in kinds) > 1 and not re.search(
        "[NCQ]", "".join(kinds)
    )
