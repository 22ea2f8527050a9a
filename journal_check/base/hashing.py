"""Hashes of texts. Repeats are found exactly: hashes name the suspects, and their text decides.

Seals store sums of these hashes, so they must never change.
"""

import hashlib

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from journal_check.base.arrays import Mask, in_parallel, octets_of

Hashes = NDArray[np.uint64]

_HASHED_BYTES = 256  # Ids that differ only later become suspects, which costs time alone.
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_LOW_BYTES = np.array([2 ** (8 * count) - 1 for count in range(9)], np.uint64)


def repeated(ids: pa.ChunkedArray) -> Mask:
    """True for each id that has stood before. A null is never a repeat."""
    mask = np.zeros(len(ids), bool)
    chunks = [chunk for chunk in ids.chunks if len(chunk)]
    if chunks and _has_equals(_all_hashes(chunks)):
        # Hashing again is cheaper than keeping an unsorted copy on every clean run.
        mask = pd.Series(_all_hashes(chunks)).duplicated(keep=False).to_numpy(copy=True)
        texts = pd.Series(pd.arrays.ArrowExtensionArray(ids.filter(mask)))
        mask[mask] = texts.duplicated() & texts.notna()
    return mask


def fingerprints(texts: pa.Array) -> Hashes:
    """Hashes that stand for whole texts, however long."""
    if (is_long := pc.greater(pc.binary_length(texts), _HASHED_BYTES)).true_count:
        digests = [hashlib.sha256(text).digest() for text in texts.filter(is_long).to_pylist()]
        texts = pc.replace_with_mask(texts, is_long.fill_null(False), pa.array(digests))
    return _hashes(texts)


def mixed(numbers: Hashes) -> Hashes:
    """SplitMix64's last step: numbers that are close give hashes that are not."""
    hashes = (numbers ^ (numbers >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    hashes ^= hashes >> np.uint64(27)
    hashes *= np.uint64(0x94D049BB133111EB)
    hashes ^= hashes >> np.uint64(31)
    return hashes


def _hashes(ids: pa.Array) -> Hashes:
    octets, offsets = octets_of(ids)
    starts, lengths = offsets[:-1].astype(np.intp), np.diff(offsets)
    padded = np.concatenate([octets, np.zeros(_HASHED_BYTES + 8, np.uint8)])
    word_at: Hashes = np.ndarray(len(padded) - 7, "<u8", padded, strides=1)
    hashes = lengths.astype(np.uint64) * _MIXER
    shortest = lengths.min()
    for step in range(0, min(lengths.max(), _HASHED_BYTES), 8):
        words = word_at[step:][starts]
        if shortest < step + 8:
            words &= _LOW_BYTES.take(lengths - step, mode="clip")
        stirred = (hashes ^ words) * _MIXER
        stirred ^= stirred >> np.uint64(32)
        # An id's hash must not depend on how long its neighbours are.
        hashes = stirred if shortest > step else np.where(lengths > step, stirred, hashes)
    return hashes * _MIXER


def _all_hashes(chunks: list[pa.Array]) -> Hashes:
    starts = np.cumsum([0, *map(len, chunks)])
    hashes = np.empty(starts[-1], np.uint64)

    def fill(index: int) -> None:
        hashes[starts[index] : starts[index + 1]] = _hashes(chunks[index])

    in_parallel(fill, range(len(chunks)))
    return hashes


def _has_equals(hashes: Hashes) -> bool:
    hashes.sort()
    return bool((hashes[1:] == hashes[:-1]).any())
