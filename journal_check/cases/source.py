"""Finds the data file, and opens it with the reader for its format."""

import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from pkgutil import resolve_name

from journal_check.cases.hashed import HashedFile
from journal_check.cases.sheet import Need, Sheet, unreadable
from journal_check.journal.shape import Data
from journal_check.paths import shown
from journal_check.problems import Refusal, fault
from journal_check.wording import visible

_LFS_POINTER = b"version https://git-lfs."

# By name, so that a format's library is imported only for a file of that format.
_READERS = {
    ".gz": "delimited:open_gzipped",
    ".parquet": "parquet:open_parquet",
    ".pq": "parquet:open_parquet",
    ".xlsx": "workbook:open_workbook",
}


def require_present(file: Path, data: Data) -> None:
    absence = _absence(file)
    if absence is None:
        return
    message, hint = f"{visible(shown(file))} {absence[0]}", absence[1]
    if data.external:
        message += ", so only the journal's own arithmetic was checked"
        hint = "fetch the data and check again before you rely on the counts"
    else:
        hint += "; for data kept outside git, write external: true"
    check = "data-not-verified" if data.external else "data-missing"
    raise Refusal(fault(check, ("data",), message, hint))


def _absence(file: Path) -> tuple[str, str] | None:
    with _refusing_system_errors():
        try:
            mode = os.stat(file).st_mode
        except (FileNotFoundError, NotADirectoryError):
            return "is not there", "give the path relative to the journal"
        if not stat.S_ISREG(mode):
            message = f"{visible(shown(file))} is a folder, a pipe or a device"
            raise unreadable(message, "name a regular file")
        with file.open("rb") as stream:
            is_pointer = stream.read(len(_LFS_POINTER)) == _LFS_POINTER
    return ("is a Git LFS pointer, not the data", 'run "git lfs pull"') if is_pointer else None


@contextmanager
def open_hashed(file: Path) -> Iterator[HashedFile]:
    with _refusing_system_errors(), HashedFile(file) as stream:
        yield stream


@contextmanager
def open_sheet(stream: HashedFile, data: Data, needs: Sequence[Need]) -> Iterator[Sheet]:
    reader = _READERS.get(stream.path.suffix.lower(), "delimited:open_delimited")
    with resolve_name(f"journal_check.cases.{reader}")(stream, data, needs) as sheet:
        yield sheet


@contextmanager
def _refusing_system_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = f"the data file cannot be read: {error.strerror or 'it is damaged'}"
        raise unreadable(message, "check the file and its permissions") from None
