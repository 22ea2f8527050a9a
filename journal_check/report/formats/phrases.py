"""The sentences about a journal as a whole, shared by text, Markdown and HTML."""

from collections.abc import Iterator, Mapping, Sequence

from journal_check.base.messages import (
    Message,
    Text,
    aside,
    joined,
    listing,
    say,
    say_as,
    say_n,
    say_n_as,
)
from journal_check.base.problems import Severity
from journal_check.base.text import quoted
from journal_check.report.formats import past_phrases
from journal_check.report.model import (
    CoverageResult,
    Definition,
    Finding,
    GapResult,
    JournalReport,
    Run,
    State,
    Status,
)
from journal_check.report.results import RaterResult
from journal_check.stats.metrics import METRICS

SCOPE = say(
    "A pass means that the journal agrees with its rows. "
    "Label quality, future performance and profit are not checked."
)
STARD = say("The STARD 2015 items are pointers for a reviewer, not a claim of compliance.")

# How ids and states are shown.
# fmt: off
NAMES: Mapping[str, Message] = {
    Status.PASS: say("pass"), Status.FAIL: say("fail"), Status.UNVERIFIED: say("unverified"),
    Severity.ERROR: say("error"), Severity.WARNING: say_as("finding", "warning"),
    State.VERIFIED: say("verified"), State.DECLARED: say("only declared"),
    State.PARTIAL: say("partial"),
    State.MISSING: say("missing"), State.FAILED: say("failed"), State.SKIPPED: say("skipped"),
    "all": say_as("sampling", "all"), "consecutive": say("consecutive"), "random": say("random"),
    "convenience": say("convenience"), "case-control": say("case-control"),
}
_GAP_SIZES = {
    "absent": say("{cases} absent"), "unknown": say("{cases} with no label"),
    "excluded": say("{cases} excluded"), None: say("{cases} of no stated kind"),
}
# fmt: on


def verdict(journal: JournalReport) -> Message:
    opening = {
        Status.PASS: say("The journal agrees with its rows"),
        Status.FAIL: say("The journal does not hold"),
        Status.UNVERIFIED: say("The journal adds up, but its rows were not checked"),
    }[journal.status]
    return joined(
        [opening, *([": ", severities(journal.findings)] if journal.findings else []), "."], ""
    )


def severities(findings: Sequence[Finding]) -> Message:
    errors = sum(finding.severity is Severity.ERROR for finding in findings)
    warnings = len(findings) - errors
    parts = [say_n("{n} error", "{n} errors", errors)] if errors else []
    if warnings:
        parts.append(say_n_as("finding", "{n} warning", "{n} warnings", warnings))
    return listing(parts)


def summary(report: Run) -> Message:
    statuses = [journal.status for journal in report.journals]
    words = say("{count} passed"), say("{count} failed"), say("{count} unverified")
    parts = [
        w.given(count=statuses.count(s))
        for s, w in zip(Status, words, strict=True)
        if s in statuses
    ]
    text = say_n("{n} journal: {parts}", "{n} journals: {parts}", len(statuses))
    text = text.given(parts=joined(parts or [say("nothing to check")]))
    if report.findings:
        text = joined([text, severities(report.findings)], "; ")
    if report.strict and report.findings:
        return say("{summary}, and warnings fail a strict run.", summary=text)
    return joined([text, "."], "")


def key_figures(journal: JournalReport) -> str | None:
    """For a list of journals. A journal that fails has no figures to stand by."""
    if journal.status is Status.FAIL or not journal.tables:
        return None
    results = (journal.tables[0].metrics[name] for name in ("recall", "precision"))
    figures = [joined([result.metric.label, result.figure], " ") for result in results]
    if journal.tables[0].metrics["precision"].follows_sampling:
        figures.append(NAMES["case-control"])
    return journal.voice.tell(joined(figures))


def places(finding: Finding) -> Message | None:
    if finding.count == 1 or len(finding.lines) == 1:
        return None
    lines: list[Text] = [str(line) for line in finding.lines]
    more = [say_n("{n} more", "{n} more", n) for n in [finding.count - len(lines)] if n > 0]
    message = say_n("{n} row: lines {lines}", "{n} rows: lines {lines}", finding.count)
    return message.given(lines=listing([*lines, *more]))


def in_full(finding: Finding) -> str:
    """For the formats that give a finding one text."""
    parts = finding.message, places(finding), say("Fix: {hint}", hint=finding.advice)
    return str(joined(filter(None, (*parts, finding.paste)), "\n"))


def facts(journal: JournalReport) -> Iterator[tuple[Message, Text]]:
    """What the journal states, under a short label each."""
    coverage = journal.coverage
    if journal.authors:
        yield say("Authors"), ", ".join(journal.authors)
    yield say("Event"), definition(journal.event)
    if journal.event.labelling:
        yield say("Labelling"), journal.event.labelling
    yield say("Rule"), definition(journal.rule)
    for rule in journal.other_rules:
        yield say("Also tried"), joined([rule.name, definition(rule.definition)], ": ")
    if data := journal.data:
        sheet = [say("sheet {name}", name=quoted(data.sheet))] if data.sheet else []
        rows = say("not read") if data.rows is None else say_n("{n} row", "{n} rows", data.rows)
        yield say("Data"), joined([data.path, *sheet, rows])
    yield say("Population"), coverage.population or say("not given")
    if coverage.sampling:
        yield say("Sampling"), NAMES[coverage.sampling]
    if coverage.period:
        yield say("Period"), _period(coverage)
    if coverage.grid:
        yield say("Grid") if coverage.basis == "grid" else say("Scope"), coverage.grid
    if coverage.taken_out:
        yield say("Closed"), closed_days(coverage, most=100)
    if not journal.gaps:
        yield say("Gaps"), no_gaps(journal)


def closed_days(coverage: CoverageResult, most: int) -> Message:
    days = listing(coverage.taken_out, most=most)
    return say("closed takes out days that the calendar had open: {days}", days=days)


def definition(described: Definition) -> Message:
    reading = described.reading and say("in the data: {reading}", reading=described.reading)
    return aside(described.text or say("not described"), reading)


def _period(coverage: CoverageResult) -> Message:
    basis = say("verified against the rows") if coverage.is_period_verified else say("as declared")
    parts = [joined([coverage.period, basis])]
    if times := coverage.row_times:
        parts.append(say("the rows run from {first} to {last}", first=times[0], last=times[1]))
    return joined(parts, "; ")


def flow(coverage: CoverageResult) -> Message:
    basis = say("verified on a grid") if coverage.is_verified else say("as declared")
    expected = joined([say("{cases} expected", cases=number(coverage.expected)), basis])
    if coverage.counted is None:
        return expected
    kinds = {"absent": coverage.absent, "unknown": coverage.unknown, "excluded": coverage.excluded}
    parts = [sized(kind, cases) for kind, cases in kinds.items() if cases != 0]
    if coverage.surplus:
        parts.append(surplus(coverage))
    return joined(
        [expected, joined([say("{cases} counted", cases=coverage.counted), *parts])], ": "
    )


def surplus(coverage: CoverageResult) -> Message:
    return say_n(
        "with {n} surplus row, off the grid or in a slot that is taken",
        "with {n} surplus rows, off the grid or in slots that are taken",
        coverage.surplus or 0,
    )


def number(count: int | None) -> Message:
    return say("an unknown number") if count is None else joined([count])


def sized(kind: str | None, cases: int | None) -> Message:
    return _GAP_SIZES.get(kind, _GAP_SIZES[None]).given(cases=number(cases))


def no_gaps(journal: JournalReport) -> Message:
    return say("none declared") if journal.declares_gaps else say("not stated")


def gap_size(gap: GapResult) -> Message:
    found = None if gap.found in (None, gap.declared) else say("{cases} found", cases=gap.found)
    return aside(sized(gap.kind, gap.declared), found)


def gap_contents(gap: GapResult) -> Message:
    """What is known of its rows."""
    if not gap.rows:
        return say("not checked") if gap.found is None else say("no rows")
    parts = [
        say_n("{n} known event", "{n} known events", gap.rows.events),
        say_n("{n} known warning", "{n} known warnings", gap.rows.warnings),
    ]
    if n := gap.rows.total - gap.rows.known.total:
        parts.append(say_n("{n} row with an unknown label", "{n} rows with an unknown label", n))
    return joined(parts)


def _agreement(raters: RaterResult) -> Message:
    return say_n(
        "{names} agree on {share} of {n} case; Cohen's kappa {kappa}",
        "{names} agree on {share} of {n} cases; Cohen's kappa {kappa}",
        raters.cases,
        names=listing([*map(quoted, raters.columns)]),
        share=METRICS["accuracy"].format(raters.agreement),
        kappa=METRICS["kappa"].format(raters.kappa),
    )


def _skips(journal: JournalReport) -> list[Text]:
    by_reason: dict[Text, list[str]] = {}
    for note in journal.skipped:
        by_reason.setdefault(note.reason, []).append(note.check)
    return [joined([reason, ", ".join(checks)], ": ") for reason, checks in by_reason.items()]


def _waivers(journal: JournalReport) -> Iterator[Text]:
    for waiver in journal.waivers:
        found = [
            finding.problem.message for finding in journal.waived if finding.check == waiver.check
        ]
        what = aside(waiver.check, listing(found or [say("nothing found")], most=3))
        yield joined([what, waiver.reason], ": ")


def reservations(journal: JournalReport) -> Iterator[tuple[Message, Sequence[Text]]]:
    """What every format must tell, beside the chain."""
    sections: dict[Message, Sequence[Text]] = {
        say("Revisions"): list(past_phrases.revisions(journal)),
        say("Waived"): list(_waivers(journal)),
        say("Skipped"): _skips(journal),
    }
    return ((title, items) for title, items in sections.items() if items)


def lists(journal: JournalReport) -> Iterator[tuple[Message, Sequence[Text]]]:
    """The closing sections of a written report."""
    if journal.raters:
        yield say("Raters"), [*map(_agreement, journal.raters)]
    if journal.is_readable:
        yield say("Limitations"), journal.limitations or [say("none stated")]
    yield from reservations(journal)
