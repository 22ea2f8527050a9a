"""Whether the last run of `reproduce` still speaks for the files as they are. It runs nothing."""

import hashlib
import json
import os
from pathlib import Path
from typing import NamedTuple

from journal_check.base.paths import is_outside, real
from journal_check.base.text import name_key
from journal_check.journal.files import DATA_KEY, INPUT_KEY, REPRODUCE, USES, paths_in_command
from journal_check.repository.git import is_ignored
lazy from journal_check.journal.model import Journal

_BLOCK = 2**22
_LFS_POINTER = b"version https://git-lfs"


class Reproduction(NamedTuple):
    is_stale: bool = False
    is_unknown: bool = False  # A file that would tell is not here.
    trials: int | None = None  # Only if it holds.
    waived: tuple[str, ...] = ()


NOT_REPRODUCED = Reproduction()


def standing_of(journal: Journal, has_own_data: bool) -> Reproduction:
    if not journal.reproduce:
        return NOT_REPRODUCED
    done, files = journal.reproduce.done, [journal.files.get(key) for key in (DATA_KEY, INPUT_KEY)]
    is_here = all(file and not (file.is_external and _is_absent(file.path)) for file in files)
    if not (journal.intact(REPRODUCE) and journal.says_how_to_count and has_own_data and is_here):
        return Reproduction(is_unknown=True)
    if not (done and done.trials and done.trials.isdecimal()):
        return Reproduction(is_stale=True)
    trials, waived = int(done.trials), done.waived or ()
    if done.digest != run_digest(state_of(journal), trials, waived):
        return Reproduction(is_stale=True)
    return Reproduction(trials=trials, waived=waived)


def state_of(journal: Journal) -> object:
    """All that a run depends on."""
    node = journal.tree.find((REPRODUCE,))
    settings = {name_key(key): value for key, value in (node.plain() if node else {}).items()}
    settings.pop("done", None)
    files = [
        file.path
        for key, file in journal.files.items()
        if key in (DATA_KEY, INPUT_KEY) or key[:2] == (REPRODUCE, USES)
    ]
    files += [
        path
        for path in paths_in_command(journal.path, journal.tree)
        if os.path.isfile(path)
        and real(path) != real(journal.path)
        and not is_outside(path, journal.path)
        and not is_ignored(path)
    ]
    # Another column or threshold makes other cases of the same file.
    labels = [[name_key(answer.label.column), answer.label.threshold] for answer in journal.answers]
    return [settings, [*map(file_digest, files)], labels]


def run_digest(state: object, trials: int, waived: tuple[str, ...]) -> str:
    text = json.dumps([state, trials, waived], sort_keys=True)
    return f"sha256-{hashlib.sha256(text.encode()).hexdigest()[:32]}"


def file_digest(path: Path) -> str | None:
    """The same whatever its line ends are, as git may change them. None if it cannot be read."""
    if not os.path.isfile(path):
        return None
    hasher, ends_in_return = hashlib.sha256(), False
    try:
        with path.open("rb") as file:
            while block := file.read(_BLOCK):
                rest = block.removeprefix(b"\n") if ends_in_return else block
                hasher.update(
                    rest.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in rest else rest
                )
                ends_in_return = block.endswith(b"\r")
    except OSError:
        return None
    return hasher.hexdigest()


def _is_absent(path: Path) -> bool:
    try:
        with open(path, "rb") if os.path.isfile(path) else open(os.devnull, "rb") as file:
            return file.read(len(_LFS_POINTER)) in (b"", _LFS_POINTER)
    except OSError:
        return True
