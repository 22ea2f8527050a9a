"""Finds tables that are drawn in plain text: with bars, with a rule of dashes, or with spaces."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from journal_check.writeups.readers.document import Tabular, WideCell, laid_out
from journal_check.writeups.readers.fragment import NOTHING, Fragment

_LINE = re.compile(r"(?P<margin>(?:[ ]*(?:>|#{1,2}>?(?= )))*)(?P<text>[^\r\n]*)(?:\r\n?|\n|\Z)")
_BAR = re.compile(r"(?<!\\)[|│┃║]")
_RULE = re.compile(r"[\s:+|\u2500-\u257f]*+[-=\u2500-\u257f]?[-=:+|\s\u2500-\u257f]*")
_STROKE = re.compile(r"[-=─━]+")
_VALUE = r"[-−+<>]?[.,]?\d[\d.,/]*+(?:e[-+]?\d+)?%?"
_VALUES_AT_THE_END = re.compile(rf"(?:(?<!\S){_VALUE}(?:[ \t]++|$)){{2,40}}$")
_CELL = re.compile(r"\S++(?: \S++)*+")
_IS_VALUE = re.compile(r"[\W_]*+\d[\W\d_e]*+")
_NO_ROW = re.compile(
    r"\s*(?:[-*+•]|\d+[.)]) \S|.*[:=]\s|.*\[\[|\s*\["
)  # A list, key: value, an array.
_LONGEST_LINE = 2000


class Island(NamedTuple):
    """A table, and the stretch of the text that it takes."""

    start: int
    end: int
    table: Tabular


class _Line(NamedTuple):
    start: int  # Of the whole line, with any margin.
    at: int  # Of its text.
    text: str

    @property
    def is_rule(self) -> bool:
        return bool(_RULE.fullmatch(self.text) and re.search(r"[-=─━═]", self.text))


Span = tuple[int, int]  # In a line's text.
_Taken = tuple[int, int, list[list[WideCell]]]  # The first line, the one after the last, the rows.


def text_tables(text: Fragment) -> Iterator[Island]:
    lines = [
        _Line(found.start(), found.start("text"), found["text"].rstrip())
        for found in _LINE.finditer(text.text)
    ]
    number = free = 0  # No line before `free` can be a header.
    while number < len(lines):
        line, found = lines[number], None
        if line.text and len(line.text) <= _LONGEST_LINE:
            if not line.is_rule:
                found = _spaced(text, lines, number, free)
            elif re.search(r"[+|\u2501-\u257f]", line.text):
                found = _barred(text, lines, number, free)
            else:
                found = _dashed(text, lines, number, free)
        if found is None:
            number += 1
            continue
        first, number, rows = found
        free, last = number, lines[number - 1]
        yield Island(lines[first].start, last.at + len(last.text), laid_out(rows))


def _cell(text: Fragment, line: _Line, span: Span) -> WideCell:
    return WideCell(text.part(line.at + span[0], line.at + min(span[1], len(line.text))))


def _merged(text: Fragment, lines: Sequence[list[WideCell]]) -> list[WideCell]:
    """A row that takes several lines."""
    return [
        WideCell(
            text.assembled((cell.text.origins[0], f"{cell.text.text} ") for cell in column),
            column[0].columns,
        )
        for column in zip(*lines, strict=False)
    ]


def _barred(text: Fragment, lines: list[_Line], rule: int, free: int) -> _Taken | None:
    """Markdown's pipe tables, Pandoc's grid tables, and the boxes that programs draw."""
    first, end = rule, rule + 1
    if rule > free and _BAR.search(lines[rule - 1].text):
        first -= 1
    while end < len(lines) and (_BAR.search(lines[end].text) or lines[end].is_rule):
        end += 1
    border = lines[rule].text if first == rule and "+" in lines[rule].text else ""
    has_tall_rows = bool(border) and any(
        line.is_rule and "=" in line.text for line in lines[first:end]
    )
    bands: list[list[list[WideCell]]] = [[]]
    for line in lines[first:end]:
        if line.is_rule:
            bands.append([])
        else:
            bands[-1].append(_between_bars(text, line, border))
    if has_tall_rows:
        rows = [_merged(text, band) for band in bands if band]
    else:
        rows = [row for band in bands for row in band]
    return (first, end, rows) if rows else None


def _between_bars(text: Fragment, line: _Line, border: str) -> list[WideCell]:
    bars = [found.start() for found in _BAR.finditer(line.text)]
    if line.text[: bars[0]].strip():
        bars.insert(0, -1)
    if bars[-1] < len(line.text) - 1:
        bars.append(len(line.text))
    cells = []
    for left, right in pairwise(bars):
        columns = border.count("+", left + 1, right + 1) if len(border) == len(line.text) else 1
        cells.append(_cell(text, line, (left + 1, right))._replace(columns=columns))
    return cells


def _dashed(text: Fragment, lines: list[_Line], rule: int, free: int) -> _Taken | None:
    """Pandoc's simple and multiline tables, whose rule has a stroke for each column."""
    strokes = [found.span() for found in _STROKE.finditer(lines[rule].text)]
    if len(strokes) < 2 or any(end - start < 2 for start, end in strokes):
        return None
    first = rule
    while first > max(free, rule - 6) and lines[first - 1].text:
        first -= 1
        if lines[first].is_rule:
            break
    is_multiline = first < rule and lines[first].is_rule
    if not is_multiline:
        first = max(first, rule - 1)

    def cut(line: _Line) -> list[WideCell]:
        # A cut never falls inside a word.
        cuts = [
            line.text.rfind(" ", 0, start) + 1 if start < len(line.text) else start
            for start, _ in strokes[1:]
        ]
        return [_cell(text, line, span) for span in pairwise([0, *cuts, len(line.text)])]

    bands = [[cut(line) for line in lines[first:rule] if not line.is_rule], []]
    end = rule + 1
    while end < len(lines) and (lines[end].text or (is_multiline and lines[end - 1].text)):
        line, end = lines[end], end + 1
        if line.is_rule and is_multiline:
            break
        if line.text and not line.is_rule:
            bands[-1].append(cut(line))
        if not (line.text and is_multiline):
            bands.append([])
    rows = [_merged(text, band) for band in bands if band]
    return (first, end, rows) if rows else None


def _spans(line: str) -> list[Span]:
    """Two spaces part cells, and so does one between the numbers at the end of a line."""
    numbers = _VALUES_AT_THE_END.search(line) if line[-1:].isdigit() or line[-1:] == "%" else None
    edge = numbers.start() if numbers else len(line)
    words = re.compile(r"\S+").finditer(line, edge)
    return [found.span() for found in (*_CELL.finditer(line, 0, edge), *words)]


def _row_spans(line: _Line) -> list[Span]:
    """Empty unless the line is a row with a value in it."""
    if len(line.text) > _LONGEST_LINE or not re.search(r"(?:  |\t|[\d%] )[-−+<>.]?\d", line.text):
        return []
    spans = _spans(line.text)
    has_value = any(_IS_VALUE.fullmatch(line.text, *span) for span in spans[1:])
    is_sentence = any(end - start > 60 for start, end in spans)
    return spans if has_value and not is_sentence and not _NO_ROW.match(line.text) else []


def _spaced(text: Fragment, lines: list[_Line], start: int, free: int) -> _Taken | None:
    """Columns of numbers as scikit-learn, pandas and R print them, even across a blank line."""
    if not _row_spans(lines[start]):
        return None
    body: list[tuple[_Line, list[tuple[int, int]]]] = []
    end = start
    for number in range(start, len(lines)):
        line = lines[number]
        # pandas prints the name of its index on a line of its own.
        is_index_name = number == start + 1 and re.fullmatch(r"[^\W\d]\w*", line.text.strip())
        spans = _row_spans(line)
        if spans and (number == end or len(spans) <= len(body[-1][1]) + 2):
            body.append((line, spans))
            end = number + 1
        elif is_index_name:
            body.append((line, _spans(line.text)))
        elif line.text or number > end:
            break
    body = [(line, spans) for line, spans in body if line.start < lines[end - 1].at + 1]
    columns = max((spans for _, spans in body), key=len)
    first, header = _header(text, lines, start, free, len(columns))
    if len(body) < 2 and (not header or len(columns) < 3):
        return None
    return first, end, [*header, *(_placed(text, line, spans, columns) for line, spans in body)]


def _header(
    text: Fragment, lines: list[_Line], start: int, free: int, width: int
) -> tuple[int, list[list[WideCell]]]:
    above = [
        number for number in range(start - 1, max(start - 4, free - 1), -1) if lines[number].text
    ]
    if not above:
        return start, []
    line = lines[above[0]]
    words = [found.span() for found in re.finditer(r"\S+", line.text)]
    is_one_word = len(words) == 1 and line.text.strip().isalpha()
    if is_one_word and above[0] == start - 1 and line.text.startswith(" "):  # caret's "Reference".
        return above[0], [
            [WideCell(NOTHING), _cell(text, line, words[0])._replace(columns=width - 1)]
        ]
    if is_one_word and above[1:]:  # The name of an index, under the header itself.
        line, above = lines[above[1]], above[1:]
        words = [found.span() for found in re.finditer(r"\S+", line.text)]
    for spans in (_spans(line.text), words):
        if 0 <= width - len(spans) <= 2 and len(spans) > 1 and not line.text.endswith((".", ":")):
            blanks = [WideCell(NOTHING)] * (width - len(spans))
            return above[0], [[*blanks, *(_cell(text, line, span) for span in spans)]]
    return start, []


def _placed(text: Fragment, line: _Line, spans: list[Span], columns: list[Span]) -> list[WideCell]:
    """A short row's values go under the columns that they stand under."""
    if len(spans) == len(columns):
        return [_cell(text, line, span) for span in spans]
    row = [WideCell(NOTHING)] * len(columns)
    for number, (start, end) in enumerate(spans):
        under = [
            place for place, (left, right) in enumerate(columns) if left < end and start < right
        ]
        if number == 0 and not _IS_VALUE.fullmatch(line.text, start, end):
            under = under[:1] or [0]
        if len(under) != 1 or row[under[0]].text is not NOTHING:
            return [_cell(text, line, (0, len(line.text)))]  # It is read as a sentence.
        row[under[0]] = _cell(text, line, (start, end))
    return row
