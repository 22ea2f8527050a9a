"""Paths as journals write them and as reports show them, the same in every locale."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

_URL = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)


def is_url(written: str) -> bool:
    return _URL.match(written) is not None


def beside(journal: Path, written: str) -> Path:
    """The file that a journal names. Journals travel between Windows and other systems."""
    name = written.strip().replace("\\", "/")
    file = journal.parent / os.fsdecode(name.encode(errors="replace"))
    # The folder of a journal outside a sparse checkout is not there to go up from.
    return file if os.path.isdir(journal.parent) else real(file)


def name_text(name: str) -> str:
    return os.fsencode(name).decode(errors="replace")


def shown(path: Path) -> str:
    try:
        relative = os.path.relpath(path)
    except ValueError:  # Another drive on Windows.
        relative = str(path)
    return name_text(relative).replace(os.sep, "/")


def real(path: Path) -> Path:
    # `Path.resolve` raises on a loop of links, which is only one more file that is not there.
    try:
        return Path(os.path.realpath(path))
    except ValueError:  # So is a name with a zero byte in it.
        return path.absolute()


def repository_of(folder: Path) -> Path | None:
    folder = real(folder)
    return next(
        (ancestor for ancestor in (folder, *folder.parents) if os.path.exists(ancestor / ".git")),
        None,
    )


def working_folder() -> str:
    """From the root of its repository."""
    root = repository_of(Path())
    return name_text(real(Path()).relative_to(root).as_posix()) if root else ""


def is_outside(file: Path, journal: Path) -> bool:
    """Whether the file lies beyond the journal's project. No log may quote such a file.

    The project is the journal's repository or, with none, its folder and the working folder.
    """
    repository, file = repository_of(journal.parent), real(file)
    for home in [repository] if repository else [real(journal.parent), real(Path())]:
        if file.is_relative_to(home) and ".git" not in file.relative_to(home).parts:
            return False
    return True


def leaves_by_link(file: Path, journals: Sequence[Path]) -> bool:
    """Whether a link on the way to the file leads out of the project, as a committed one may."""
    file = file.absolute()
    for link in filter(os.path.islink, (file, *file.parents)):
        if not is_outside(file, link):
            continue
        if repository_of(link.parent) or all(is_outside(file, journal) for journal in journals):
            return True
    return False
