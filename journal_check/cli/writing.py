"""The one place that writes a file: whole or not at all, and as the same file to its users."""

import os
import shutil
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from journal_check.base.paths import leaves_by_link, real, shown
from journal_check.base.problems import UsageError
from journal_check.base.text import visible
from journal_check.cli.ledger import drafts, written


def write_file(path: Path, content: bytes, old: bytes | None, journals: Sequence[Path]) -> None:
    """Replaces `old`, which is None for a new file. `journals` say what the project is."""
    target = real(path)
    draft = target.with_name(f".journal-check-{os.urandom(6).hex()}.tmp")
    require_replaceable(path, old, journals)
    with refusing_system_errors(path):
        try:
            drafts.add(str(draft))
            _write_draft(draft, content, None if old is None else path)
            require_replaceable(path, old, journals)  # Syncing the draft can take a while.
            draft.replace(target)
            written.append(visible(shown(path)))
        finally:
            draft.unlink(missing_ok=True)
    _sync_folder(target.parent)


def require_replaceable(path: Path, old: bytes | None, journals: Sequence[Path]) -> None:
    """Refuses a file that `write_file` would refuse, so that a run can stop before it writes."""
    if current_content(path, journals) != old:
        raise _refusal(path, "it has changed since it was read")
    if old is None:
        return
    if not os.access(path, os.W_OK):
        raise _refusal(path, "it is read-only")
    if os.stat(path).st_nlink > 1:
        raise _refusal(path, "it has other hard links, which would keep the old text")


def current_content(path: Path, journals: Sequence[Path]) -> bytes | None:
    """Of a file that is to be written; None if it is not there."""
    if leaves_by_link(path, journals):
        raise _refusal(path, "a link leads from it to outside the project")
    if not os.path.isdir(real(path).parent):
        raise _refusal(path, "its folder is not there")
    if not os.path.lexists(real(path)):
        return None
    if not os.path.isfile(path):
        raise _refusal(path, "it is not a regular file")
    with refusing_system_errors(path):
        return path.read_bytes()


def _write_draft(draft: Path, content: bytes, original: Path | None) -> None:
    # Nobody else may open the draft before it has the original's owner and mode.
    mode = 0o600 if original else 0o666
    with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        if original:
            _copy_owner(original, draft)
            shutil.copystat(original, draft)  # With its extended attributes, such as ACLs.
            if stat.S_IMODE(draft.stat().st_mode) != stat.S_IMODE(original.stat().st_mode):
                raise _refusal(original, "its permissions could not be kept")
        file.write(content)
        file.flush()
        os.utime(draft)
        os.fsync(file.fileno())


def _copy_owner(original: Path, draft: Path) -> None:
    wanted, current = original.stat(), draft.stat()
    if (wanted.st_uid, wanted.st_gid) != (current.st_uid, current.st_gid):
        try:
            os.chown(draft, wanted.st_uid, wanted.st_gid)
        except OSError:
            raise _refusal(original, "its owner or its group could not be kept") from None


def _sync_folder(folder: Path) -> None:
    """Makes the new name last. Some systems cannot sync a folder."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _refusal(path: Path, cause: str | None) -> UsageError:
    return UsageError(f"{visible(shown(path))} cannot be written: {cause}")


@contextmanager
def refusing_system_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _refusal(path, error.strerror) from None
