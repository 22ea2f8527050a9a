"""Arrow's text arrays as numpy sees them, and work on many pieces at once."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger[Any]]
Mask = NDArray[np.bool_]
Octets = NDArray[np.uint8]

WORKERS = min(os.cpu_count() or 1, 8)
_SLICE = 2**17  # Rows whose temporary arrays stay in the processor's cache.


def octets_of(texts: pa.Array) -> tuple[Octets, Ints]:
    """The bytes of all the values, and where each value starts, with one more for the end."""
    _, offsets, data = texts.buffers()
    starts = np.frombuffer(offsets, np.int32)[texts.offset : texts.offset + len(texts) + 1]
    octets = np.frombuffer(data or b"", np.uint8)[starts[0] : starts[-1]]
    return octets, starts - starts[0] if starts[0] else starts


def pieces(octets: Octets | bytes, starts: Ints) -> pa.Array:
    """The bytes between each two neighbouring positions, with no copy."""
    buffers = [None, pa.py_buffer(starts.astype(np.int32, copy=False)), pa.py_buffer(octets)]
    return pa.Array.from_buffers(pa.binary(), len(starts) - 1, buffers)


def as_mask(flags: pa.Array) -> Mask:
    mask: Mask = flags.fill_null(False).to_numpy(zero_copy_only=False)
    return mask


def runs_of(mask: Mask) -> tuple[Ints, Ints]:
    """Where each run of true values starts, and where it stops."""
    edges = np.flatnonzero(np.diff(mask, prepend=False, append=False))
    return edges[0::2], edges[1::2]


def in_parallel[T, R](work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    if len(items) < 2:
        return [work(item) for item in items]
    with ThreadPoolExecutor(WORKERS) as pool:
        return list(pool.map(work, items))


def slices_of(length: int) -> list[slice]:
    return [slice(start, start + _SLICE) for start in range(0, length, _SLICE)]


def give_back_memory(rows: int) -> None:
    """What threads have freed stays with the process, beside whatever is allocated next."""
    if rows > 16 * _SLICE:
        pa.default_memory_pool().release_unused()
