"""The few questions that are put to git. Outside a repository, each answer is None."""

import os
import subprocess
from pathlib import Path
from typing import NamedTuple

from journal_check.paths import real

_SUBMODULE = b"160000"


class Index(NamedTuple):
    root: Path
    files: frozenset[str]  # Relative to the root, with /.
    submodules: tuple[str, ...]

    def holds(self, file: Path) -> bool:
        """Whether a clone has the file: a link is no use without what it points to."""
        link = [real(file.parent) / file.name] if file.is_symlink() else []
        return all(map(self._lists, [real(file), *link]))

    def _lists(self, file: Path) -> bool:
        try:
            name = file.relative_to(self.root).as_posix()
        except ValueError:
            return False
        return name in self.files or name.startswith(self.submodules)


def read_index() -> Index | None:
    top = _git(Path(), "rev-parse", "--show-toplevel")
    root = real(Path(os.fsdecode(top.removesuffix(b"\n")))) if top else None
    listing = _git(root, "ls-files", "-z", "--stage") if root else None
    if root is None or listing is None:
        return None
    entries = [entry.split(b"\t", 1) for entry in listing.split(b"\0") if entry]
    modules = (os.fsdecode(name) + "/" for mode, name in entries if mode.startswith(_SUBMODULE))
    return Index(root, frozenset(os.fsdecode(name) for _, name in entries), tuple(modules))


def ignored_in(folder: Path) -> set[Path]:
    """The ignored files and folders below a folder."""
    options = "--others", "--ignored", "--exclude-standard", "--directory"
    listing = _git(folder, "ls-files", "-z", *options) or b""
    return {folder / os.fsdecode(name) for name in listing.split(b"\0") if name}


def _git(folder: Path, *arguments: str) -> bytes | None:
    try:
        done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=False)
    except OSError:
        return None
    return None if done.returncode else done.stdout
