"""From paths to journals."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

lazy from pathspec import GitIgnoreSpec

from journal_check.base.messages import listing
from journal_check.base.paths import real, shown
from journal_check.base.problems import Fault, UsageError
from journal_check.base.text import one_line, visible
from journal_check.repository.git import ignored_in

_STUDY = re.compile(r"(?:^|\.)study\.ya?ml$", re.IGNORECASE)
_KEY = r"""["']?(journal(?=["']? *: *["']?\d)|event|data|coverage|gaps|counts)["']? *:"""
_SEARCHED_BYTES = 4 * 2**20


class Target(NamedTuple):
    path: Path
    content: bytes | None = None  # In place of the file's.
    faults: tuple[Fault, ...] = ()  # Files that git lacks.
    is_tracking_known: bool = True
    frame: object = None  # In place of the data file.
    is_being_updated: bool = False  # Then a seal is worked out anew.
    is_being_sealed: bool = False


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

    # With a prefix, no pattern starts a comment or a negation.
    globs = (shown(Path(pattern)) for pattern in patterns)
    lines = [f"/{glob}" if "/" in glob else f"**/{glob}" for glob in globs]
    return GitIgnoreSpec.from_lines(lines).match_file(shown(path))


def journals_under(folder: Path) -> Iterator[Path]:
    ignored = ignored_in(folder)
    if folder in ignored:  # It was asked for by name.
        ignored.clear()
    pending = [folder]
    while pending:  # `os.walk` recurses, and so fails on deep folders.
        entries = [entry for entry in _entries(pending.pop()) if Path(entry.path) not in ignored]
        folders = [entry for entry in entries if entry.is_dir(follow_symlinks=False)]
        pending += [Path(entry.path) for entry in reversed(folders) if entry.name[0] != "."]
        yield from filter(
            is_journal, (Path(entry.path) for entry in entries if is_yaml(entry.name))
        )


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        return sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        name = one_line(shown(folder), 200)
        raise UsageError(f"{name} cannot be searched: {error.strerror}") from None


def is_yaml(name: str) -> bool:
    return name.lower().endswith((".yaml", ".yml"))


def is_journal(file: Path, source: bytes | None = None) -> bool:
    """By its name or by its text, so that neither a syntax error nor a broken link hides one."""
    if not is_yaml(file.name):
        return False
    is_there = source is not None or os.path.isfile(file)
    if _STUDY.search(file.name):
        return is_there or (os.path.islink(file) and not os.path.exists(file))
    if is_there and source is None:
        with suppress(OSError), file.open("rb") as stream:
            source = stream.read(_SEARCHED_BYTES)
    # Without its zero bytes, UTF-16 shows its keys too, and is then refused with a cause.
    text = (source or b"")[:_SEARCHED_BYTES].replace(b"\0", b"").decode("ascii", "ignore")
    keys = _top_level_keys(text.replace("\r", "\n"))
    return "journal" in keys or (len(keys) > 1 and not keys.isdisjoint({"counts", "gaps"}))


def _top_level_keys(text: str) -> set[str]:
    first = re.search(r"^( *)(?!---)([^\s#%`])", text, re.MULTILINE)
    if not first:
        return set()
    start = r"(?:^|[{,])[ \t]*" if first[2] == "{" else f"^(?:{first[1]})?"
    return {key.lower() for key in re.findall(start + _KEY, text, re.MULTILINE | re.IGNORECASE)}
