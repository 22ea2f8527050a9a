"""From the files of a commit to the journals that it may have broken."""

import os
from collections.abc import Sequence
from pathlib import Path

from journal_check.discover import Target, distinct, is_journal, is_yaml, journals_under
from journal_check.git import Index, read_index
from journal_check.journal.files import NamedFile, files_named_by
from journal_check.paths import real, shown


def find_affected(changed: Sequence[Path], exclude: Sequence[str]) -> list[Target]:
    index = read_index()
    folders = [real(path) for path in changed if os.path.isdir(path)]  # Such as a submodule.
    files = set(map(real, changed))

    def has_changed(path: Path) -> bool:
        path = real(path)
        return path in files or any(map(path.is_relative_to, folders))

    targets = []
    journals = [*_in_repository(index), *filter(is_journal, changed)]
    for journal in distinct(journals, exclude):
        named = files_named_by(journal)
        gone = [file for file in named if _is_gone(file, index)]
        if gone or has_changed(journal) or any(has_changed(file.path) for file in named):
            untracked = tuple(file.key for file in gone if os.path.isfile(file.path))
            targets.append(Target(journal, untracked if index else None))
    return sorted(targets, key=lambda target: shown(target.path))


def _in_repository(index: Index | None) -> list[Path]:
    if index is None:
        return list(journals_under(Path()))
    names = sorted(filter(is_yaml, index.files))
    return [file for name in names if is_journal(file := index.root / name)]


def _is_gone(file: NamedFile, index: Index | None) -> bool:
    if file.may_be_absent:
        return False
    return not os.path.isfile(file.path) or (index is not None and not index.holds(file.path))
