"""The sentences about one table and its claims, shared by text, Markdown and HTML."""

from collections.abc import Iterator

from journal_check.report.model import (
    JournalReport,
)
from journal_check.report.results import AtPrevalence, GroupResult, MetricResult
from journal_check.stats.claims import IntervalStatus, Verdict
from journal_check.stats.metrics import METRICS
from journal_check.stats.table import CELLS
from journal_check.wording import counted, listing, percent

_FOLLOWS_SAMPLING = "* Set by the share of events chosen for this case-control sample."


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
    if group.where and group.in_gaps:
        rows = counted(group.in_gaps, "row")
        moved = f"; with them it could have {listing(ranges)}" if ranges else ""
        yield f"This group would also hold {rows} in gaps{moved}."
    elif ranges:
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
    return verdict.claim.figure.text + (
        f" ({verdict.claim.level_text} interval {ends})" if ends else ""
    )


def claim_result(verdict: Verdict) -> str:
    own = verdict.interval
    if not verdict.holds:
        return "wrong"
    if not own:
        return "holds"
    if own.status is IntervalStatus.HOLDS:
        return f"holds, with its {own.method} interval"
    if own.status is IntervalStatus.NOT_CHECKED and own.method:
        return f"holds; its {own.method} interval is only declared, as cases are not independent"
    return f"holds; interval {own.status}"
