"""Annotations for GitHub Actions."""

from collections.abc import Iterator

from journal_check.base.text import clipped, visible
from journal_check.report.formats import past_phrases, phrases
from journal_check.report.formats.lines import defused
from journal_check.report.model import Finding, JournalReport, Run

_MOST_CHARACTERS = 4000  # GitHub shows 4,096.


def render(report: Run) -> str:
    annotations = (
        _annotation(finding, report.in_repository(finding.file)) for finding in report.findings
    )
    notices = (line for journal in report.journals for line in _notice(journal, report))
    return "".join(f"{line}\n" for line in (*annotations, *notices, phrases.summary(report)))


def _notice(journal: JournalReport, report: Run) -> Iterator[str]:
    if record := past_phrases.record(journal):
        text = clipped("\n".join(map(str, record)), _MOST_CHARACTERS)
        yield f"::notice file={_property(report.in_repository(journal.path))}::{_data(text)}"


def _annotation(finding: Finding, file: str) -> str:
    properties = {"file": file, "line": str(finding.line), "title": finding.check}
    written = ",".join(f"{name}={_property(value)}" for name, value in properties.items())
    message = clipped(phrases.in_full(finding), _MOST_CHARACTERS)
    return f"::{finding.severity} {written}::{_data(message)}"


def _data(text: str) -> str:
    return "%0A".join(defused(visible(line)).replace("%", "%25") for line in text.split("\n"))


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
