"""Hashes of texts. Repeats are found exactly: hashes name the suspects, and their text decides.

Seals store sums of these hashes, so they must never change.
"""

import hashlib

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from journal_check.base.arrays import Mask, as_mask, in_parallel, octets_of

Hashes = NDArray[np.uint64]

_HASHED_BYTES = 256  # A longer text is first cut down by SHA-256.
_SORTED_AT_ONCE = 2**19
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_LOW_BYTES = np.array([2 ** (8 * count) - 1 for count in range(9)], np.uint64)


def repeated(ids: pa.ChunkedArray) -> Mask:
    """True for each id, or each hash of one, that has stood before. A null is never a repeat."""
    mask = np.zeros(len(ids), bool)
    chunks = [chunk for chunk in ids.chunks if len(chunk)]
    if chunks and _has_equals(all_hashes(chunks)):
        if ids.type == pa.uint64():
            return pd.Series(all_hashes(chunks)).duplicated().to_numpy() & as_mask(ids.is_valid())
        # Hashing again is cheaper than keeping an unsorted copy on every clean run.
        mask = pd.Series(all_hashes(chunks)).duplicated(keep=False).to_numpy(copy=True)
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
    for step in range(0, min(int(lengths.max()), _HASHED_BYTES), 8):
        words = word_at[step:][starts]
        if shortest < step + 8:
            words &= _LOW_BYTES.take(lengths - step, mode="clip")
        stirred = (hashes ^ words) * _MIXER
        stirred ^= stirred >> np.uint64(32)
        # An id's hash must not depend on how long its neighbours are.
        hashes = stirred if shortest > step else np.where(lengths > step, stirred, hashes)
    return hashes * _MIXER


def as_hashes(ids: pa.Array) -> pa.Array:
    """They take less room than the text. A null stays one."""
    return pa.array(fingerprints(ids), mask=as_mask(ids.is_null()) if ids.null_count else None)


def all_hashes(chunks: list[pa.Array]) -> Hashes:
    """Of ids, or of what `as_hashes` gave."""
    starts = np.cumsum([0, *map(len, chunks)])
    hashes = np.empty(starts[-1], np.uint64)

    def fill(index: int) -> None:
        chunk, place = chunks[index], slice(starts[index], starts[index + 1])
        if chunk.type != pa.uint64():
            hashes[place] = fingerprints(chunk)
        else:
            hashes[place] = (chunk.fill_null(0) if chunk.null_count else chunk).to_numpy()

    in_parallel(fill, range(len(chunks)))
    return hashes


def _has_equals(hashes: Hashes) -> bool:
    middle = len(hashes) // 2
    if middle > _SORTED_AT_ONCE:
        hashes.partition(middle)
        in_parallel(np.ndarray.sort, [hashes[:middle], hashes[middle:]])
    else:
        hashes.sort()
    return bool((hashes[1:] == hashes[:-1]).any())
