"""The sentences about one table and its claims, shared by text, Markdown and HTML."""

from collections.abc import Iterator

from journal_check.base.messages import Message, Text, aside, joined, listing, percent, say, say_n
from journal_check.report.model import JournalReport
from journal_check.report.results import AtPrevalence, GroupResult, MetricResult
from journal_check.stats.claims import IntervalStatus, Verdict
from journal_check.stats.metrics import METRICS
from journal_check.stats.table import CELLS

SIDES = say("event"), say("no event"), say("total")
HEADS = say("warning"), say("no warning"), say("total")


def shown_groups(journal: JournalReport) -> list[GroupResult]:
    return [group for group in journal.groups if group.table]


def group_title(group: GroupResult) -> Message:
    return say("Group {name}", name=group.name) if group.where else say("All counted cases")


def group_source(group: GroupResult) -> Message:
    if not group.recounted:
        source = say("as declared, not recounted")
    elif not group.declared:
        source = say("recounted from the rows")
    elif group.declared == group.recounted:
        source = say("recounted, and as declared")
    else:
        cells = (joined(pair, " ") for pair in zip(CELLS, group.declared.cells, strict=True))
        source = say("recounted; the journal has {cells}", cells=joined(cells))
    return joined(filter(None, (group.where, source)), "; ")


def plain_sentences(group: GroupResult) -> Message:
    assert group.table is not None
    table = group.table
    warnings = say("There were no warnings, so precision is undefined.")
    events = say("There were no events, so recall is undefined.")
    if table.warnings:
        right = say_n("{n} was right", "{n} were right", table.tp)
        warnings = say_n("Of {n} warning, {right}.", "Of {n} warnings, {right}.", table.warnings)
        warnings = warnings.given(right=aside(right, group.metrics["precision"].text))
    if table.events:
        found = say_n("{n} was found", "{n} were found", table.tp)
        events = say_n("Of {n} event, {found}.", "Of {n} events, {found}.", table.events)
        events = events.given(found=aside(found, group.metrics["recall"].text))
    return joined([warnings, events], " ")


def metric_label(result: MetricResult) -> Message:
    return joined([result.metric.label, *["*"] * result.follows_sampling], " ")


def interval_text(result: MetricResult) -> Text:
    return result.metric.format_range(result.interval) if result.interval else ""


def group_notes(group: GroupResult) -> Iterator[Message]:
    if any(result.follows_sampling for result in group.headline):
        yield say("* Set by the share of events chosen for this case-control sample.")
    if any(result.interval for result in group.headline):
        yield say("Intervals are 95% Wilson intervals, and assume independent cases.")
    elif group.event_runs:
        runs = say_n("{n} unbroken run", "{n} unbroken runs", group.event_runs)
        note = say(
            "No intervals, as neighbouring slots are not independent: the events lie in {runs}."
        )
        yield note.given(runs=runs)
    yield from _bounds(group)
    for point in group.at_prevalence:
        precision, npv = (METRICS["precision"].format(v) for v in (point.precision, point.npv))
        message = say("At a prevalence of {p}, precision would be {precision} and NPV {npv}.")
        yield message.given(p=prevalence(point), precision=precision, npv=npv)


def _bounds(group: GroupResult) -> Iterator[Message]:
    ranges = [
        joined([result.metric.label, result.metric.format_range(result.bounds)], " ")
        for result in group.headline
        if result.bounds and result.bounds != (result.exact, result.exact)
    ]
    if group.where and group.in_gaps:
        held = say_n(
            "This group would also hold {n} row in gaps",
            "This group would also hold {n} rows in gaps",
            group.in_gaps,
        )
        moved = say("{held}; with them it could have {ranges}.", held=held, ranges=listing(ranges))
        yield moved if ranges else joined([held, "."], "")
    elif ranges:
        message = say("With the cases in gaps put back, the whole group could have {ranges}.")
        yield message.given(ranges=listing(ranges))


def prevalence(point: AtPrevalence) -> Message:
    places = next((p for p in range(2, 12) if point.prevalence * 100 * 10**p % 1 == 0), 4)
    return percent(point.prevalence, places)


def claimed(verdict: Verdict) -> Message:
    claim = verdict.claim
    ends = claim.ends and say(
        "{level} interval {ends}", level=claim.level_text, ends=claim.ends_text
    )
    return aside(claim.figure.text, ends)


def claim_result(verdict: Verdict) -> Message:
    if not (verdict.holds and (own := verdict.interval)):
        return say("holds") if verdict.holds else say("wrong")
    if own.status is IntervalStatus.HOLDS:
        return say("holds, with its {method} interval", method=own.method)
    if own.status is IntervalStatus.WRONG:
        return say("holds; interval wrong")
    if own.method:
        message = say("holds; its {method} interval is only declared, as cases are not independent")
        return message.given(method=own.method)
    return say("holds; interval not checked")
