"""Annotations for GitHub Actions."""

from journal_check.base.text import clipped, visible
from journal_check.report.formats import phrases
from journal_check.report.formats.lines import defused
from journal_check.report.model import Finding, Run

_MOST_CHARACTERS = 4000  # GitHub shows 4,096.


def render(report: Run) -> str:
    annotations = (
        _annotation(finding, report.in_repository(finding.file)) for finding in report.findings
    )
    return "".join(f"{line}\n" for line in (*annotations, phrases.summary(report)))


def _annotation(finding: Finding, file: str) -> str:
    properties = {"file": file, "line": str(finding.line), "title": finding.check}
    written = ",".join(f"{name}={_property(value)}" for name, value in properties.items())
    message = clipped(phrases.in_full(finding), _MOST_CHARACTERS)
    return f"::{finding.severity} {written}::{_data(message)}"


def _data(text: str) -> str:
    return "%0A".join(defused(visible(line)).replace("%", "%25") for line in text.split("\n"))


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
