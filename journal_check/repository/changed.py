"""From the files of a commit to the journals that it may have broken."""

import os
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from journal_check.base.messages import say
from journal_check.base.paths import real, shown
from journal_check.base.problems import Fault, Invalid
from journal_check.journal.files import DATA_KEY, QUOTED_IN, NamedFile, files_named_by, paths_run_by
from journal_check.journal.includes import files_included_by
from journal_check.repository.discover import Target, distinct, is_journal, is_yaml, journals_under
from journal_check.repository.dvc import outputs_of
from journal_check.repository.git import Index, read_index


def find_affected(
    changed: Sequence[Path], exclude: Sequence[str], for_report: bool
) -> list[Target]:
    """pre-commit may pass the files in batches; `for_report`, each gives all the journals."""
    index, wants_all = read_index(), False
    sparse = dict(_outside_checkout(index)) if index else {}
    if index and os.environ.get("PRE_COMMIT") == "1":
        staged = index.changes()
        # Then it was run with --all-files or --files.
        wants_all = for_report and not {*map(real, changed)} <= {*map(real, staged)}
        changed = [*changed, *(path for path in staged if for_report or not is_journal(path))]
    changes = _Changes(changed)
    targets = []
    for journal in distinct([*_on_disk(index), *sparse, *filter(is_journal, changed)], exclude):
        source = sparse.get(journal)
        named = files_named_by(journal, source)
        gone = [file for file in named if _is_gone(file, index)]
        is_broken_link = source is None and not os.path.exists(journal)
        is_touched = changes.touch(journal) or any(map(changes.touch_file, named))
        implied = chain(_included(named, journal), paths_run_by(journal, source))
        is_touched = is_touched or any(map(changes.touch, implied))
        if wants_all or gone or is_touched or is_broken_link:
            faults = tuple(_untracked(file) for file in gone if os.path.isfile(file.path))
            targets.append(Target(journal, source, faults, index is not None))
    return sorted(targets, key=lambda target: shown(target.path))


def _included(named: Sequence[NamedFile], journal: Path) -> Iterator[Path]:
    for file in named:
        if file.key[0] == QUOTED_IN:
            yield from files_included_by(file.path, journal)


def _untracked(file: NamedFile) -> Fault:
    hint = say('run "git add" on it')
    if file.key == DATA_KEY:
        hint = say("{fix}; for data kept outside git, write external: true", fix=hint)
    message = say("the file named in {key} is not in git's index")
    return Invalid(message, hint, "data-not-tracked").at(file.key)


class _Changes:
    def __init__(self, paths: Sequence[Path]) -> None:
        # A folder may be a submodule. DVC keeps a pointer in place of a file or a folder.
        outputs = (output for path in paths for output in outputs_of(path))
        self.paths = set(map(real, (*paths, *outputs)))
        self.pipelines = {real(path).parent for path in paths if path.name == "dvc.lock"}

    def touch(self, path: Path) -> bool:
        return not self.paths.isdisjoint(_places_of(path))

    def touch_file(self, file: NamedFile) -> bool:
        may_be_output = file.is_external and not self.pipelines.isdisjoint(_places_of(file.path))
        return may_be_output or self.touch(file.path)


def _places_of(file: Path) -> set[Path]:
    """The file, and the folders around both it and the link that names it."""
    return {real(file), *real(file).parents, real(file.parent), *real(file.parent).parents}


def _on_disk(index: Index | None) -> list[Path]:
    if index is None:
        return list(journals_under(Path()))
    names = sorted(filter(is_yaml, index.files))
    return [file for name in names if is_journal(file := index.root / name)]


def _outside_checkout(index: Index) -> Iterator[tuple[Path, bytes]]:
    for name in sorted(filter(is_yaml, index.sparse)):
        file = index.root / name
        if not os.path.lexists(file) and is_journal(file, source := index.content(name)):
            yield file, source


def _is_gone(file: NamedFile, index: Index | None) -> bool:
    if file.is_external:
        return False
    if index is None:
        return not os.path.isfile(file.path)
    is_here = os.path.isfile(file.path) or index.may_be_absent(file.path)
    return not (is_here and index.holds(file.path))
