"""A 2x2 table of counts: with labelled sides, or bare."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from journal_check.writeups.grammar.cells import Square
from journal_check.writeups.grammar.cues import Cue, listed_cues
from journal_check.writeups.grammar.kinds import CueKind, Kind
from journal_check.writeups.grammar.lexicon import cue_words
from journal_check.writeups.grammar.sentences import sentence_of
from journal_check.writeups.grammar.tokens import Digits, Token

Arrangement = tuple[str, ...]  # The cell that each of the four numbers is, row by row.

_ARRAY = re.compile(
    r"\[\s*\[\s*(\d{1,15})\.?[,\s]+(\d{1,15})\.?\s*\],?\s*\[\s*(\d{1,15})\.?[,\s]+(\d{1,15})\.?\s*\]\s*\]"
)
_CELL_OF = {(True, True): "tp", (True, False): "fn", (False, True): "fp", (False, False): "tn"}
_LONGEST_LABEL = 200


class Matrix(NamedTuple):
    counts: list[tuple[Square, Token]]
    arrangements: tuple[Arrangement, ...]  # Those that its labels allow.
    is_labelled: (
        bool  # Else it is a confusion matrix only if it is called one, or sums to the total.
    )
    labels: tuple[str, ...] = ()


class _MatrixSide(NamedTuple):
    role: CueKind | None  # Whether it is of predictions, or of what happened.
    is_first_yes: bool | None


@lru_cache(2**12)
def sides_of(text: str) -> list[Cue]:
    return list(listed_cues(sentence_of(text[:_LONGEST_LABEL]).words, cue_words("sides")))


def _arrangements(rows: _MatrixSide, columns: _MatrixSide) -> tuple[Arrangement, ...]:
    def possible(known: bool | None) -> tuple[bool, ...]:
        return (False, True) if known is None else (known,)

    rows_are_truth = None
    if rows.role != columns.role:
        rows_are_truth = rows.role is CueKind.ACTUAL or columns.role is CueKind.PREDICTED
    arrangements = []
    for is_truth, top, left in product(
        reversed(possible(rows_are_truth)),
        possible(rows.is_first_yes),
        possible(columns.is_first_yes),
    ):
        answers = product((top, not top), (left, not left))
        arrangements.append(tuple(_CELL_OF[(a, b) if is_truth else (b, a)] for a, b in answers))
    return tuple(arrangements)


ANY_ARRANGEMENT = _arrangements(_MatrixSide(None, None), _MatrixSide(None, None))


def arrays_in(text: str) -> Iterator[Matrix]:
    """As numpy prints one. Each count is at the square (0, 0), which is the text itself."""
    for found in _ARRAY.finditer(text):
        digits = (Digits(found[number], *found.span(number)) for number in range(1, 5))
        counts = [((0, 0), Token(Kind.COUNT, d.start, d.end, digits=(d,))) for d in digits]
        yield Matrix(counts, ANY_ARRANGEMENT, is_labelled=False)


def _count_in(text: str) -> Token | None:
    """As in "90", "90 (0.9%)" and "90 (TP)"."""
    tokens = sentence_of(text[:_LONGEST_LABEL]).tokens
    is_count = tokens.kind_at(0) is Kind.COUNT and tokens.kind_at(1) in (None, Kind.OPEN)
    return tokens.items[0] if is_count else None


def _is_total(label: str) -> bool:
    return any(cue.kind is CueKind.TOTAL for cue in sides_of(label))


def matrix_in(rows: Sequence[Sequence[str]]) -> Matrix | None:
    filled = [(number, row) for number, row in enumerate(rows) if "".join(row).strip()]
    if not 2 <= len(filled) <= 8 or max(len(row) for _, row in filled) > 6:
        return None
    filled = [
        (number, row)
        for number, row in filled
        if not _is_total(" ".join(row[:2])) or not _count_in(row[-1])
    ]
    header, body = [row for _, row in filled[:-2]], filled[-2:]
    if len(body) < 2 or len(body[0][1]) != len(body[1][1]):
        return None

    def above(column: int) -> list[str]:
        return [row[column] for row in header if column < len(row) and row[column].strip()]

    places = [
        column for column in range(len(body[0][1])) if not _is_total(" ".join(above(column)[-1:]))
    ]
    columns, stubs = places[-2:], places[:-2]
    squares = [
        ((number, column), _count_in(row[column])) for number, row in body for column in columns
    ]
    counts = [(square, count) for square, count in squares if count]
    tops = [" ".join(above(column)) for column in columns]
    lefts = [" ".join(row[column] for column in stubs) for _, row in body]
    has_more_rows = sum(any(map(_count_in, row[1:])) for row in header) > 1
    has_more_columns = (
        any(re.search(r"\d\d|\d[.,]", label) and _count_in(label) for label in lefts)
        or len(stubs) > 2
    )
    if len(counts) != 4 or has_more_rows or has_more_columns:
        return None
    corner = [text for column in stubs for text in above(column)]
    return _labelled(counts, lefts, tops, corner)


def _labelled(
    counts: list[tuple[Square, Token]], lefts: list[str], tops: list[str], corner: list[str]
) -> Matrix | None:
    if any(sentence_of(label).tokens.has(Kind.METRIC) for label in (*lefts, *tops)):
        return None
    roles = [role for text in corner for role in _roles(text)]
    if len(corner) > 1:  # pandas names the columns first, and the rows on a line below.
        roles.reverse()
    rows = _MatrixSide(_shared_role(lefts, roles[:1]), _is_first_yes(lefts))
    columns = _MatrixSide(_shared_role(tops, roles[1:2]), _is_first_yes(tops))
    knows_answers = None not in (rows.is_first_yes, columns.is_first_yes)
    has_predictions = CueKind.PREDICTED in (rows.role, columns.role)
    is_labelled = has_predictions and (knows_answers or CueKind.ACTUAL in (rows.role, columns.role))
    arrangements = _arrangements(rows, columns)
    if is_labelled:
        return Matrix(counts, arrangements, True, tuple(corner))
    # Unless both sides have the same classes, it is some other cross-table.
    classes = [{label.strip().casefold() for label in side} for side in (lefts, tops)]
    if classes[0] == classes[1] or {""} in classes or knows_answers:
        return Matrix(counts, ANY_ARRANGEMENT, False, tuple(corner))
    return None


def _roles(text: str) -> list[CueKind]:
    kinds = (cue.kind for cue in sides_of(text))
    return list(
        dict.fromkeys(kind for kind in kinds if kind in (CueKind.PREDICTED, CueKind.ACTUAL))
    )


def _shared_role(labels: list[str], from_corner: list[CueKind]) -> CueKind | None:
    """The first word decides, as in "predicted disease"."""
    return next(iter([*_roles(labels[0])[:1], *_roles(labels[1])[:1], *from_corner]), None)


def _is_first_yes(labels: list[str]) -> bool | None:
    first, second = (_answer(label) for label in labels)
    if first == second:
        return None
    return first if first is not None else not second


def _answer(label: str) -> bool | None:
    kinds = {cue.kind for cue in sides_of(label)}
    if CueKind.NO in kinds or label.rstrip(" )").endswith(("-", "−", "–")):
        return False
    return True if CueKind.YES in kinds or label.rstrip(" )").endswith("+") else None
