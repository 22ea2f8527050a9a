"""Hashes a large file on a core that is idle while the libraries are imported."""

import hashlib
import os
from concurrent.futures import Future
from pathlib import Path
from threading import Thread

LEAST_BYTES = 2**24
_BLOCK = 2**23  # Large, as each block waits for the interpreter's lock.

State = tuple[int, ...]

_started: dict[State, Future[str | None]] = {}


def state_of(status: os.stat_result) -> State:
    """The same for as long as the file holds the same bytes."""
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def start_hashing(path: Path) -> None:
    _started.clear()
    if os.path.isfile(path) and (status := path.stat()).st_size >= LEAST_BYTES:
        result = _started[state_of(status)] = Future()
        Thread(target=lambda: result.set_result(_hash(path, state_of(status))), daemon=True).start()


def early_hash(state: State) -> Future[str | None] | None:
    return _started.pop(state, None)


def _hash(path: Path, state: State) -> str | None:
    """None if it is not known to be of the file in that state."""
    try:
        hasher, block = hashlib.sha256(), memoryview(bytearray(_BLOCK))
        with open(path, "rb", buffering=0) as file:
            while size := file.readinto(block):
                hasher.update(block[:size])
            return hasher.hexdigest() if state_of(os.fstat(file.fileno())) == state else None
    except OSError, MemoryError:
        return None
