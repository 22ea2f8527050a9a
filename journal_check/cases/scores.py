"""Reads scores, with percentages and bounds such as <5, and compares them with a threshold."""

import operator
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from journal_check.base.arrays import Mask, as_mask
from journal_check.cases.model import VALUE, Decoded, NumberKind
from journal_check.cases.numbers import (
    NumberReader,
    depending_on_points,
    in_precision,
    occurrences_in,
)
from journal_check.journal.labels import Threshold
from journal_check.sources.values import as_text, first_texts, part_of, typed_values
from journal_check.stats.table import OTHER

BOUND = r"^\s*(?:[<>]=?|≤|≥)\s*"

_SIGNS = "<>=≤≥% \u00a0\u202f"
_MARKED = rf"(?:{BOUND}|^\s*)[-+−]?[.,]?\d[^<>=≤≥%]*%?\s*$"
_SHORT_CODE, _LONG_CODES = -99, (-999, -9999)
_COMPARE: dict[str, Callable[[Any, Any], Mask]] = {
    "at_least": operator.ge,
    "above": operator.gt,
    "at_most": operator.le,
    "below": operator.lt,
}


class Scores(NamedTuple):
    column: pa.Array
    cells: Decoded  # For a bound, the value nearest to it that it allows.
    furthest: Any = None  # With any bound: the value furthest from it.
    is_percent: Mask | None = None


class ScoreReader:
    def __init__(self, unknown: tuple[str, ...], decimal: str | None) -> None:
        self.read = NumberReader(unknown, decimal)

    def __call__(self, column: pa.Array) -> Scores:
        scores = Scores(column, self.read(column))
        if scores.cells.unreadable:
            scores = self._with_marks(column, scores.cells)
        seen = {**scores.cells.occurrences, **occurrences_in(column, _kinds_of_numbers(scores))}
        return scores._replace(cells=scores.cells._replace(occurrences=seen))

    def _with_marks(self, column: pa.Array, plain: Decoded) -> Scores:
        texts = as_text(column)
        is_marked = plain.readings == OTHER
        is_marked[is_marked] = as_mask(pc.match_substring_regex(texts.filter(is_marked), _MARKED))
        if not is_marked.any():
            return Scores(column, plain)
        marked = pc.utf8_trim_whitespace(texts.filter(is_marked))
        bare = pc.replace_with_mask(texts, is_marked, pc.utf8_trim(marked, _SIGNS))
        typed = part_of(column, "number")
        cells = self.read(bare if typed is None else typed_values(bare, number=typed))

        def starts_with(*signs: str) -> Mask:
            mask = np.zeros(len(texts), bool)
            mask[is_marked] = np.any(
                [as_mask(pc.starts_with(marked, sign)) for sign in signs], axis=0
            )
            return mask

        values: Any = cells.values
        furthest = np.select(
            [starts_with("<", "≤"), starts_with(">", "≥")], [-np.inf, np.inf], values
        )
        is_strict = starts_with("<", ">") & ~starts_with("<=", ">=")
        nearest = np.where(is_strict, np.nextafter(values, furthest), values)
        unreadable = first_texts(column, cells.readings == OTHER)
        is_percent = is_marked & (cells.readings == VALUE)
        is_percent[is_marked] &= as_mask(pc.ends_with(marked, "%"))
        return Scores(
            column, cells._replace(values=nearest, unreadable=unreadable), furthest, is_percent
        )


def _kinds_of_numbers(scores: Scores) -> dict[NumberKind, Mask]:
    values: Any = scores.cells.values
    sizes = np.abs(values)
    masks = {NumberKind.SHARE: (sizes <= 1) & (sizes > 1e-300), NumberKind.ABOVE_ONE: sizes > 1}
    if scores.is_percent is not None:
        masks[NumberKind.PERCENT] = scores.is_percent
        masks[NumberKind.SHARE] &= ~scores.is_percent
    if (is_negative := values < 0).any():
        is_short = values == _SHORT_CODE
        is_long = np.isin(values, in_precision(_LONG_CODES, values))
        masks[NumberKind.SHORT_CODE], masks[NumberKind.LONG_CODE] = is_short, is_long
        masks[NumberKind.NEGATIVE] = is_negative & ~is_short & ~is_long
        masks[NumberKind.FAR_NEGATIVE] = (values <= -100) & ~is_long
    return masks


def compared(scores: Scores, threshold: Threshold, finds_ties: bool) -> Decoded:
    """As labels. The `values` say where a score is the threshold itself."""
    cells, compare = scores.cells, _COMPARE[threshold.comparison]
    numbers: Any = cells.values
    level = in_precision(threshold.level, numbers)
    is_yes = compare(numbers, level)
    readings = is_yes.view(np.int8)
    if cells.readings.any():
        readings = np.where(cells.readings == VALUE, readings, cells.readings)
    if scores.furthest is not None:
        undecided = (cells.readings == VALUE) & (compare(scores.furthest, level) != is_yes)
        readings = np.where(undecided, np.int8(OTHER), readings)
        cells = cells._replace(unreadable=first_texts(scores.column, readings == OTHER))
    if cells.if_thousands is not None:
        differ = compare(cells.if_thousands, level) != is_yes
        cells = depending_on_points(scores.column, cells, differ)
    return cells._replace(readings=readings, values=numbers == level if finds_ties else None)
