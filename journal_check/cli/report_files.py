"""The files that the command writes."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from journal_check.api import Report
from journal_check.base.messages import listing
from journal_check.base.paths import real, shown
from journal_check.base.problems import UsageError
from journal_check.base.text import visible
from journal_check.cli.process import drafts
from journal_check.report.formats import BY_EXTENSION

_MOST_SUMMARY_BYTES = 2**20  # GitHub drops a larger summary whole.
_CUT_NOTE = b"\n\n*Cut short: a step summary holds 1 MiB. Use `--report` for the whole report.*\n"


def require_writable(reports: Sequence[Path], journals: Sequence[Path]) -> None:
    """Refuses before the check starts what would be refused after it."""
    if not reports:
        return
    from journal_check.journal.files import files_named_by

    inputs = [*journals, *(file.path for journal in journals for file in files_named_by(journal))]
    for report in reports:
        name = visible(shown(report))
        if any(_is_same(report, file) for file in inputs):
            raise UsageError(f"{name} is an input, so no report is written over it")
        if report.suffix.lower() not in BY_EXTENSION:
            raise UsageError(f"{name} does not end in {listing(list(BY_EXTENSION), 'or')}")
        if report.suffix.lower() == ".svg" and len(journals) != 1:
            raise UsageError(f"{name} draws one journal, and this run has {len(journals)}")
        if not os.path.isdir(report.parent):
            raise UsageError(f"{name} cannot be written: its folder is not there")
        if os.path.exists(report) and not os.path.isfile(report):
            raise UsageError(f"{name} cannot be written: it is not a regular file")


def _is_same(first: Path, second: Path) -> bool:
    try:
        return os.path.samefile(first, second)
    except (OSError, ValueError):
        return real(first) == real(second)


def write_reports(paths: Sequence[Path], report: Report) -> None:
    for path in paths:
        write_atomically(path, report.render(BY_EXTENSION[path.suffix.lower()]))


def write_atomically(path: Path, text: str) -> None:
    target = real(path)
    draft = target.with_name(f".journal-check-{os.urandom(6).hex()}.tmp")
    with _refusing_system_errors(path):
        try:
            drafts.add(str(draft))
            draft.write_bytes(text.encode(errors="replace"))
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def append_step_summary(report: Report) -> None:
    if not (name := os.environ.get("GITHUB_STEP_SUMMARY")):
        return
    summary = report.render("markdown").encode(errors="replace")
    with _refusing_system_errors(Path(name)), open(name, "ab") as file:
        summary = b"\n" + summary if file.tell() else summary
        room = _MOST_SUMMARY_BYTES - file.tell()
        if len(summary) > room:
            kept = summary[: max(room - len(_CUT_NOTE), 0)].rpartition(b"\n\n")[0]
            summary = kept + _CUT_NOTE if room >= len(_CUT_NOTE) else b""
        file.write(summary)


@contextmanager
def _refusing_system_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(f"{visible(shown(path))} cannot be written: {error.strerror}") from None
