"""SARIF 2.1.0, for code scanning."""

from urllib.parse import quote

from journal_check.checks import CHECKS
from journal_check.checks.registry import Check
from journal_check.formats import phrases
from journal_check.formats.json import Json, dump
from journal_check.report.model import Finding, Report
from journal_check.version import VERSION

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"


def render(report: Report) -> str:
    driver = {"name": "journal-check", "version": VERSION, "rules": [*map(_rule, CHECKS.values())]}
    run = {"tool": {"driver": driver}, "results": [*map(_result, report.findings)]}
    return dump({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(check: Check) -> Json:
    return {
        "id": check.id,
        "shortDescription": {"text": check.summary},
        "fullDescription": {"text": f"{check.summary} Why: {check.why}"},
        "help": {"text": f"Why: {check.why}\nFix: {check.fix}"},
        "defaultConfiguration": {"level": check.severity},
    }


def _result(finding: Finding) -> Json:
    place = {
        "artifactLocation": {"uri": quote(finding.file)},
        "region": {"startLine": finding.line},
    }
    # In a message, [text](target) is a link.
    text = phrases.in_full(finding).replace("](", "\\](")
    return {
        "ruleId": finding.check,
        "ruleIndex": list(CHECKS).index(finding.check),
        "level": finding.severity,
        "message": {"text": text},
        "locations": [{"physicalLocation": place}],
    }
