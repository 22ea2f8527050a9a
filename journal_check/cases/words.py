"""Reads cells as the words of a label, or as the values that a journal selects by."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from journal_check.base.arrays import Ints, as_mask, octets_of
from journal_check.base.matching import fold, folded
from journal_check.cases.model import VALUE, Decoded
from journal_check.journal.labels import Label
from journal_check.sources.values import are_errors, as_text, first_texts, part_of
from journal_check.stats.table import NO, OTHER, UNKNOWN, YES

# As SPSS and numpy write them. 1.000 and 1,000 could be a thousand.
_ZERO_AND_ONE = (
    (r"^[-+]?(?:0+[.,]?0*|[.,]0+)(?:e[-+]?\d+)?$", "0"),
    (
        r"^\+?(?:0*1(?:[.,](?:0{0,2}|0{4,}))?|0*1[.,]?e[-+]?0+|0*1[.,]0+e[-+]?0+|0?[.,]10*e\+?0*1)$",
        "1",
    ),
)


class Vocabulary:
    """Finds cells among some words, and folds each distinct cell only once."""

    def __init__(self, words: Sequence[str]) -> None:
        folded_words = fold(words)
        self.words = pa.array(folded_words, pa.string())
        # A typed 0.5 has no spelling, so it is the journal's 0.50 too.
        self.as_numbers = [_shortest(word) for word in folded_words]
        self.has_long_numbers = self.as_numbers != folded_words

    def look_up(self, column: pa.Array) -> tuple[pa.Array, Ints, Ints]:
        """The distinct cells, each one's place among the words (or -1), and each row's cell."""
        values, rows = _encoded(column)
        distinct = folded(values)
        places = pc.index_in(distinct, self.words)
        if self.has_long_numbers and (numbers := part_of(column, "number")) is not None:
            by_value = pc.coalesce(places, pc.index_in(distinct, pa.array(self.as_numbers)))
            rows = rows + len(distinct) * numbers.is_valid().to_numpy(zero_copy_only=False)
            distinct, places = (
                pa.concat_arrays([distinct] * 2),
                pa.concat_arrays([places, by_value]),
            )
        return distinct, places.fill_null(-1).to_numpy(), rows


def _encoded(column: pa.Array) -> tuple[pa.Array, Any]:
    """Texts that include every cell, and each row's place among them."""
    if column.type == pa.string() and len(column) and not column.null_count:
        octets, starts = octets_of(column)
        # Most labels are one character, which is its own code.
        if len(octets) == len(column) and (starts[1:] > starts[:-1]).all():
            low, high = int(octets.min()), int(octets.max())
            return pa.array(map(chr, range(low, high + 1)), pa.string()), octets - np.uint8(low)
    is_plain = column.type != pa.float16() and not pa.types.is_struct(column.type)
    encoded = pc.dictionary_encode(column if is_plain else as_text(column), "encode")
    return as_text(encoded.dictionary), encoded.indices.to_numpy()


def _shortest(word: str) -> str:
    is_decimal = re.fullmatch(r"-?[0-9]+[.,][0-9]+", word)
    return word.replace(",", ".").rstrip("0").rstrip(".") if is_decimal else word


class WordReader:
    """Gives each cell its place among the values that the journal selects by."""

    def __init__(self, words: Sequence[str]) -> None:
        self.vocabulary = Vocabulary(words)
        self.dtype = np.int16 if len(words) < 2**15 else np.int32

    def __call__(self, column: pa.Array) -> Decoded:
        distinct, places, rows = self.vocabulary.look_up(column)
        is_error = (are_errors(distinct) & (places == -1)).take(rows)
        readings = np.where(is_error, np.int8(OTHER), np.int8(VALUE))
        codes = places.astype(self.dtype).take(rows)
        unlisted = next(iter(first_texts(column, codes == -1).values()), None)
        return Decoded(readings, codes, first_texts(column, is_error), unlisted)


class LabelReader:
    def __init__(self, label: Label) -> None:
        # A word listed twice takes its first meaning, and the last entry is for no word at all.
        self.vocabulary = Vocabulary([*label.yes, *label.no, *label.unknown])
        sizes = [len(label.yes), len(label.no), len(label.unknown), 1]
        self.meanings = np.repeat(np.array([YES, NO, UNKNOWN, OTHER], np.int8), sizes)

    def __call__(self, column: pa.Array) -> Decoded:
        distinct, places, rows = self.vocabulary.look_up(column)
        if (places < 0).any():
            for pattern, word in _ZERO_AND_ONE:
                is_spelt = as_mask(pc.match_substring_regex(distinct, pattern)) & (places < 0)
                places = np.where(is_spelt, self.vocabulary.words.index(word).as_py(), places)
        readings = self.meanings.take(places).take(rows)
        return Decoded(readings, None, first_texts(column, readings == OTHER))
