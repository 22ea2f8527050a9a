"""The sentences about a journal as a whole, shared by text, Markdown and HTML."""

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
from journal_check.report.results import RaterResult
from journal_check.stats.metrics import METRICS
from journal_check.wording import counted, listing, quoted

SCOPE = (
    "A pass means that the journal agrees with its rows. "
    "Label quality, future performance and profit are not checked."
)
STARD = "The STARD 2015 items are pointers for a reviewer, not a claim of compliance."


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
        sheet = f", sheet {quoted(data.sheet)}" if data.sheet else ""
        yield (
            "Data",
            f"{data.path}{sheet}, {'not read' if data.rows is None else counted(data.rows, 'row')}",
        )
    yield "Population", coverage.population or "not given"
    if coverage.sampling:
        yield "Sampling", coverage.sampling
    if coverage.period:
        basis = "verified against the rows" if coverage.is_period_verified else "as declared"
        if coverage.row_times:
            basis += "; the rows run from {} to {}".format(*coverage.row_times)
        yield "Period", f"{coverage.period}, {basis}"
    if coverage.grid:
        yield "Grid" if coverage.basis == "grid" else "Scope", coverage.grid
    if coverage.taken_out:
        yield "Closed", f"the exchange was open on {listing(coverage.taken_out, most=100)}"
    yield "Coverage", _flow(coverage)


def _definition(definition: Definition) -> str:
    text = definition.text or "not described"
    return f"{text} (in the data: {definition.reading})" if definition.reading else text


def _flow(coverage: CoverageResult) -> str:
    expected = f"{number(coverage.expected)} expected, "
    expected += "verified on a grid" if coverage.is_verified else "as declared"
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
