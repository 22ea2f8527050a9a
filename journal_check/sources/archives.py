"""Unpacks a compressed file as it is read."""

import bz2
import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import IO, Any

import pyarrow as pa

from journal_check.base.messages import say, say_n
from journal_check.sources.sheet import unreadable

_STREAMS: dict[str, Callable[[Any], Any]] = {
    ".gz": gzip.open,
    ".gzip": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": lambda file: pa.CompressedInputStream(pa.PythonFile(_Kept(file), "r"), "zstd"),
}
# zipfile raises the last three for a password, an unknown method and a broken header.
_DAMAGE = (
    *(EOFError, OSError, zlib.error, lzma.LZMAError, zipfile.BadZipFile),
    *(RuntimeError, NotImplementedError, ValueError),
)


class _Kept(io.RawIOBase):
    """Arrow closes what it reads, and the file has yet to give its hash."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file = file

    def readable(self) -> bool:
        return True

    def read(self, size: int = -1, /) -> bytes:
        return self.file.read(size)


class _Unpacked(io.RawIOBase):
    def __init__(self, stream: IO[bytes], extension: str) -> None:
        self.stream, self.extension = stream, extension

    def read(self, size: int = -1, /) -> bytes:
        with _refusing_damage(self.extension):
            return self.stream.read(size)


def unpacked(file: IO[bytes], name: PurePosixPath) -> tuple[Any, str]:
    """What the archive holds, and that file's extension. The name is in lower case."""
    with _refusing_damage(name.suffix):
        if name.suffix == ".zip":
            archive = zipfile.ZipFile(file)
            member = _only_member(archive)
            stream, inner = archive.open(member), member.filename.lower()
        else:
            stream, inner = _STREAMS[name.suffix](file), name.stem
    return _Unpacked(stream, name.suffix), PurePosixPath(inner).suffix


def _only_member(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    members = [
        own
        for own in archive.infolist()
        # macOS adds files of its own.
        if not (own.is_dir() or own.filename.startswith("__MACOSX/"))
        and PurePosixPath(own.filename).name != ".DS_Store"
    ]
    if len(members) != 1:
        message = say_n("the archive holds {n} file", "the archive holds {n} files", len(members))
        raise unreadable(message, say("pack only the file of cases"))
    return members[0]


@contextmanager
def _refusing_damage(extension: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        message = say("the data file is cut off, damaged, locked or not a {kind} archive")
        raise unreadable(message.given(kind=extension), say("copy or compress it again")) from None
