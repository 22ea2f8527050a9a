"""What Parquet and Feather share: a footer says where the rows are."""

import mmap
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

import pyarrow as pa

from journal_check.base.messages import say
from journal_check.sources.sheet import joined_files, unreadable


def require_one_file(file: IO[bytes], magic: bytes) -> None:
    """Of files that are joined, Arrow reads the first one's rows by the last one's footer."""
    with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        seam = content.find(magic * 2)
        while seam >= 0:
            # A real end follows the footer's length. In a cell, these bytes would be letters.
            footer_bytes = int.from_bytes(content[max(seam - 4, 0) : seam], "little")
            if 0 < footer_bytes < min(seam, 2**29):
                raise joined_files()
            seam = content.find(magic * 2, seam + 1)


@contextmanager
def refusing_damage(kind: str) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise
    except pa.ArrowException, OSError, ValueError, TypeError:
        message = say("the data file is cut off, damaged or not {kind}", kind=kind)
        raise unreadable(message, say("copy or export it again")) from None
