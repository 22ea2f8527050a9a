"""SARIF 2.1.0, for code scanning."""

from urllib.parse import quote

from journal_check.checks import CHECKS
from journal_check.checks.registry import Check
from journal_check.report.formats import past_phrases, phrases
from journal_check.report.formats.json import Json, dump
from journal_check.report.model import Finding, Run
from journal_check.version import VERSION

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"


def render(report: Run) -> str:
    driver = {"name": "journal-check", "version": VERSION, "rules": [*map(_rule, CHECKS.values())]}
    results = [_result(finding, report.in_repository(finding.file)) for finding in report.findings]
    run: Json = {"tool": {"driver": driver}, "results": results}
    records = {
        report.in_repository(journal.path): [str(line) for line in record]
        for journal in report.journals
        if (record := past_phrases.record(journal))
    }
    if records:
        run["properties"] = {"record": records}
    return dump({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _message(text: str) -> Json:
    # In a message, [text](target) is a link, and {0} a placeholder.
    return {"text": text.replace("](", "\\](").replace("{", "{{").replace("}", "}}")}


def _rule(check: Check) -> Json:
    summary, why, fix = check.parts
    return {
        "id": check.id,
        "shortDescription": _message(summary),
        "fullDescription": _message(f"{summary} Why: {why}"),
        "help": _message(f"Why: {why}\nFix: {fix}"),
        "defaultConfiguration": {"level": check.severity},
    }


def _result(finding: Finding, file: str) -> Json:
    place = {
        "artifactLocation": {"uri": quote(file)},
        "region": {"startLine": finding.line},
    }
    return {
        "ruleId": finding.check,
        "ruleIndex": list(CHECKS).index(finding.check),
        "level": finding.severity,
        "message": _message(phrases.in_full(finding)),
        "locations": [{"physicalLocation": place}],
    }
