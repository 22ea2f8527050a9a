"""Reads cells as numbers. What a comma or a -999 means is for the whole column to say."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from journal_check.base.arrays import Mask, as_mask
from journal_check.cases.model import VALUE, Decoded, NumberKind, Occurrences
from journal_check.cases.words import Vocabulary
from journal_check.sources.values import as_text, first_texts, part_of, try_cast
from journal_check.stats.figures import MAY_GROUP_THOUSANDS
from journal_check.stats.table import OTHER, UNKNOWN

_POINT_MAY_GROUP = r"^\s*[-+−]?[1-9][0-9]{0,2}\.[0-9]{3}\s*$"
_NUMBER = r"^[-+]?(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|inf|infinity)$"
_SPACES = " \u00a0\u202f\u2009"


class NumberReader:
    def __init__(self, unknown: Sequence[str], decimal: str | None = None) -> None:
        self.vocabulary, self.decimal = Vocabulary(unknown), decimal
        numbers, _ = _parse(self.vocabulary.words, None)
        self.unknown_numbers = numbers[~np.isnan(numbers)]

    def __call__(self, column: pa.Array) -> Decoded:
        numbers, marks = self._numbers(column)
        readings = np.full(len(numbers), VALUE, np.int8)
        if (no_number := np.isnan(numbers)).any():
            _, places, rows = self.vocabulary.look_up(column.filter(no_number))
            readings[no_number] = np.where(places < 0, OTHER, UNKNOWN).take(rows)
        if len(self.unknown_numbers):
            readings[np.isin(numbers, in_precision(self.unknown_numbers, numbers))] = UNKNOWN
            numbers = np.where(readings == UNKNOWN, np.nan, numbers)
        is_value = readings == VALUE
        marks = {kind: mask & is_value for kind, mask in marks.items()}
        if_thousands = None
        if not self.decimal:
            pointed = marks.get(NumberKind.POINT, np.zeros(len(numbers), bool))
            if _has_decimal_point(column, pointed):
                marks[NumberKind.DECIMAL_POINT] = pointed
            else:
                marks[NumberKind.WHOLE] = is_value & ~pointed & (np.floor(numbers) == numbers)
                if pointed.any():
                    if_thousands = np.where(pointed, np.round(numbers * 1000), numbers)
        return Decoded(
            readings=readings,
            values=numbers,
            unreadable=first_texts(column, readings == OTHER),
            occurrences=occurrences_in(column, marks),
            if_thousands=if_thousands,
        )

    def _numbers(self, column: pa.Array) -> tuple[NDArray[Any], dict[NumberKind, Mask]]:
        if (typed := part_of(column, "number")) is None:
            return _parse(as_text(column), self.decimal)
        if pa.types.is_integer(typed.type):
            typed = typed.cast(pa.float64(), safe=False)
        numbers = np.asarray(typed.to_numpy(zero_copy_only=False))
        if not (pa.types.is_struct(column.type) and typed.null_count):
            return numbers, {}
        written, marks = _parse(pc.if_else(typed.is_null(), as_text(column), ""), self.decimal)
        return np.where(np.isnan(numbers), written, numbers), marks


def _has_decimal_point(column: pa.Array, pointed: Mask) -> bool:
    """Whether some point cannot mark thousands. The first few cells usually tell."""
    for rows in (slice(64), slice(None)):
        if pointed[rows].any():
            texts = as_text(column[rows].filter(pointed[rows]))
            if pc.match_substring_regex(texts, _POINT_MAY_GROUP).false_count:
                return True
    return False


def depending_on_points(column: pa.Array, cells: Decoded, differ: Mask) -> Decoded:
    """Notes the cells whose answers `differ` between the two readings of a point."""
    seen = occurrences_in(column, {NumberKind.DEPENDS_ON_POINT: differ & ~_same_either_way(cells)})
    return cells._replace(occurrences={**cells.occurrences, **seen}, if_thousands=None)


def _same_either_way(cells: Decoded) -> Mask:
    return np.asarray(np.isclose(np.asarray(cells.values), np.asarray(cells.if_thousands)))


def in_precision(numbers: Any, column: Any) -> Any:
    """Rounded as the column's own values were, so that a float32 0.7 is at least 0.7."""
    with np.errstate(over="ignore"):
        return np.asarray(numbers, column.dtype)


def occurrences_in(
    column: pa.Array, masks: Mapping[NumberKind, Mask]
) -> dict[NumberKind, Occurrences]:
    totals = {kind: int(np.count_nonzero(mask)) for kind, mask in masks.items()}
    return {
        kind: Occurrences(n, first_texts(column, masks[kind])) for kind, n in totals.items() if n
    }


def _parse(
    texts: pa.Array, decimal: str | None
) -> tuple[NDArray[np.float64], dict[NumberKind, Mask]]:
    """NaN wherever there is no number; and unless the mark is given, where each mark stands."""
    marks = {} if decimal else {NumberKind.POINT: as_mask(pc.match_substring(texts, "."))}
    numbers = None if decimal == "," else try_cast(texts, pa.float64())
    if numbers is None:
        texts = pc.replace_substring(pc.utf8_trim_whitespace(texts), "\N{MINUS SIGN}", "-")
        if decimal:
            texts = _ungrouped(texts, decimal)
        elif (commas := as_mask(pc.match_substring(texts, ","))).any():
            doubtful = as_mask(pc.match_substring_regex(texts, MAY_GROUP_THOUSANDS))
            marks |= {NumberKind.COMMA: commas, NumberKind.DECIMAL_COMMA: commas & ~doubtful}
        if decimal != ".":
            texts = pc.replace_substring(texts, ",", ".")
        is_number = pc.match_substring_regex(texts, _NUMBER, ignore_case=True)
        numbers = pc.if_else(is_number, texts, None).cast(pa.float64())
    return np.asarray(numbers.to_numpy(zero_copy_only=False)), marks


def _ungrouped(texts: pa.Array, decimal: str) -> pa.Array:
    """Without the marks between thousands; null where the other mark stands anywhere else."""
    other = "," if decimal == "." else "."
    between = f"[{other}{_SPACES}]"
    grouped = rf"^[-+]?[1-9][0-9]{{0,2}}(?:{between}[0-9]{{3}})+(?:{re.escape(decimal)}[0-9]*)?$"
    if (is_grouped := pc.match_substring_regex(texts, grouped)).true_count:
        plain = pc.replace_substring_regex(texts.filter(is_grouped), between, "")
        texts = pc.replace_with_mask(texts, is_grouped, plain)
    return pc.if_else(pc.match_substring(texts, other), None, texts)
