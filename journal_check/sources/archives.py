"""Unpacks a compressed file as it is read."""

import bz2
import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from compression import zstd
from contextlib import contextmanager
from functools import partial
from pathlib import PurePosixPath
from typing import IO, Any

from journal_check.base.messages import say, say_n
from journal_check.sources.sheet import joined_files, unreadable

_STREAMS: dict[str, Callable[[Any], Any]] = {
    ".gz": gzip.open,
    ".gzip": gzip.open,
    ".bz2": lambda file: _EveryStream(file, bz2.BZ2Decompressor),
    ".xz": lambda file: _EveryStream(
        file, partial(lzma.LZMADecompressor, lzma.FORMAT_XZ), bytes(4)
    ),
    ".zst": lambda file: _EveryStream(file, zstd.ZstdDecompressor),
}
# zipfile raises the last three for a password, an unknown method and a broken header.
_DAMAGE = (
    *(EOFError, OSError, zlib.error, lzma.LZMAError, zstd.ZstdError, zipfile.BadZipFile),
    *(RuntimeError, NotImplementedError, ValueError),
)


_PACKED_BYTES = 2**20  # Read at a time.
_END_RECORD, _END_RECORD_BYTES = b"PK\5\6", 22


class _EveryStream:
    """Python's own readers may stop in silence at a later stream that they cannot decode."""

    def __init__(self, file: IO[bytes], start: Callable[[], Any], padding: bytes = b"") -> None:
        self.file, self.start, self.padding = file, start, padding
        self.stream = start()

    def read(self, size: int) -> bytes:
        unpacked = b""
        while not unpacked:
            packed = b""
            if self.stream.eof:
                if not (packed := self._after_padding(self.stream.unused_data)):
                    break
                self.stream = self.start()
            elif self.stream.needs_input and not (packed := self.file.read(_PACKED_BYTES)):
                raise EOFError
            unpacked = self.stream.decompress(packed, size)
        return unpacked

    def _after_padding(self, packed: bytes) -> bytes:
        """The start of the next stream; nothing at the end of the file."""
        zeros = 0
        packed = packed or self.file.read(_PACKED_BYTES)
        while self.padding and packed.startswith(b"\0"):
            rest = packed.lstrip(b"\0")
            zeros += len(packed) - len(rest)
            packed = rest or self.file.read(_PACKED_BYTES)
        if zeros and zeros % len(self.padding):
            raise EOFError
        return packed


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
            require_one_zip(file, archive)
            stream, inner = archive.open(member), member.filename.lower()
        else:
            stream, inner = _STREAMS[name.suffix](file), name.stem
    return _Unpacked(stream, name.suffix), PurePosixPath(inner).suffix


def require_one_zip(file: IO[bytes], archive: zipfile.ZipFile) -> None:
    """zipfile reads the last of several archives, and skips whatever is around it."""
    file.seek(-_END_RECORD_BYTES - len(archive.comment), io.SEEK_END)
    start = min((member.header_offset for member in archive.infolist()), default=0)
    if start or file.read(len(_END_RECORD)) != _END_RECORD:
        raise joined_files()


def _only_member(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    members = [
        member
        for member in archive.infolist()
        # macOS adds files of its own.
        if not (member.is_dir() or member.filename.startswith("__MACOSX/"))
        and PurePosixPath(member.filename).name != ".DS_Store"
    ]
    if len(members) != 1:
        message = say_n("the archive holds {n} file", "the archive holds {n} files", len(members))
        raise unreadable(message, say("pack only the file of cases"))
    return members[0]


@contextmanager
def _refusing_damage(extension: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        if extension == ".zst" and "too much memory" in str(error):
            message = say("the data file was packed with a window of over 128 MB")
            raise unreadable(message, say("compress it again without --long")) from None
        message = say("the data file is cut off, damaged, locked or not a {kind} archive")
        raise unreadable(message.given(kind=extension), say("copy or compress it again")) from None
