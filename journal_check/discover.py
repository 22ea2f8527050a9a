"""From paths to journals."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from journal_check.git import ignored_in
from journal_check.paths import real, shown
from journal_check.problems import KeyPath, UsageError
from journal_check.wording import listing, visible

_STUDY = re.compile(r"(?:^|\.)study\.ya?ml$", re.IGNORECASE)
_KEY = r"""["']?(journal(?=["']? *: *["']?\d)|event|data|coverage|gaps|counts)["']? *:"""
_SEARCHED_BYTES = 4 * 2**20


class Target(NamedTuple):
    path: Path
    untracked: tuple[KeyPath, ...] | None = ()  # As in `Study`.


def find_journals(paths: Sequence[Path], exclude: Sequence[str]) -> list[Target]:
    paths = paths or [Path()]
    found: list[Path] = []
    for path in paths:
        if os.path.isdir(path):
            found += journals_under(path)
        elif os.path.isfile(path):
            found.append(path)
        else:
            problem = "is not a regular file" if os.path.exists(path) else "is not there"
            raise UsageError(f"{visible(shown(path))} {problem}")
    if not (journals := distinct(found, exclude)):
        places = listing([visible(shown(path)) for path in paths])
        hint = "every one is excluded" if found else 'start one with "journal-check init CASES"'
        raise UsageError(f"no journal found in {places}; {hint}")
    return [Target(path) for path in journals]


def distinct(journals: Iterable[Path], exclude: Sequence[str]) -> list[Path]:
    kept: dict[Path, Path] = {}
    for path in journals:
        if not _is_excluded(path, exclude):
            # Data lies beside the name that was given, so a link elsewhere is another journal.
            kept.setdefault(real(path.parent) / path.name, path)
    return list(kept.values())


def _is_excluded(path: Path, patterns: Sequence[str]) -> bool:
    """A pattern may match the path, a folder above it, or any one name in it."""
    if not patterns:
        return False
    relative = PurePosixPath(shown(path))
    names = [*map(str, (relative, *relative.parents[:-1])), *relative.parts]
    globs = [
        shown(Path(glob)) for pattern in patterns for glob in (pattern, pattern.replace("**/", ""))
    ]
    return any(fnmatchcase(name, glob) for name in names for glob in globs)


def journals_under(folder: Path) -> Iterator[Path]:
    ignored = ignored_in(folder)
    if folder in ignored:  # It was asked for by name.
        ignored.clear()
    for parent, folders, names in os.walk(folder, onerror=_refuse):
        folders[:] = sorted(f for f in folders if f[0] != "." and Path(parent, f) not in ignored)
        files = (Path(parent, name) for name in sorted(names) if is_yaml(name))
        yield from (file for file in files if file not in ignored and is_journal(file))


def _refuse(error: OSError) -> None:
    raise UsageError(f"{visible(shown(Path(error.filename)))} cannot be searched: {error.strerror}")


def is_yaml(name: str) -> bool:
    return name.lower().endswith((".yaml", ".yml"))


def is_journal(file: Path) -> bool:
    """By its name or by its text, so that a syntax error hides no journal."""
    if not is_yaml(file.name) or not os.path.isfile(file):
        return False
    if _STUDY.search(file.name):
        return True
    try:
        with file.open("rb") as stream:
            # Without its zero bytes, UTF-16 shows its keys too, and is then refused with a cause.
            text = stream.read(_SEARCHED_BYTES).replace(b"\0", b"").decode("ascii", "ignore")
    except OSError:
        return False
    keys = _top_level_keys(text.replace("\r", "\n"))
    return "journal" in keys or (len(keys) > 1 and not keys.isdisjoint({"counts", "gaps"}))


def _top_level_keys(text: str) -> set[str]:
    first = re.search(r"^( *)(?!---)([^\s#%`])", text, re.MULTILINE)
    if not first:
        return set()
    start = r"(?:^|[{,])\s*" if first[2] == "{" else f"^(?:{first[1]})?"
    return {key.lower() for key in re.findall(start + _KEY, text, re.MULTILINE | re.IGNORECASE)}
