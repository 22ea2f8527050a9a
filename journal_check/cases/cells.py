"""Reads the cells of one batch as labels, words, numbers or ids. Nothing is coerced."""

import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from journal_check.arrays import as_mask, octets_of
from journal_check.journal.labels import Label
from journal_check.matching import fold, folded, trimmed
from journal_check.problems import PLACES_SHOWN
from journal_check.stats.table import NO, OTHER, UNKNOWN, YES
from journal_check.times.units import Ints, Mask

VALUE = NO  # The reading of a cell that is compared, not counted.

SPREADSHEET_ERROR = (
    r"(?i)^#(?:(?:div/0|value|ref|num|null|spill|calc|дел/0|знач|ссылка|число|пусто)!"
    r"|(?:name|имя)\?|####+)$"
)
_NUMBER = r"^[-+]?(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|inf|infinity)$"
_COMPARE: dict[str, Callable[[Any, Any], Mask]] = {
    "at_least": operator.ge,
    "above": operator.gt,
    "at_most": operator.le,
    "below": operator.lt,
}


class Cells(NamedTuple):
    readings: NDArray[np.int8]
    values: NDArray[Any] | None
    odd: Mapping[int, str]  # The first cells read as OTHER, by row, for a finding to quote.
    unlisted: str | None = None  # The first cell that is none of the words looked for.


def as_text(column: pa.Array) -> pa.Array:
    if pa.types.is_timestamp(column.type):
        # A date in a sheet is a time at midnight.
        return pc.replace_substring_regex(as_text(column.cast(pa.string())), r" 00:00:00\.?0*$", "")
    text = column if column.type == pa.string() else column.cast(pa.string())
    return text.fill_null("") if text.null_count else text


def first_cells(column: pa.Array, mask: Mask) -> dict[int, str]:
    if not mask.any():
        return {}
    rows = np.flatnonzero(mask)[:PLACES_SHOWN]
    texts = as_text(column.take(rows)).to_pylist()
    return {int(row): text.strip()[:100] for row, text in zip(rows, texts, strict=True)}


def try_cast(texts: pa.Array, to: pa.DataType) -> pa.Array | None:
    try:
        texts[:64].cast(to)  # Failing on a whole column is slow.
        return texts.cast(to)
    except pa.ArrowInvalid:
        return None


class Vocabulary:
    """Finds cells among some words, and folds each distinct cell only once."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = pa.array(fold(words), pa.string())

    def look_up(self, column: pa.Array) -> tuple[pa.Array, Ints, Ints]:
        """The distinct cells, each one's place among the words (or -1), and each row's cell."""
        is_float16 = column.type == pa.float16()
        encoded = pc.dictionary_encode(
            column.cast(pa.float32()) if is_float16 else column, "encode"
        )
        distinct = folded(as_text(encoded.dictionary))
        places = pc.index_in(distinct, self.words).fill_null(-1)
        return distinct, places.to_numpy(), encoded.indices.to_numpy()


class WordReader:
    """Gives each cell its place among the values that the journal selects by."""

    def __init__(self, words: Sequence[str]) -> None:
        self.vocabulary = Vocabulary(words)
        self.dtype = np.int16 if len(words) < 2**15 else np.int32

    def __call__(self, column: pa.Array) -> Cells:
        distinct, places, rows = self.vocabulary.look_up(column)
        is_error = (_are_errors(distinct) & (places == -1)).take(rows)
        readings = np.where(is_error, np.int8(OTHER), np.int8(VALUE))
        codes = places.astype(self.dtype).take(rows)
        unlisted = next(iter(first_cells(column, codes == -1).values()), None)
        return Cells(readings, codes, first_cells(column, is_error), unlisted)


class NumberReader:
    def __init__(self, unknown: Sequence[str]) -> None:
        self.vocabulary = Vocabulary(unknown)
        numbers = _parse_numbers(self.vocabulary.words)
        self.unknown_numbers = numbers[~np.isnan(numbers)]

    def __call__(self, column: pa.Array) -> Cells:
        numbers = _numbers(column)
        readings = np.full(len(numbers), VALUE, np.int8)
        if (no_number := np.isnan(numbers)).any():
            _, places, rows = self.vocabulary.look_up(column.filter(no_number))
            readings[no_number] = np.where(places < 0, OTHER, UNKNOWN).take(rows)
        if len(self.unknown_numbers):
            readings[np.isin(numbers, in_precision(self.unknown_numbers, numbers))] = UNKNOWN
            numbers = np.where(readings == UNKNOWN, np.nan, numbers)
        return Cells(readings, numbers, first_cells(column, readings == OTHER))


class LabelReader:
    def __init__(self, label: Label) -> None:
        self.threshold = label.threshold
        self.scores = NumberReader(label.unknown) if label.threshold else None
        # A word listed twice takes its first meaning, and the last entry is for no word at all.
        self.vocabulary = Vocabulary([*label.yes, *label.no, *label.unknown])
        sizes = [len(label.yes), len(label.no), len(label.unknown), 1]
        self.meanings = np.repeat(np.array([YES, NO, UNKNOWN, OTHER], np.int8), sizes)

    def __call__(self, column: pa.Array) -> Cells:
        if self.scores and self.threshold:
            (comparison, level), scores = self.threshold, self.scores(column)
            is_yes = _COMPARE[comparison](scores.values, in_precision(level, scores.values))
            return Cells(
                np.where(scores.readings == VALUE, is_yes, scores.readings), None, scores.odd
            )
        _, places, rows = self.vocabulary.look_up(column)
        readings = self.meanings.take(places).take(rows)
        return Cells(readings, None, first_cells(column, readings == OTHER))


def in_precision(numbers: Any, column: Any) -> Any:
    """Rounded as the column's own values were, so that a float32 0.7 is at least 0.7."""
    with np.errstate(over="ignore"):
        return np.asarray(numbers, column.dtype)


def read_ids(columns: Sequence[pa.Array]) -> tuple[pa.Array, dict[int, str]]:
    """The ids as bytes, null where a part is empty or an error, and the first such cells."""
    parts = []
    odd: dict[int, str] = {}
    for column in columns:
        texts = as_text(column)
        octets, starts = octets_of(texts)
        unusable = starts[1:] == starts[:-1]
        if len(octets) and not (octets.min() > ord("#") and octets.max() < 128):
            texts = trimmed(texts)
            unusable = as_mask(pc.equal(texts, "")) | _are_errors(texts)
        odd |= first_cells(column, unusable)
        part = texts.cast(pa.binary())
        parts.append(pc.if_else(unusable, None, part) if unusable.any() else part)
    # No UTF-8 text holds this byte, so different parts never join to the same id.
    return parts[0] if len(parts) == 1 else pc.binary_join_element_wise(*parts, b"\xff"), odd


def _are_errors(texts: pa.Array) -> Mask:
    candidates = as_mask(pc.starts_with(texts, "#"))
    if candidates.any():
        matches = pc.match_substring_regex(texts.filter(candidates), SPREADSHEET_ERROR)
        candidates = candidates.copy()
        candidates[candidates] = as_mask(matches)
    return candidates


def _numbers(column: pa.Array) -> NDArray[Any]:
    """NaN wherever there is no number."""
    if pa.types.is_integer(column.type):
        column = column.cast(pa.float64(), safe=False)
    if pa.types.is_floating(column.type):
        return np.asarray(column.to_numpy(zero_copy_only=False))
    return _parse_numbers(as_text(column))


def _parse_numbers(texts: pa.Array) -> NDArray[np.float64]:
    numbers = try_cast(texts, pa.float64())
    if numbers is None:
        texts = pc.replace_substring(pc.utf8_trim_whitespace(texts), ",", ".")
        texts = pc.replace_substring(texts, "\N{MINUS SIGN}", "-")
        is_number = pc.match_substring_regex(texts, _NUMBER, ignore_case=True)
        numbers = pc.if_else(is_number, texts, None).cast(pa.float64())
    return np.asarray(numbers.to_numpy(zero_copy_only=False))
