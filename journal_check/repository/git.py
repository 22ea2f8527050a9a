"""The few questions that are put to git."""

import os
import subprocess
from pathlib import Path
from typing import NamedTuple

from journal_check.base.paths import real
from journal_check.base.problems import UsageError
from journal_check.base.text import one_line

_SUBMODULE = b"160000"


class Index(NamedTuple):
    root: Path
    files: frozenset[str]  # Relative to the root, with /.
    sparse: frozenset[str]  # Those that a sparse checkout leaves out.
    submodules: tuple[str, ...]

    def holds(self, file: Path) -> bool:
        """Whether a clone has the file: a link is no use without what it points to."""
        link = self._name(real(file.parent) / file.name)
        names = [link] if self._is_annexed(file) else [link, self._name(real(file))]
        return all(name in self.files or name.startswith(self.submodules) for name in names)

    def may_be_absent(self, file: Path) -> bool:
        """Whether git holds the file without having it on disk."""
        name = self._name(real(file))
        is_in_module = any(
            name.startswith(module) and not os.path.exists(self.root / module / ".git")
            for module in self.submodules
        )
        return name in self.sparse or is_in_module or self._is_annexed(file)

    def _is_annexed(self, file: Path) -> bool:
        return os.path.islink(file) and "/annex/objects/" in real(file).as_posix()

    def _name(self, file: Path) -> str:
        return file.relative_to(self.root).as_posix() if file.is_relative_to(self.root) else ""

    def content(self, name: str) -> bytes:
        return _git(self.root, "cat-file", "blob", f":0:{name}")

    def changes(self) -> list[Path]:
        """What pre-commit is checking, with what its `exclude` hides and what was deleted."""
        ends = [os.environ.get(f"PRE_COMMIT_{end}_REF", "") for end in ("FROM", "TO")]
        options = "diff", "--name-only", "--no-renames", "--ignore-submodules=dirty", "-z"
        if not all(ends):
            listing = _git(self.root, *options, "--cached")
        else:
            try:
                listing = _git(self.root, *options, "...".join(ends), "--")
            except UsageError:  # They have no commit in common.
                listing = _git(self.root, *options, "..".join(ends), "--")
        return [self.root / name for name in _names(listing)]


def read_index() -> Index | None:
    """None outside a repository. If git refuses one, no commit may pass as if it had none."""
    try:
        top = _git(Path(), "rev-parse", "--show-toplevel")
    except OSError:
        return None
    except UsageError as refusal:
        if "not a git repository" in str(refusal):
            return None
        raise
    root = real(Path(os.fsdecode(top.removesuffix(b"\n"))))
    listing = _git(root, "ls-files", "-z", "--stage", "-t")
    entries = [entry.split(b"\t", 1) for entry in listing.split(b"\0") if entry]
    return Index(
        root,
        frozenset(os.fsdecode(name) for _, name in entries),
        frozenset(os.fsdecode(name) for state, name in entries if state.startswith(b"S")),
        tuple(os.fsdecode(name) + "/" for state, name in entries if state[2:8] == _SUBMODULE),
    )


def ignored_in(folder: Path) -> set[Path]:
    """The ignored files and folders below a folder; none, if git cannot say."""
    options = "--others", "--ignored", "--exclude-standard", "--directory"
    try:
        return {folder / name for name in _names(_git(folder, "ls-files", "-z", *options))}
    except OSError, UsageError:
        return set()


def is_ignored(file: Path) -> bool:
    try:
        return bool(_git(file.parent, "check-ignore", "--", file.name))
    except OSError, UsageError:  # It exits with 1 for a file that is not.
        return False


def _names(listing: bytes) -> list[str]:
    return [os.fsdecode(name) for name in listing.split(b"\0") if name]


def _git(folder: Path, *arguments: str) -> bytes:
    english = os.environ | {"LC_ALL": "C"}
    done = subprocess.run(["git", *arguments], cwd=folder, env=english, capture_output=True)
    if done.returncode:
        cause = one_line(done.stderr.decode(errors="replace"), 500)
        raise UsageError(f"git cannot say what this commit holds: {cause}")
    return done.stdout
