"""The figures that the study quotes."""

from __future__ import annotations

from pathlib import Path

from journal_check.base.messages import Message, aside, listing, say
from journal_check.base.problems import Problem, Topic
from journal_check.checks.registry import Findings, Skip, check
from journal_check.stats.claims import Claim, IntervalStatus, Verdict, has_no_width, method_name
from journal_check.stats.figures import offered
from journal_check.stats.metrics import METRICS, PREVALENCE_DEPENDENT, Metric
from journal_check.writeups.judging.model import Judged, QuoteState
lazy from journal_check.base.text import KeyPath
lazy from journal_check.journal.model import Group, Journal

_RECALL = ("recall", "false_negative_rate", "episode_recall")
_SETTLE_RECALL = ("precision", "false_discovery_rate", "alarm_precision")


def _unjudged(has_unjudged_claims: bool) -> Findings:
    if has_unjudged_claims:
        yield Skip(say("a claim's table is broken or contradicted, or its rows are not here"))


@check(Topic.CLAIMS, supports=(Topic.INTERVALS,))
def claim_mismatch(all_verdicts: list[Verdict], has_unjudged_claims: bool) -> Findings:
    """A claimed figure is not what the declared table gives, at the digits written.

    Why: recall quoted as precision can turn "15% of warnings are right" into "90%".
    Fix: quote the true figure, or rename the claim to the metric that it is.
    """
    yield from _unjudged(has_unjudged_claims)
    for verdict in all_verdicts:
        if not verdict.holds:
            claim, true = verdict.claim, verdict.true_text
            message = say("{metric} is claimed as {figure}, but it is {true}", metric=claim.label)
            yield Problem(
                claim.key, message.given(figure=claim.figure.text, true=true), _hint(verdict)
            )


def _hint(verdict: Verdict) -> Message:
    claim = verdict.claim
    if verdict.fits_instead:
        return mistaken_for(verdict)
    if verdict.true is None:
        return say('its denominator is zero, so it has no value, not even 0: write "undefined"')
    return say("write {figure}", figure=offered(verdict.true, claim.metric, claim.figure))


def mistaken_for(verdict: Verdict) -> Message:
    hint = say("{figure} is {others}; {metric} is {true}", figure=verdict.claim.figure.text)
    others = listing([_named(metric, verdict) for metric in verdict.fits_instead[:3]])
    return hint.given(others=others, metric=verdict.claim.name, true=verdict.true_text)


def _named(metric: Metric, verdict: Verdict) -> Message:
    share = None if verdict.claim.prevalence else metric.share(verdict.counts_for(metric))
    return aside(say("the {metric}", metric=metric.label), share)


@check(Topic.INTERVALS)
def interval_mismatch(all_verdicts: list[Verdict], has_unjudged_claims: bool) -> Findings:
    """A claimed interval is not what its method and level give.

    Why: an interval that is too narrow claims a certainty that the sample does not have.
    Fix: quote the true interval, or name its `method` and `level`. With `method: other`, as for a
    bootstrap, the interval must only hold the value.
    """
    yield from _unjudged(has_unjudged_claims)
    for verdict in all_verdicts:
        claim, interval = verdict.claim, verdict.interval
        if not interval or interval.status is not IntervalStatus.WRONG:
            continue
        hint = say("correct the interval, and write it as [low, high]")
        if has_no_width(claim):
            hint = say(
                "write more digits, or use a method that is sound at 0% and 100%, such as wilson"
            )
        elif interval.method:
            hint = say("correct it, or give its level and method; for a bootstrap, method: other")
        cause = interval_fault(verdict)
        if interval.fits_instead:
            hint = say(
                "it is the {name} interval: write method: {name}", name=interval.fits_instead
            )
        message = say("the interval of {metric} is claimed as {ends}, but {cause}", cause=cause)
        yield Problem(
            (*claim.key, "interval"), message.given(metric=claim.label, ends=claim.ends_text), hint
        )


def interval_fault(verdict: Verdict) -> Message:
    claim, interval = verdict.claim, verdict.interval
    if has_no_width(claim):
        return say("it has no width, and no sample is that certain")
    if not (interval and interval.method):
        return say("it does not hold the value, {true}", true=verdict.true_text)
    cause = say(
        "the {level} {method} interval is {true}",
        level=claim.level_text,
        method=method_name(interval.method),
    )
    return cause.given(true=claim.metric.format_range(interval.true))


@check(warns=True)
def recall_without_precision(
    journal: Journal,
    verdicts: dict[KeyPath, list[Verdict]],
    has_unjudged_claims: bool,
    quotes: list[Judged],
) -> Findings:
    """Recall or the miss rate is claimed, or quoted in a write-up, and precision is not.

    Why: "finds 90% of events" is easily heard as "90% of warnings are right".
    Fix: claim `precision` or `false_discovery_rate` too; for a case-control sample, under
    `at_prevalence`.
    """
    yield from _unjudged(has_unjudged_claims)
    for group in journal.tables:
        recalls = (
            verdict for verdict in verdicts[group.key] if verdict.claim.metric.name in _RECALL
        )
        alone = next(
            (verdict for verdict in recalls if not _is_settled(verdict.claim, group, journal)), None
        )
        if alone and alone.table.warnings:
            recall, precision = alone.claim, METRICS["precision"]
            value = precision.value(alone.table)
            true = precision.format(value) if recall.prevalence else precision.describe(alone.table)
            message = say("{metric} is claimed without precision, which is {true}", true=true)
            hint, paste = (
                say("claim it too:"),
                [f"precision: {offered(value, precision, recall.figure)}"],
            )
            if journal.is_case_control and not recall.prevalence:
                hint = say(
                    "claim it too, under at_prevalence, at the prevalence of the real setting"
                )
                paste = []
            yield Problem(recall.key, message.given(metric=recall.label), hint, paste=tuple(paste))

    yield from _quoted_alone(quotes)


def _quoted_alone(every_quote: list[Judged]) -> Findings:
    by_file: dict[Path, list[Judged]] = {}
    for judged in every_quote:
        if judged.writeup.file and judged.state is not QuoteState.NOT_CHECKED:
            by_file.setdefault(judged.writeup.file.path, []).append(judged)
    for quotes in by_file.values():
        recall = next(
            (judged for judged in quotes if judged.metric in _RECALL and judged.fits), None
        )
        table = recall.fits[0].candidate.evidence.table if recall else None
        if (
            recall
            and table
            and table.warnings
            and not any(judged.metric in _SETTLE_RECALL for judged in quotes)
        ):
            message = say("recall is quoted without precision, which is {true}")
            message = message.given(true=METRICS["precision"].describe(table))
            hint = say("tell the reader how many of the warnings are right, too")
            yield Problem(recall.writeup.line_of(recall.quote.place), message, hint)


def _is_settled(recall: Claim, group: Group, journal: Journal) -> bool:
    at = recall.prevalence and recall.prevalence.value
    # A claim that was refused may have been the precision.
    return not all(journal.intact(*group.key, key) for key in ("claims", "at_prevalence")) or any(
        claim.metric.name in _SETTLE_RECALL
        and (not claim.prevalence or journal.is_case_control or claim.prevalence.value == at)
        for claim in group.claims
    )


@check(warns=True)
def prevalence_dependent_claim(journal: Journal) -> Findings:
    """A figure that follows the prevalence, such as PPV, is claimed for a case-control sample.

    Why: there the author chose how common the event is, and these figures follow that choice.
    Fix: move the claim under `at_prevalence`, at the prevalence of the real setting.
    """
    for group in journal.tables if journal.is_case_control else ():
        claims = [c for c in group.claims if c.metric.name in PREVALENCE_DEPENDENT]
        if claims := [claim for claim in claims if not claim.prevalence]:
            names = listing([claim.name for claim in claims])
            message = say(
                "in a case-control sample, the chosen share of events sets {names}", names=names
            )
            hint = say("move the claim under at_prevalence, at the prevalence of the real setting")
            yield Problem(claims[0].key, message, hint)
