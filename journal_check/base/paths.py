"""Paths as journals write them and as reports show them, the same in every locale."""

import os
import re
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
    return next((own for own in (folder, *folder.parents) if os.path.exists(own / ".git")), None)


def working_folder() -> str:
    """From the root of its repository."""
    root = repository_of(Path())
    return name_text(real(Path()).relative_to(root).as_posix()) if root else ""


def is_project_file(file: Path, journal: Path) -> bool:
    """Whether whoever reads the journal can read this file too, so that a log may quote it."""
    root, file = repository_of(journal.parent) or real(journal.parent), real(file)
    return file.is_relative_to(root) and ".git" not in file.relative_to(root).parts
