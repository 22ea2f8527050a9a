"""Figures in tables that have the names of metrics along either side."""

import re
from collections.abc import Sequence

from journal_check.stats.metrics import Scale
from journal_check.writeups.grammar.cells import CellFigure, Setting, Square
from journal_check.writeups.grammar.headings import COUNTS, Head, Heads, head_of
from journal_check.writeups.grammar.kinds import CueKind, Kind
from journal_check.writeups.grammar.matrices import sides_of
from journal_check.writeups.grammar.parts import ANY_WORD, DIGITS, FIGURE, PAUSE
from journal_check.writeups.grammar.phrases import Shape, anything_but, either, maybe, named, up_to
from journal_check.writeups.grammar.readings import NamedFigure, named_figure, scale_of
from journal_check.writeups.grammar.sentences import LONGEST_SENTENCE, sentence_of
from journal_check.writeups.grammar.tokens import Digits, Token, Tokens, tokens_of

_VALUE = Shape(
    FIGURE,
    maybe((Kind.OPEN, up_to(12, anything_but(Kind.METRIC, Kind.CELL)), Kind.CLOSE)),
    up_to(2, Kind.SIGN, ANY_WORD),
)
_COUNT_AND_SHARE = Shape(Kind.COUNT, Kind.OPEN, named("share", Kind.NUMBER), Kind.CLOSE)
_TWO_ENDS = Shape(
    maybe(Kind.OPEN),
    named("low", DIGITS),
    either(Kind.DASH, Kind.TO, PAUSE),
    named("high", DIGITS),
    maybe(Kind.CLOSE),
)
_LABELS = (Heads.TEXT, Heads.THRESHOLD, Heads.OTHER)


def _is_value(text: str) -> bool:
    return len(text) < LONGEST_SENTENCE and _VALUE.is_all_of(sentence_of(text).tokens)


def _names_a_metric(text: str) -> bool:
    return head_of(text[:LONGEST_SENTENCE]).heads is Heads.METRIC


class _Headings:
    """The headings of one row or one column, the nearest last."""

    def __init__(self, texts: Sequence[str] = ()) -> None:
        self.texts = [text for text in dict.fromkeys(texts) if text.strip()]
        heads = [head_of(text) for text in self.texts]
        self.metric = next((head for head in reversed(heads) if head.name), None)
        self.head = next(
            (head for head in reversed(heads) if head.heads is not Heads.TEXT), Head(Heads.TEXT)
        )
        self.is_percent = any(head.is_percent for head in heads)
        self.name = next((text for text in reversed(self.texts) if head_of(text).name), "")
        self.entry = " | ".join(
            text for text, head in zip(self.texts, heads, strict=True) if head.heads is Heads.TEXT
        )


class TableReader:
    def __init__(self, rows: Sequence[Sequence[str]]) -> None:
        self.rows = [[text if len(text) < LONGEST_SENTENCE else "" for text in row] for row in rows]
        self.columns: dict[int, _Headings] = {}
        self.band: list[str] = []  # A heading that spans the table, above the rows that it heads.
        self.figures: dict[Square, CellFigure] = {}
        top_and_side = [
            *(text for row in self.rows[:3] for text in row),
            *(row[0] for row in self.rows if row),
        ]
        self.is_by_class = any(map(_names_classes, top_and_side))
        self.has_metrics = any(
            map(_names_a_metric, {*top_and_side, *(row[1] for row in self.rows if row[1:])})
        )

    def read(self) -> dict[Square, CellFigure]:
        is_in_header = True
        for number, row in enumerate(self.rows if self.has_metrics else ()):
            filled = {text for text in row if text.strip()}
            has_values = any(map(_is_value, row[1:] or row))
            if not filled:
                continue
            if not self.columns and not (has_values and any(map(_names_a_metric, row[:2]))):
                self._add_header(row, is_first=True)
            elif has_values or any(self._has_ends(text) for text in row):
                self._read_row(number, row)
                is_in_header = False
            elif len(filled) == 1 and row[0].strip() and not (is_in_header and len(row) == 1):
                self.band = [row[0]]
            elif is_in_header or any(map(_names_a_metric, row[1:])):
                self._add_header(row, is_first=not is_in_header)
                is_in_header = True
        return self.figures

    def _add_header(self, row: Sequence[str], is_first: bool) -> None:
        # Under "Threshold", the numbers that head the other columns are thresholds.
        corner = row[0] if head_of(row[0]).heads is Heads.THRESHOLD else ""
        for column, text in enumerate(row):
            above = [] if is_first or column not in self.columns else self.columns[column].texts
            text = f"{corner} {text}" if corner and _is_value(text) else text
            self.columns[column] = _Headings([*above[-3:], text])

    def _column(self, column: int) -> _Headings:
        return self.columns.get(column) or _Headings()

    def _side(self, row: Sequence[str]) -> tuple[_Headings, int]:
        """The cells that head the row, and the column in which the rest starts."""
        texts, start = list(self.band), 0
        for column, text in enumerate(row):
            heads = self._column(column).head.heads
            is_first_value = _is_value(text) and (column > 0 or heads not in _LABELS)
            if heads is Heads.THRESHOLD and _is_value(text):
                texts.append(f"{self._column(column).texts[-1]} {text}")
            elif (
                column == start and heads in _LABELS and (not is_first_value or self._leads(column))
            ):
                texts.append(text)
            else:
                continue
            start += column == start
        return _Headings(texts), start

    def _leads(self, column: int) -> bool:
        """Whether a number here heads its row, as the metrics head later columns."""
        return any(line.metric for place, line in self.columns.items() if place > column)

    def _read_row(self, number: int, row: Sequence[str]) -> None:
        side, start = self._side(row)
        last: Square | None = None
        for column, text in enumerate(row[start:], start):
            top, square = self._column(column), (number, column)
            if top.head.heads in (Heads.INTERVAL, Heads.LOW, Heads.HIGH):
                self._add_ends(last, square, top.head)
            elif side.head.heads is Heads.INTERVAL:
                self._add_ends((number - 1, column), square, side.head)
            elif _is_value(text) and (figure := self._figure(square, side, top)):
                self.figures[square] = figure
                last = square if top.head.heads is not Heads.FRACTION else last
            elif top.head.heads is not Heads.TEXT:
                last = None

    def _figure(self, square: Square, side: _Headings, top: _Headings) -> CellFigure | None:
        if (
            side.metric
            and top.head.heads is Heads.TOTAL
            and sentence_of(top.texts[-1]).has_cue(CueKind.ALL)
        ):
            top = _Headings(top.texts)
            top.head = Head(Heads.TEXT)  # Beside "Train" and "Test", "Total" is a group.
        along, across = (top, side) if top.head.heads is not Heads.TEXT else (side, top)
        tokens = sentence_of(self.rows[square[0]][square[1]]).tokens
        name, heads = along.head.name, along.head.heads
        if heads is Heads.FRACTION and tokens.items[0].kind is Kind.FRACTION:
            along = top if top.metric else side if side.metric else self._beside(square[1])
            name = along.metric and along.metric.name
        elif across.head.heads is not Heads.TEXT:
            # A classification report puts its accuracy under, or beside, another name.
            name = across.head.name if self.is_by_class and heads is Heads.METRIC else None
            is_repeated = (square[0], square[1] - 1) in self.figures if across is side else False
            if not name or name.names != ("accuracy",) or is_repeated:
                return None
            along, across = across, _Headings()
        figure = name and _named(name, tokens, side.is_percent or top.is_percent)
        if heads in COUNTS and not along.metric:
            figure = _counted(COUNTS[heads], tokens.items[0])
        if not figure:
            return None
        setting = Setting(
            labels=(*reversed(side.texts), *reversed(top.texts)),
            entry=" | ".join(filter(None, (side.entry, top.entry))),
            is_of_a_class=self.is_by_class
            and bool(across.entry)
            and figure.metrics != ("accuracy",),
            is_unsure=heads in COUNTS and along is side,
        )
        label = along.name or along.texts[-1]
        return CellFigure(
            square=square, figure=figure, setting=setting, name=label, level=along.head.level
        )

    def _beside(self, column: int) -> _Headings:
        """Columns of n/N stand all before their metrics, or all after them."""
        roles = [
            line.head.heads
            for line in self.columns.values()
            if line.head.heads is Heads.FRACTION
            or (line.metric and line.metric.name and line.metric.name.kind is Kind.METRIC)
        ]
        step = 1 if roles[0] is Heads.FRACTION else -1
        neighbours = (self._column(column + step), self._column(column + 2 * step))
        return next((line for line in neighbours if line.metric), _Headings())

    def _has_ends(self, text: str) -> bool:
        return _TWO_ENDS.is_all_of(tokens_of(text, sentence_of(text).words))

    def _add_ends(self, owner: Square | None, square: Square, head: Head) -> None:
        if owner not in self.figures:
            return
        text = self.rows[square[0]][square[1]]
        tokens, figure = tokens_of(text, sentence_of(text).words), self.figures[owner]
        ends: list[Token] = []
        if _TWO_ENDS.is_all_of(tokens) and (found := _TWO_ENDS.at(tokens, 0)):
            ends = [found["low"], found["high"]]
        elif _is_value(text):
            ends = tokens.items[:1]
        placed = (*figure.ends, *((square, end) for end in ends))
        self.figures[owner] = figure._replace(ends=placed, level=head.level)


def _names_classes(text: str) -> bool:
    is_class = [cue.kind for cue in sides_of(text)] == [CueKind.CLASS] and len(text.split()) == 1
    return is_class or head_of(text).heads is Heads.SUPPORT


def _counted(metrics: tuple[str, ...], number: Token) -> NamedFigure | None:
    """pandas writes a count as 100.0."""
    whole = re.fullmatch(r"(\d+)\.0+", number.digits[0].text)
    if whole and not number.is_percent:
        digits = Digits(whole[1], number.start, number.start + len(whole[1]))
        number = number._replace(kind=Kind.COUNT, digits=(digits,))
    return NamedFigure(metrics, number, number) if number.kind is Kind.COUNT else None


def _named(name: Token, cell: Tokens, is_percent: bool) -> NamedFigure | None:
    number = cell.items[0]
    if name.kind is Kind.METRIC and _COUNT_AND_SHARE.is_all_of(cell):
        number = cell.items[2]
    if number.digits[0].is_negative and scale_of(name) is not Scale.SIGNED:
        return None
    if name.kind is Kind.CELL and cell.has(Kind.OPEN):  # "27 (8.8)" under "TP, n (%)".
        name = name._replace(is_percent=False)
    # In a table, 87.2 under a share needs no sign.
    return named_figure(name, number, is_percent or number.size > 1)
