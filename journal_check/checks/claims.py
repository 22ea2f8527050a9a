"""The figures that the study quotes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from journal_check.checks.registry import Findings, Input, Skip, check
from journal_check.problems import Problem, Severity
from journal_check.stats.claims import Claim, IntervalStatus, Verdict
from journal_check.stats.figures import offered
from journal_check.stats.metrics import METRICS, PREVALENCE_DEPENDENT, Metric
from journal_check.wording import listing

if TYPE_CHECKING:
    from journal_check.journal.model import Group
    from journal_check.study import Study

_RECALL = ("recall", "false_negative_rate")
_SETTLE_RECALL = ("precision", "false_discovery_rate")


def _unjudged(study: Study) -> Findings:
    if study.has_unjudged_claims:
        yield Skip("a table with claims is broken, or is not what the rows give")


@check(needs=Input.JOURNAL)
def claim_mismatch(study: Study) -> Findings:
    """A claimed figure is not what the declared table gives, at the digits written.

    Why: recall quoted as precision can turn "15% of warnings are right" into "90%".
    Fix: quote the true figure, or rename the claim to the metric that it is.
    """
    yield from _unjudged(study)
    for verdict in study.all_verdicts:
        if not verdict.holds:
            claim = verdict.claim
            message = (
                f"{claim.label} is claimed as {claim.figure.text}, but it is {verdict.true_text}"
            )
            yield Problem(claim.key, message, _claim_hint(verdict))


def _claim_hint(verdict: Verdict) -> str:
    claim = verdict.claim
    if verdict.fits_instead:
        others = listing([_named(metric, verdict) for metric in verdict.fits_instead[:3]])
        return f"{claim.figure.text} is {others}; {claim.metric.label} is {verdict.true_text}"
    if verdict.true is None:
        return 'its denominator is zero, so it has no value, not even 0: write "undefined"'
    return f"write {offered(verdict.true, claim.metric, claim.figure)}"


def _named(metric: Metric, verdict: Verdict) -> str:
    share = None if verdict.claim.prevalence else metric.share(verdict.table)
    return f"the {metric.label}" + (f" ({share})" if share else "")


@check(needs=Input.JOURNAL)
def interval_mismatch(study: Study) -> Findings:
    """A claimed interval is not what its method and level give.

    Why: an interval that is too narrow claims a certainty that the sample does not have.
    Fix: quote the true interval, or name its `method` and `level`. With `method: other`, as for a
    bootstrap, the interval must only hold the value.
    """
    yield from _unjudged(study)
    for verdict in study.all_verdicts:
        claim, interval = verdict.claim, verdict.interval
        if not interval or interval.status is not IntervalStatus.WRONG:
            continue
        message = f"the interval of {claim.label} is claimed as {claim.ends_text}, but "
        if claim.ends and claim.ends[0].value == claim.ends[1].value:
            message += "it has no width, and no sample is that certain"
            hint = "write more digits, or use a method that is sound at 0% and 100%, such as wilson"
        elif interval.method:
            true = claim.metric.format_range(interval.true)
            message += f"the {float(claim.level * 100):g}% {interval.method} interval is {true}"
            hint = "correct it, or give its level and its method (other, for a bootstrap)"
        else:
            message += f"it does not hold the value, {verdict.true_text}"
            hint = "correct the interval, and write it as [low, high]"
        if interval.fits_instead:
            hint = (
                f"it is the {interval.fits_instead} interval: write method: {interval.fits_instead}"
            )
        yield Problem((*claim.key, "interval"), message, hint)


@check(needs=Input.JOURNAL, severity=Severity.WARNING)
def recall_without_precision(study: Study) -> Findings:
    """Recall or the miss rate is claimed, and precision is not.

    Why: "finds 90% of events" is easily heard as "90% of warnings are right".
    Fix: claim `precision` or `false_discovery_rate` too; for a case-control sample, under
    `at_prevalence`.
    """
    yield from _unjudged(study)
    for group in study.journal.groups:
        claims = (verdict.claim for verdict in study.verdicts(group))
        alone = (c for c in claims if c.metric.name in _RECALL and not _is_settled(c, group, study))
        recall, table = next(alone, None), study.journal.declared(group)
        if recall and table and table.warnings:
            if recall.prevalence and recall.prevalence.value:
                table = table.at_prevalence(recall.prevalence.value)
            precision = METRICS["precision"]
            value = precision.value(table)
            true = precision.format(value) if recall.prevalence else precision.describe(table)
            message = f"{recall.label} is claimed without precision, which is {true}"
            hint = f"claim it too:\nprecision: {offered(value, precision, recall.figure)}"
            if study.journal.is_case_control and not recall.prevalence:
                hint = "claim it too, under at_prevalence, at the prevalence of the real setting"
            yield Problem(recall.key, message, hint)


def _is_settled(recall: Claim, group: Group, study: Study) -> bool:
    journal, at = study.journal, recall.prevalence and recall.prevalence.value
    # A claim that was refused may have been the precision.
    return not all(journal.intact(*group.key, key) for key in ("claims", "at_prevalence")) or any(
        claim.metric.name in _SETTLE_RECALL
        and (not claim.prevalence or journal.is_case_control or claim.prevalence.value == at)
        for claim in group.claims
    )


@check(needs=Input.JOURNAL, severity=Severity.WARNING)
def prevalence_dependent_claim(study: Study) -> Findings:
    """A figure that follows the prevalence, such as PPV, is claimed for a case-control sample.

    Why: there the author chose how common the event is, and these figures follow that choice.
    Fix: move the claim under `at_prevalence`, at the prevalence of the real setting.
    """
    for group in study.journal.groups if study.journal.is_case_control else ():
        claims = [c for c in group.claims if c.metric.name in PREVALENCE_DEPENDENT]
        if claims := [claim for claim in claims if not claim.prevalence]:
            names = listing([claim.metric.label for claim in claims])
            message = f"in a case-control sample, the chosen share of events sets {names}"
            hint = "move the claim under at_prevalence, at the prevalence of the real setting"
            yield Problem(claims[0].key, message, hint)
