"""A file as a source of cases, opened with the reader for its extension."""

import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from pkgutil import resolve_name
from typing import IO

from journal_check.base.messages import Message, say
from journal_check.base.paths import is_outside, shown
from journal_check.base.problems import Refusal, fault
from journal_check.base.text import visible
from journal_check.journal.shape import Data
from journal_check.sources.hashed import HashedFile
from journal_check.sources.sheet import Need, Sheet, unreadable

_LFS_POINTER = b"version https://git-lfs."

# By name, so that a format's library is imported only for a file of that format.
_DELIMITED, _JSON = "delimited:open_delimited", "json_lines:open_json_lines"
_READERS = {
    **dict.fromkeys((".jsonl", ".ndjson"), _JSON),
    **dict.fromkeys((".parquet", ".pq"), "parquet:open_parquet"),
    **dict.fromkeys((".feather", ".arrow"), "feather:open_feather"),
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), "workbook:open_workbook"),
}
_ARCHIVES = (".gz", ".gzip", ".bz2", ".xz", ".zst", ".zip")
_REFUSED = {
    **dict.fromkeys((".sav", ".zsav", ".por"), "SPSS"),
    **dict.fromkeys((".sas7bdat", ".xpt"), "SAS"),
    ".dta": "Stata",
    **dict.fromkeys((".npy", ".npz"), "NumPy"),
    **dict.fromkeys((".pkl", ".pickle", ".joblib"), "Python"),
    **dict.fromkeys((".rds", ".rdata", ".rda", ".fst"), "R"),
    **dict.fromkeys((".h5", ".hdf5"), "HDF5"),
    **dict.fromkeys((".sqlite", ".sqlite3"), "SQLite"),
    ".duckdb": "DuckDB",
    ".orc": "ORC",
    ".avro": "Avro",
    ".numbers": "Numbers",
    ".xlsb": "Excel",
}
_OTHER_ARCHIVES = (".tar", ".tgz", ".7z", ".rar", ".lz4", ".br")


class FileSource:
    def __init__(self, path: Path, journal: Path, is_external: bool = False) -> None:
        self.path, self.is_external = path, is_external
        self.name, self.may_quote = shown(path), not is_outside(path, journal)

    def require_present(self) -> None:
        if not (absence := self._absence()):
            return
        cause = absence[0].given(file=visible(self.name))
        if self.is_external:
            message = say("{cause}, so only the journal's own arithmetic was checked", cause=cause)
            hint = say("fetch the data and check again before you rely on the counts")
            raise Refusal(fault("data-not-verified", ("data",), message, hint))
        hint = say("{fix}; for data kept outside git, write external: true", fix=absence[1])
        raise Refusal(fault("data-missing", ("data",), cause, hint))

    def _absence(self) -> tuple[Message, Message] | None:
        with _refusing_system_errors():
            try:
                mode = os.stat(self.path).st_mode
            except FileNotFoundError, NotADirectoryError:
                return say("{file} is not there"), say("give the path relative to the journal")
            if not stat.S_ISREG(mode):
                message = say("{file} is a folder, a pipe or a device", file=visible(self.name))
                raise unreadable(message, say("name a regular file"))
            with self.path.open("rb") as stream:
                if stream.read(len(_LFS_POINTER)) == _LFS_POINTER:
                    return say("{file} is a Git LFS pointer, not the data"), say(
                        'run "git lfs pull"'
                    )
        return None

    @contextmanager
    def open(self, data: Data, needs: Sequence[Need]) -> Iterator[Sheet]:
        with _refusing_system_errors(), HashedFile(self.path) as file:
            content, reader = _contents(file, PurePosixPath(self.path.name.lower()))
            with resolve_name(f"journal_check.sources.{reader}")(content, data, needs) as sheet:
                yield sheet._replace(sha256=file.sha256)


def _contents(file: IO[bytes], name: PurePosixPath) -> tuple[IO[bytes], str]:
    """What to read, and with which reader."""
    if name.name.endswith((".parquet.gzip", ".parquet.gz")):  # Its pages are packed, not the file.
        name = name.with_suffix("")
    extension, is_packed = name.suffix, name.suffix in _ARCHIVES
    if is_packed:
        file, extension = resolve_name("journal_check.sources.archives:unpacked")(file, name)
    if extension in _REFUSED:
        message = say("the data file is in {program}'s own format", program=_REFUSED[extension])
        raise unreadable(message, say("export it as CSV, Parquet or .xlsx"))
    if extension in _OTHER_ARCHIVES:
        message = say("the data file is a {kind} archive, which is not read", kind=extension)
        raise unreadable(message, say("unpack it"))
    reader = _READERS.get(extension, _DELIMITED)
    if is_packed and (reader not in (_DELIMITED, _JSON) or extension in _ARCHIVES):
        message = say("the archive holds a {kind} file, which is not text", kind=extension)
        raise unreadable(message, say("unpack it"))
    return file, reader


@contextmanager
def _refusing_system_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = error.strerror or say("it is damaged")
        message = say("the data file cannot be read: {cause}", cause=cause)
        raise unreadable(message, say("check the file and its permissions")) from None
