"""The JSON report. Its shape has its own version: keys may be added, and none is taken away."""

import json
from dataclasses import asdict
from fractions import Fraction
from typing import Any

from journal_check.base.messages import Message
from journal_check.base.text import json_escaped
from journal_check.report.model import (
    CoverageResult,
    Finding,
    GapResult,
    InputFile,
    JournalReport,
    QuoteResult,
    Requirement,
    RevisionResult,
    RuleResult,
    Run,
)
from journal_check.report.results import GroupResult, MetricResult
from journal_check.stats.claims import Verdict
from journal_check.stats.table import CELLS, MARGINS, Table
from journal_check.version import VERSION

Json = dict[str, Any]


def render(report: Run) -> str:
    journals = [_journal(journal) for journal in report.journals]
    return dump({"report": 1, "version": VERSION, "ok": report.ok, "journals": journals})


def dump(value: Json) -> str:
    text = json.dumps(value, indent=2, ensure_ascii=False, allow_nan=False, default=_plain)
    return json_escaped(text) + "\n"


def _plain(value: Fraction | Message) -> float | str:
    return str(value) if isinstance(value, Message) else float(value)


def _pick(source: object, *names: str) -> Json:
    return {name: getattr(source, name) for name in names}


def _journal(journal: JournalReport) -> Json:
    event, rule = journal.event, journal.rule
    return {
        **_pick(journal, "path", "sha256", "status", "title", "authors", "limitations"),
        "event": {"definition": event.text, **_pick(event, "reading", "labelling")},
        "rule": {"definition": rule.text, "reading": rule.reading},
        "data": asdict(journal.data) if journal.data else dict.fromkeys(InputFile.__annotations__),
        "findings": [_finding(finding) for finding in journal.findings],
        "waived": [{**_finding(finding), "reason": finding.waiver} for finding in journal.waived],
        "waivers": [vars(note) for note in journal.waivers],
        "skipped": [vars(note) for note in journal.skipped],
        "coverage": _coverage(journal.coverage),
        "gaps": [_gap(gap) for gap in journal.gaps],
        "groups": [_group(group) for group in journal.groups],
        "other_rules": [_rule(rule) for rule in journal.other_rules],
        "raters": [vars(raters) for raters in journal.raters],
        "quotes": [_quote(quote) for quote in journal.quotes],
        "unread": [unread._asdict() for unread in journal.unread],
        "unread_percentages": journal.unread_percentages,
        "writeups": [_pick(file, "path", "sha256") for file in journal.writeups],
        "revisions": [_revision(revision) for revision in journal.revisions],
        "seal": journal.seal and {"date": journal.seal.date, "since": _summed(journal.seal.since)},
        "reproduced": _reproduced(journal),
        "requirements": [_requirement(requirement) for requirement in journal.requirements],
        **journal.voice._asdict(),
    }


def _revision(revision: RevisionResult) -> Json:
    was = {"was": _summed(revision.was)} if revision.was else {}
    return {**_pick(revision, "date", "changed"), **was, "reason": revision.reason}


def _reproduced(journal: JournalReport) -> Json | None:
    run = journal.reproduction
    if run.trials is None:
        return None
    return {"trials": run.trials} | ({"waived": run.waived} if run.waived else {})


def _summed(table: Table | None) -> Json | None:
    return _table(table, table.total) if table else None


def _finding(finding: Finding) -> Json:
    return _pick(finding, "check", "severity", "file", "line", "lines", "count", "message", "hint")


def _requirement(requirement: Requirement) -> Json:
    return {
        "id": requirement.topic.name.lower(),
        **_pick(requirement, "name", "stard", "state", "note", "is_unmet"),
    }


def _quote(quote: QuoteResult) -> Json:
    value = quote.figure.value
    is_count = quote.metric in (*CELLS, *MARGINS)
    return {
        **_pick(quote, "file", "line", "text", "metric"),
        "value": int(value) if is_count and value is not None else value,
        **_pick(quote, "relation", "state", "group", "rule", "why"),
        "about": quote.about and {"rule": quote.about[0], "group": quote.about[1]},
    }


def _rule(rule: RuleResult) -> Json:
    paired = zip(("events", "non_events"), rule.paired, strict=False)
    return {
        "name": rule.name,
        "definition": rule.definition.text,
        "reading": rule.definition.reading,
        "groups": [_group(group) for group in rule.groups],
        "paired": {among: cases._asdict() for among, cases in paired} or None,
    }


def _coverage(coverage: CoverageResult) -> Json:
    return {
        **_pick(coverage, "population", "basis", "expected", "counted", "absent", "unknown"),
        **_pick(coverage, "excluded", "sampling", "period", "grid", "row_times", "taken_out"),
        "surplus": coverage.surplus,
        "calendar": coverage.calendar and _pick(coverage.calendar, "path", "sha256"),
        "holes": [
            {"series": hole.series, "from": hole.start, "to": hole.end, "slots": hole.slots}
            for hole in coverage.holes
        ],
    }


def _gap(gap: GapResult) -> Json:
    known = {name: getattr(gap.rows, name, None) for name in ("events", "warnings")}
    return {**_pick(gap, "kind", "reason", "where", "declared", "found"), **known}


def _table(table: Table | None, total: int | None) -> Json | None:
    return {**vars(table), "total": total} if table else None


def _group(group: GroupResult) -> Json:
    return {
        **_pick(group, "name", "where"),
        "declared": _table(group.declared, group.declared_total),
        "recounted": _table(group.recounted, group.recounted.total if group.recounted else None),
        "metrics": {name: _metric(result) for name, result in group.metrics.items()},
        "at_prevalence": [vars(point) for point in group.at_prevalence],
        "claims": [_claim(verdict) for verdict in group.claims],
        **_pick(group, "event_runs", "in_gaps"),
        "episodes": group.episodes and group.episodes._asdict(),
    }


def _metric(result: MetricResult) -> Json:
    more = () if result.clusters is None else ("standard_error", "clusters")
    return _pick(result, "value", "numerator", "denominator", "interval", "bounds", *more)


def _claim(verdict: Verdict) -> Json:
    claim, interval = verdict.claim, verdict.interval
    return {
        "metric": claim.metric.name,
        "prevalence": claim.prevalence and claim.prevalence.value,
        "claimed": claim.figure.text,
        "value": verdict.true,
        "holds": verdict.holds,
        "interval": interval
        and {**_pick(interval, "status", "method"), "value": interval.true, "level": claim.level},
    }
