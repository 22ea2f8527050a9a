"""The sentences about one table and its claims, shared by text, Markdown and HTML."""

from collections.abc import Iterator, Sequence

from journal_check.base.messages import (
    Message,
    Text,
    aside,
    decimal,
    joined,
    listing,
    numeral,
    percent,
    say,
    say_n,
)
from journal_check.report.model import JournalReport, RuleResult
from journal_check.report.results import AtPrevalence, GroupResult, MetricResult
from journal_check.stats.claims import IntervalStatus, Verdict, method_name
from journal_check.stats.metrics import METRICS
from journal_check.stats.table import CELLS

SIDES = say("event"), say("no event"), say("total")
HEADS = say("warning"), say("no warning"), say("total")
_MOST_SENTENCES = 3


def group_title(group: GroupResult) -> Message:
    title = say("Group {name}", name=group.name) if group.where else say("All counted cases")
    return joined([rule_title(group), title], ". ") if group.rule else title


def rule_title(group: GroupResult) -> Message:
    return say("Rule {name}", name=group.rule) if group.rule else say("first rule")


def short_name(group: GroupResult) -> Message:
    name = group.name if group.where else say("all")
    return joined(filter(None, (group.rule, name)), " / ")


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


def groups_first(journal: JournalReport) -> list[GroupResult]:
    """A pooled figure can hide what its groups show, so each rule's comes after them."""
    rules = {
        rule: place
        for place, rule in enumerate(dict.fromkeys(each.rule for each in journal.tables))
    }
    return sorted(journal.tables, key=lambda group: (rules[group.rule], not group.where))


def leading_tables(journal: JournalReport) -> list[GroupResult]:
    """The main rule's, and of each other rule only that of all cases."""
    return [group for group in groups_first(journal) if not (group.rule and group.where)]


def compared(group: GroupResult) -> list[MetricResult]:
    """The figures that are shown where tables stand side by side."""
    return [result for result in group.headline if result.metric.name != "false_positive_rate"]


def leading_sentences(tables: Sequence[GroupResult]) -> Iterator[Message]:
    """For the main rule's groups if they are few, and else for all its cases."""
    of_main_rule = [group for group in tables if not group.rule]
    groups = [group for group in of_main_rule if group.where]
    if 0 < len(groups) <= _MOST_SENTENCES:
        yield from (
            joined([group.name, plain_sentences(group, with_recall=False)], ": ")
            for group in groups
        )
    else:
        yield from (plain_sentences(group) for group in of_main_rule if not group.where)


def plain_sentences(group: GroupResult, with_recall: bool = True) -> Message:
    assert group.table is not None
    table = group.table
    warnings = say("There were no warnings, so precision is undefined.")
    events = say("There were no events, so recall is undefined.")
    if table.warnings:
        right = say_n("{n} was right", "{n} were right", table.tp)
        warnings = say_n("Of {n} warning, {right}.", "Of {n} warnings, {right}.", table.warnings)
        warnings = warnings.given(right=aside(right, group.metrics["precision"].figure))
    if table.events:
        found = say_n("{n} was found", "{n} were found", table.tp)
        events = say_n("Of {n} event, {found}.", "Of {n} events, {found}.", table.events)
        events = events.given(found=aside(found, group.metrics["recall"].figure))
    return joined(
        filter(None, (warnings, _comparison(group), events if with_recall else None)), " "
    )


def _comparison(group: GroupResult) -> Message | None:
    """It says no more than the figures show."""
    precision, prevalence = group.metrics["precision"], group.metrics["prevalence"]
    if precision.exact is None or not prevalence.exact:
        return None
    if precision.exact == prevalence.exact:
        message = say("Precision equals the prevalence ({p}): a warning tells nothing.")
    elif precision.interval is None:
        message = say("The prevalence is {p}; with no interval, the difference may be chance.")
    elif precision.interval[0] <= prevalence.exact <= precision.interval[1]:
        message = say("Its 95% interval, {ends}, includes the prevalence ({p}).")
    elif precision.exact > prevalence.exact:
        message = say("Its 95% interval, {ends}, is above the prevalence ({p}).")
    else:
        message = say(
            "Its 95% interval, {ends}, is below the prevalence ({p}): "
            "the warnings were right less often than the event happens anyway."
        )
    return message.given(p=prevalence.figure, ends=interval_text(precision))


def episode_sentences(group: GroupResult) -> Message | None:
    if not (episodes := group.episodes):
        return None
    caught = say(
        "Episodes caught: {caught} of {count}", caught=episodes.caught, count=episodes.events
    )
    delay = episodes.median_delay
    after = delay is not None and say(
        "median delay in slots: {delay}", delay=numeral(f"{delay:,g}")
    )
    false = say(
        "False alarms: {false} of {count}.", false=episodes.false_alarms, count=episodes.alarms
    )
    caveat = say(
        "The rule warned {share} of the time; a rule that always warns catches every episode.",
        share=group.metrics["warning_rate"].figure,
    )
    return joined([joined([aside(caught, after or None), "."], ""), false, caveat], " ")


def rules_tried(journal: JournalReport) -> Message:
    tried = say_n("{n} rule was tried", "{n} rules were tried", len(journal.other_rules) + 1)
    return say("{tried} on the same cases; they stand in the journal's order.", tried=tried)


def paired_sentences(rule: RuleResult) -> Iterator[Message]:
    openings = say("Among events, {split}."), say("Among non-events, {split}.")
    for opening, (first, other, p) in zip(openings, rule.paired, strict=False):
        split = say("only the first rule warns on {first}, and only this one on {other}")
        test = None if p is None else say("McNemar p {p}", p=_p_value(p))
        yield opening.given(split=aside(split.given(first=first, other=other), test))


def _p_value(p: float) -> Message:
    return numeral("< 0.001") if p < 0.001 else joined(["=", decimal(p, 3)], " ")


def metric_label(result: MetricResult) -> Message:
    label = result.metric.label
    return joined([label, "*"], " ") if result.follows_sampling else label


def interval_text(result: MetricResult) -> Text:
    return result.metric.format_range(result.interval) if result.interval else ""


def interval_and_clusters(result: MetricResult) -> Text:
    if result.clusters is None:
        return interval_text(result)
    clusters = say_n("{n} cluster", "{n} clusters", result.clusters)
    return (
        aside(interval_text(result), clusters)
        if result.interval
        else aside(say("not computed"), clusters)
    )


def group_notes(group: GroupResult) -> Iterator[Message]:
    yield from (*caveats(group), *bounds(group), *rescaled(group))


def caveats(group: GroupResult) -> Iterator[Message]:
    """Those that several tables share come out equal, and so can be said once."""
    results = group.headline
    if any(result.follows_sampling for result in results):
        yield say("* Set by the share of events chosen for this case-control sample.")
    has_clusters = any(result.clusters is not None for result in results)
    if has_clusters and any(result.interval for result in results):
        yield say("The 95% intervals are approximate, and allow for dependence within clusters.")
    elif any(result.interval for result in results):
        yield say("Intervals are 95% Wilson intervals, and assume independent cases.")
    if has_clusters and any(result.exact is not None and not result.interval for result in results):
        yield say("A figure that rests on fewer than 10 clusters has no interval.")
    elif group.event_runs is not None and not has_clusters:
        yield say(
            "No intervals, as neighbouring slots are not independent; "
            "to get them, set coverage.block, such as 1mo."
        )


def rescaled(group: GroupResult) -> Iterator[Message]:
    for point in group.at_prevalence:
        precision, npv = (METRICS["precision"].format(v) for v in (point.precision, point.npv))
        message = say("At a prevalence of {p}, precision would be {precision} and NPV {npv}.")
        yield message.given(p=prevalence(point), precision=precision, npv=npv)


def bounds(group: GroupResult) -> Iterator[Message]:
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


def claim_name(verdict: Verdict) -> Text:
    """In the report's own words, whichever name the journal uses."""
    return verdict.claim._replace(key=()).label


def claimed(verdict: Verdict) -> Message:
    claim = verdict.claim
    ends = claim.ends and say(
        "{level} interval {ends}", level=claim.level_text, ends=claim.ends_text
    )
    return aside(claim.figure.text, ends)


def claim_result(verdict: Verdict) -> Message:
    if not (verdict.holds and (interval := verdict.interval)):
        return say("holds") if verdict.holds else say("wrong")
    if interval.status is IntervalStatus.HOLDS:
        return say("holds, with its {method} interval", method=method_name(interval.method))
    if interval.status is IntervalStatus.WRONG:
        return say("holds; interval wrong")
    if interval.method:
        message = say("holds; its {method} interval is only declared, as cases are not independent")
        return message.given(method=method_name(interval.method))
    return say("holds; interval not checked")
