"""The sentences of a report for people, so that text, Markdown and HTML say the same."""

from collections.abc import Iterable, Iterator

from journal_check.problems import Severity
from journal_check.report.model import (
    CoverageResult,
    Definition,
    Finding,
    GapResult,
    JournalReport,
    Report,
    Status,
)
from journal_check.report.results import AtPrevalence, GroupResult, MetricResult, RaterResult
from journal_check.stats.claims import IntervalStatus, Verdict
from journal_check.stats.metrics import METRICS
from journal_check.stats.table import CELLS
from journal_check.wording import counted, listing, percent, quoted

SCOPE = (
    "A pass means that the journal agrees with its rows. "
    "Label quality, future performance and profit are not checked."
)
STARD = "The STARD 2015 items are pointers for a reviewer, not a claim of compliance."
_FOLLOWS_SAMPLING = "* Set by the share of events chosen for this case-control sample."


def verdict(journal: JournalReport) -> str:
    opening = {
        Status.PASS: "The journal agrees with its rows",
        Status.FAIL: "The journal does not hold",
        Status.UNVERIFIED: "The journal adds up, but its rows were not checked",
    }[journal.status]
    return f"{opening}: {tally(journal.findings)}." if journal.findings else f"{opening}."


def tally(findings: Iterable[Finding]) -> str:
    severities = [finding.severity for finding in findings]
    return listing([counted(severities.count(s), s) for s in Severity if s in severities])


def summary(report: Report) -> str:
    statuses = [journal.status for journal in report.journals]
    words = {Status.PASS: "passed", Status.FAIL: "failed", Status.UNVERIFIED: "unverified"}
    parts = [f"{statuses.count(s):,} {word}" for s, word in words.items() if s in statuses]
    text = f"{counted(len(statuses), 'journal')}: {', '.join(parts) or 'nothing to check'}"
    text += f"; {tally(report.findings)}" if report.findings else ""
    return text + (
        ", and warnings fail a strict run." if report.strict and report.findings else "."
    )


def places(finding: Finding) -> str | None:
    if finding.count == 1 or len(finding.lines) == 1:
        return None
    lines = [str(line) for line in finding.lines]
    more = [f"{finding.count - len(lines):,} more"] if finding.count > len(lines) else []
    return f"{finding.count:,} rows: lines {listing(lines + more)}"


def in_full(finding: Finding) -> str:
    """For the formats that give a finding one text."""
    return "\n".join(filter(None, (finding.message, places(finding), f"Fix: {finding.hint}")))


def facts(journal: JournalReport) -> Iterator[tuple[str, str]]:
    """What the journal states, under a short label each."""
    coverage = journal.coverage
    if journal.authors:
        yield "Authors", ", ".join(journal.authors)
    yield "Event", _definition(journal.event)
    if journal.event.labelling:
        yield "Labelling", journal.event.labelling
    yield "Rule", _definition(journal.rule)
    if data := journal.data:
        yield (
            "Data",
            f"{data.path}, {'not read' if data.rows is None else counted(data.rows, 'row')}",
        )
    yield "Population", coverage.population or "not given"
    if coverage.sampling:
        yield "Sampling", coverage.sampling
    if coverage.period:
        basis = "verified against the rows" if coverage.is_period_verified else "as declared"
        yield "Period", f"{coverage.period}, {basis}"
    if coverage.grid:
        yield "Grid" if coverage.basis == "grid" else "Scope", coverage.grid
    yield "Coverage", _flow(coverage)


def _definition(definition: Definition) -> str:
    text = definition.text or "not described"
    return f"{text} (in the data: {definition.reading})" if definition.reading else text


def _flow(coverage: CoverageResult) -> str:
    is_verified = coverage.basis == "grid" and coverage.is_recounted
    expected = f"{number(coverage.expected)} expected, "
    expected += "verified on a grid" if is_verified else "as declared"
    if coverage.counted is None:
        return expected
    kinds = {"absent": coverage.absent, "unknown": coverage.unknown, "excluded": coverage.excluded}
    parts = [f"{number(cases)} {kind}" for kind, cases in kinds.items() if cases != 0]
    return f"{expected}: {', '.join([f'{coverage.counted:,} counted', *parts])}"


def number(count: int | None) -> str:
    return "an unknown number" if count is None else f"{count:,}"


def no_gaps(journal: JournalReport) -> str:
    return "none declared" if journal.declares_gaps else "not stated"


def gap_size(gap: GapResult) -> str:
    text = f"{number(gap.declared)} {gap.kind or 'of no stated kind'}"
    return text if gap.found in (None, gap.declared) else f"{text} ({gap.found:,} found)"


def gap_contents(gap: GapResult) -> str:
    """What is known of its rows."""
    if not gap.rows:
        return "not checked" if gap.found is None else "no rows"
    parts = [counted(gap.rows.events, "known event"), counted(gap.rows.warnings, "known warning")]
    if unknown := gap.rows.total - gap.rows.known.total:
        parts.append(f"{counted(unknown, 'row')} with an unknown label")
    return ", ".join(parts)


def shown_groups(journal: JournalReport) -> list[GroupResult]:
    return [group for group in journal.groups if group.table]


def group_title(group: GroupResult) -> str:
    return f"Group {group.name}" if group.where else "All counted cases"


def group_source(group: GroupResult) -> str:
    where = f"{group.where}; " if group.where else ""
    if not group.recounted:
        return f"{where}as declared, not recounted"
    if not group.declared:
        return f"{where}recounted from the rows"
    if group.declared == group.recounted:
        return f"{where}recounted, and as declared"
    cells = zip(CELLS, group.declared.cells, strict=True)
    return f"{where}recounted; the journal has {', '.join(f'{c} {n:,}' for c, n in cells)}"


def plain_sentences(group: GroupResult) -> str:
    assert group.table is not None
    table, verb = group.table, "was" if group.table.tp == 1 else "were"
    precision, recall = group.metrics["precision"].text, group.metrics["recall"].text
    warnings = f"Of {counted(table.warnings, 'warning')}, {table.tp:,} {verb} right ({precision})."
    events = f"Of {counted(table.events, 'event')}, {table.tp:,} {verb} found ({recall})."
    return (
        f"{warnings if table.warnings else 'There were no warnings, so precision is undefined.'} "
        f"{events if table.events else 'There were no events, so recall is undefined.'}"
    )


def metric_label(result: MetricResult) -> str:
    return result.metric.label + (" *" if result.follows_sampling else "")


def interval(result: MetricResult) -> str:
    return result.metric.format_range(result.interval) if result.interval else ""


def group_notes(group: GroupResult) -> Iterator[str]:
    assert group.table is not None
    if any(result.follows_sampling for result in group.headline):
        yield _FOLLOWS_SAMPLING
    if any(result.interval for result in group.headline):
        yield "Intervals are 95% Wilson intervals, and assume independent cases."
    elif group.event_runs:
        runs = counted(group.event_runs, "unbroken run")
        yield f"No intervals, as neighbouring slots are not independent: the events lie in {runs}."
    ranges = [
        f"{result.metric.label} {result.metric.format_range(result.bounds)}"
        for result in group.headline
        if result.bounds and result.bounds != (result.exact, result.exact)
    ]
    if ranges:
        yield f"With the cases in gaps put back, the whole group could have {listing(ranges)}."
    yield from map(_at_prevalence, group.at_prevalence)


def _at_prevalence(point: AtPrevalence) -> str:
    precision, npv = (METRICS["precision"].format(v) for v in (point.precision, point.npv))
    return f"At a prevalence of {prevalence(point)}, precision would be {precision} and NPV {npv}."


def prevalence(point: AtPrevalence) -> str:
    places = next((p for p in range(2, 12) if point.prevalence * 100 * 10**p % 1 == 0), 4)
    return percent(point.prevalence, places)


def claimed(verdict: Verdict) -> str:
    ends = verdict.claim.ends_text
    return verdict.claim.figure.text + (f" ({ends})" if ends else "")


def claim_result(verdict: Verdict) -> str:
    own = verdict.interval
    if not verdict.holds:
        return "wrong"
    if not own:
        return "holds"
    if own.status is IntervalStatus.HOLDS:
        return f"holds, with its {own.method} interval"
    return f"holds; interval {own.status}"


def agreement(raters: RaterResult) -> str:
    share, kappa = (
        METRICS["accuracy"].format(raters.agreement),
        METRICS["kappa"].format(raters.kappa),
    )
    names = listing([*map(quoted, raters.columns)])
    return f"{names} agree on {share} of {counted(raters.cases, 'case')}; Cohen's kappa {kappa}"


def skips(journal: JournalReport) -> list[str]:
    by_reason: dict[str, list[str]] = {}
    for note in journal.skipped:
        by_reason.setdefault(note.reason, []).append(note.check)
    return [f"{reason}: {', '.join(checks)}" for reason, checks in by_reason.items()]


def waivers(journal: JournalReport) -> Iterator[str]:
    for waiver in journal.waivers:
        found = [finding.message for finding in journal.waived if finding.check == waiver.check]
        yield f"{waiver.check} ({'; '.join(found) or 'nothing found'}): {waiver.reason}"


def lists(journal: JournalReport) -> Iterator[tuple[str, list[str]]]:
    """The closing sections that have something to say."""
    sections = {
        "Raters": [agreement(raters) for raters in journal.raters],
        "Limitations": list(journal.limitations) or ["none stated"] * journal.is_readable,
        "Waived": list(waivers(journal)),
        "Skipped": skips(journal),
    }
    return ((title, items) for title, items in sections.items() if items)
