"""Whether a claimed figure, and its interval, hold for a table."""

from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from journal_check.base.messages import Message, numeral, say
from journal_check.base.text import KeyPath
from journal_check.stats.figures import Figure
from journal_check.stats.intervals import Interval, interval, methods_for
from journal_check.stats.metrics import METRICS, Metric
from journal_check.stats.table import Table


class Claim(NamedTuple):
    key: KeyPath
    metric: Metric
    figure: Figure
    ends: tuple[Figure, Figure] | None
    method: str | None
    level: Fraction
    prevalence: Figure | None  # Set for a claim under `at_prevalence`.
    relation: str = "="  # A sentence may give a bound.

    @property
    def label(self) -> Message:
        if not self.prevalence:
            return self.metric.label
        return say(
            "{metric} at a prevalence of {p}", metric=self.metric.label, p=self.prevalence.text
        )

    @property
    def level_text(self) -> Message:
        return numeral(f"{float(self.level * 100):g}%")

    @property
    def ends_text(self) -> Message | None:
        return self.ends and say("{low} to {high}", low=self.ends[0].text, high=self.ends[1].text)


class Evidence(NamedTuple):
    """What a figure is judged by."""

    table: Table
    are_independent: bool = True


class IntervalStatus(StrEnum):
    HOLDS = "holds"
    WRONG = "wrong"
    NOT_CHECKED = "not checked"


class IntervalVerdict(NamedTuple):
    status: IntervalStatus
    method: str | None = None  # The one that fits, or else the one that was expected to.
    true: Interval | None = None
    fits_instead: str | None = None


class Verdict(NamedTuple):
    claim: Claim
    table: Table  # Rescaled, for a claim at another prevalence.
    true: Fraction | None
    holds: bool
    interval: IntervalVerdict | None

    @property
    def fits_instead(self) -> list[Metric]:
        """For a wrong figure, the metrics that it would be right for."""
        figure = self.claim.figure
        others = (
            ()
            if self.holds or figure.value is None or self.claim.relation != "="
            else METRICS.values()
        )
        return [own for own in others if figure.fits(own.value(self.table), own.scale)]

    @property
    def is_right(self) -> bool:
        return self.holds and not (self.interval and self.interval.status is IntervalStatus.WRONG)

    @property
    def true_figure(self) -> Message:
        return self.claim.metric.format(self.true, self._places)

    @property
    def true_text(self) -> Message:
        """With its denominator, which a rescaled table does not have."""
        if self.claim.prevalence:
            return self.true_figure
        return self.claim.metric.describe(self.table, self._places)

    @property
    def _places(self) -> int:
        """Enough digits for a wrong claim not to look like the true value."""
        metric, claimed = self.claim.metric, self.claim.figure.value
        differ = (
            p for p in range(2, 14) if metric.format(self.true, p) != metric.format(claimed, p)
        )
        return 2 if self.holds else next(differ, 2)


def judge(claim: Claim, evidence: Evidence) -> Verdict:
    table = evidence.table
    if claim.prevalence and claim.prevalence.value:
        table = table.at_prevalence(claim.prevalence.value)
    figure, true = claim.figure, claim.metric.value(table)
    holds = figure.fits(true, claim.metric.scale)
    if claim.relation != "=" and true is not None and figure.value is not None:
        holds = true >= figure.value if claim.relation == ">=" else true <= figure.value
    verdict = None
    if claim.ends:
        skipped = IntervalVerdict(IntervalStatus.NOT_CHECKED)
        verdict = _judge_interval(claim, claim.ends, table) if holds else skipped
        if verdict.status is IntervalStatus.HOLDS and not evidence.are_independent:
            verdict = verdict._replace(status=IntervalStatus.NOT_CHECKED)
    return Verdict(claim, table, true, holds, verdict)


def has_no_width(claim: Claim) -> bool:
    return bool(claim.ends and claim.ends[0].value == claim.ends[1].value is not None)


def _judge_interval(claim: Claim, ends: tuple[Figure, Figure], table: Table) -> IntervalVerdict:
    metric = claim.metric
    if has_no_width(claim):
        return IntervalVerdict(IntervalStatus.WRONG)
    # A rescaled table has no sample size.
    methods = () if claim.method == "other" or claim.prevalence else methods_for(metric)
    if not methods:
        inside = _holds_value(ends, metric, table)
        return IntervalVerdict(IntervalStatus.NOT_CHECKED if inside else IntervalStatus.WRONG)

    def true(method: str) -> Interval | None:
        return interval(metric, table, method, float(claim.level))

    def fits(method: str) -> bool:
        computed = true(method)
        if computed is None:
            return all(end.value is None for end in ends)
        # An end rounded to 0% or 100% only widens the interval.
        return all(e.rounds(value, metric.scale) for e, value in zip(ends, computed, strict=True))

    allowed = [claim.method] if claim.method else [m for m in methods if m != "wald"]
    if fitting := next(filter(fits, allowed), None):
        return IntervalVerdict(IntervalStatus.HOLDS, fitting, true(fitting))
    instead = next(filter(fits, methods), None)
    return IntervalVerdict(IntervalStatus.WRONG, allowed[0], true(allowed[0]), instead)


def _holds_value(ends: tuple[Figure, Figure], metric: Metric, table: Table) -> bool:
    (low, high), true = ends, metric.value(table)
    if true is None or low.value is None or high.value is None:
        return False
    scale = metric.scale
    return low.value - low.allowance(scale) <= true <= high.value + high.allowance(scale)
