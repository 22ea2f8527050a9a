"""The reports that a check writes, and the files that they may replace."""

import os
from collections.abc import Sequence
from pathlib import Path

from journal_check.api import Report
from journal_check.base.messages import listing
from journal_check.base.paths import real, shown
from journal_check.base.problems import UsageError
from journal_check.base.text import visible
from journal_check.cli.writing import (
    current_content,
    refusing_system_errors,
    require_replaceable,
    write_file,
)
from journal_check.report.formats import BY_EXTENSION
from journal_check.report.recognising import is_report
lazy from journal_check.journal.files import files_named_by

_MOST_SUMMARY_BYTES = 2**20  # GitHub drops a larger summary whole.
_CUT_NOTE = b"\n\n*Cut short: a step summary holds 1 MiB. Use `--report` for the whole report.*\n"


def require_writable(reports: Sequence[Path], journals: Sequence[Path]) -> None:
    """Refuses before the check starts what would be refused after it."""
    if not reports:
        return

    inputs = [*journals, *(file.path for journal in journals for file in files_named_by(journal))]
    for report in reports:
        name = visible(shown(report))
        if any(_is_same(report, file) for file in inputs):
            raise UsageError(f"{name} is an input, so no report is written over it")
        if report.suffix.lower() not in BY_EXTENSION:
            raise UsageError(f"{name} does not end in {listing(list(BY_EXTENSION), 'or')}")
        if report.suffix.lower() == ".svg" and len(journals) != 1:
            raise UsageError(f"{name} draws one journal, and this run has {len(journals)}")
        require_replaceable(report, _earlier_report(report, journals), journals)


def _earlier_report(path: Path, journals: Sequence[Path]) -> bytes | None:
    content = current_content(path, journals)
    if content and not is_report(content):
        raise UsageError(
            f"{visible(shown(path))} is not a report of journal-check, so it was left as it is; "
            "choose another name, or delete the file"
        )
    return content


def _is_same(first: Path, second: Path) -> bool:
    try:
        return os.path.samefile(first, second)
    except OSError, ValueError:
        return real(first) == real(second)


def write_reports(paths: Sequence[Path], report: Report) -> None:
    journals = [Path(journal.path) for journal in report.journals]
    for path in paths:
        content = report.render(BY_EXTENSION[path.suffix.lower()]).encode(errors="replace")
        write_file(path, content, _earlier_report(path, journals), journals)


def append_step_summary(report: Report) -> None:
    """The runner owns this file and other steps share it, so it is added to, never replaced."""
    if not (name := os.environ.get("GITHUB_STEP_SUMMARY")):
        return
    summary = report.render("markdown").encode(errors="replace")
    with refusing_system_errors(Path(name)), open(name, "ab") as file:
        summary = b"\n" + summary if file.tell() else summary
        room = _MOST_SUMMARY_BYTES - file.tell()
        if len(summary) > room:
            kept = summary[: max(room - len(_CUT_NOTE), 0)].rpartition(b"\n\n")[0]
            summary = kept + _CUT_NOTE if room >= len(_CUT_NOTE) else b""
        file.write(summary)
