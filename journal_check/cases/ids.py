"""Reads the ids of one batch."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from journal_check.base.arrays import as_mask, octets_of
from journal_check.base.hashing import Hashes, fingerprints
from journal_check.base.matching import folded, trimmed
from journal_check.cases.model import VALUE, Decoded
from journal_check.sources.values import (
    NOT_AVAILABLE,
    SPREADSHEET_ERROR,
    are_errors,
    as_text,
    first_texts,
)
from journal_check.stats.table import OTHER

_NO_ID = f"{SPREADSHEET_ERROR}|^(?:{'|'.join(NOT_AVAILABLE)})$"
_PADDED_NUMBER = r"^\+?(-?)0*([0-9]+)(?:[.,]([0-9]*?)0*)?$"


def read_clusters(column: pa.Array) -> Decoded:
    texts, unreadable = read_ids([column])
    readings = np.where(as_mask(texts.is_null()), np.int8(OTHER), np.int8(VALUE))
    return Decoded(readings, fingerprints(texts), unreadable)


def alike_clusters(column: pa.Array) -> Hashes:
    """One hash for values that differ only in letter case, or are the same number."""
    encoded = pc.dictionary_encode(as_text(column))
    texts = folded(encoded.dictionary)
    # R writes 100000 as 1e+05.
    is_scientific = pc.match_substring_regex(texts, r"^[-+]?[0-9](?:\.[0-9]+)?e[-+][0-9]{1,2}$")
    expanded = as_text(pc.if_else(is_scientific, texts, None).cast(pa.float64()))
    texts = pc.if_else(is_scientific, expanded, texts)
    texts = pc.replace_substring_regex(texts, _PADDED_NUMBER, r"\1\2.\3")
    hashes: Hashes = fingerprints(texts.cast(pa.binary())).take(encoded.indices.to_numpy())
    return hashes


def read_ids(columns: Sequence[pa.Array]) -> tuple[pa.Array, dict[int, str]]:
    """As bytes, null where a part is an error or all are empty; and the first such cells."""
    parts, unreadable = [], dict[int, str]()
    all_empty, any_error = np.ones(len(columns[0]), bool), np.zeros(len(columns[0]), bool)
    for column in columns:
        texts = as_text(column)
        octets, starts = octets_of(texts)
        if len(octets) and not (octets.min() > ord("#") and octets.max() < 128):
            texts = trimmed(texts)
            starts, errors = octets_of(texts)[1], are_errors(texts, _NO_ID)
            any_error |= errors
            unreadable |= first_texts(column, errors)
        all_empty &= starts[1:] == starts[:-1]
        parts.append(texts.cast(pa.binary()))
    # No UTF-8 text holds this byte, so different parts never join to the same id.
    ids = parts[0] if len(parts) == 1 else pc.binary_join_element_wise(*parts, b"\xff")
    if (unusable := all_empty | any_error).any():
        return pc.if_else(unusable, None, ids), unreadable | first_texts(columns[0], all_empty)
    return ids, unreadable
