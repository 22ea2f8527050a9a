"""A file that is hashed as it is read, so that the hash is of the bytes that were counted."""

import hashlib
import io
import os
from pathlib import Path

from journal_check.base.messages import say
from journal_check.sources.early_hash import State, early_hash, state_of
from journal_check.sources.sheet import unreadable


class HashedFile(io.BufferedReader):
    def __init__(self, path: Path) -> None:
        super().__init__(io.FileIO(path))
        self.path = path
        self._hash, self._hashed, self._state = hashlib.sha256(), 0, self._current_state()
        self._early = early_hash(self._state)

    def read(self, size: int | None = -1, /) -> bytes:
        is_next = self._early is None and self.tell() == self._hashed
        block = super().read(size)
        if is_next:
            self._hash.update(block)
            self._hashed += len(block)
        return block

    def sha256(self) -> str:
        """A reader that jumps about leaves bytes to be read again, which must not have changed."""
        early, self._early = self._early and self._early.result(), None
        self.seek(self._hashed)
        while not early and self.read(2**21):
            pass
        if self._current_state() != self._state:
            message = say("the data file changed while it was read")
            raise unreadable(message, say("check again once nothing writes to it"))
        return early or self._hash.hexdigest()

    def _current_state(self) -> State:
        return state_of(os.fstat(self.fileno()))
