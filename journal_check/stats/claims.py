"""Whether a claimed figure, and its interval, hold for a table."""

from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from journal_check.base.messages import Message, Text, numeral, say
from journal_check.base.text import KeyPath
from journal_check.stats.clusters import Spread
from journal_check.stats.figures import Figure
from journal_check.stats.intervals import ONLY_IF_NAMED, Interval, interval, methods_for
from journal_check.stats.metrics import CONFUSED, EPISODE_METRICS, METRICS, Metric, Scale
from journal_check.stats.table import Episodes, Table

_METHOD_NAMES = {
    "wilson": say("Wilson"),
    "wilson-cc": say("continuity-corrected Wilson"),
    "clopper-pearson": say("Clopper-Pearson"),
    "agresti-coull": say("Agresti-Coull"),
    "jeffreys": say("Jeffreys"),
    "wald": say("Wald"),
    "logit": say("logit"),
    "log": say("log"),
    "cluster": say("cluster"),
}


def method_name(method: str | None) -> Text:
    return _METHOD_NAMES.get(method or "", method or "")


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
    def name(self) -> Text:
        """As its author wrote it."""
        return str(self.key[-1]) if self.key else self.metric.label

    @property
    def label(self) -> Text:
        if not self.prevalence:
            return self.name
        return say("{metric} at a prevalence of {p}", metric=self.name, p=self.prevalence.text)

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
    has_clusters: bool = False
    spread: Spread | None = None  # These two need the rows.
    episodes: Episodes | None = None

    def can_judge(self, metric: Metric) -> bool:
        return self.episodes is not None or metric.name not in EPISODE_METRICS

    def interval(self, metric: Metric, method: str, level: float) -> Interval | None:
        if method != "cluster":
            return interval(metric, self.table, method, level)
        return self.spread.interval(metric, self.table, level) if self.spread else None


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
    episodes: Episodes | None = None

    def counts_for(self, metric: Metric) -> Table | Episodes:
        return self.episodes if self.episodes and metric.name in EPISODE_METRICS else self.table

    @property
    def fits_instead(self) -> list[Metric]:
        """For a wrong figure, the metrics that it would be right for."""
        figure = self.claim.figure
        if self.holds or figure.value is None or self.claim.relation != "=":
            return []
        others = (METRICS | EPISODE_METRICS if self.episodes else METRICS).values()
        name = self.claim.metric.name
        confused = {other for names in CONFUSED if name in names for other in names} - {name}
        return [
            metric
            for metric in others
            if metric.name in confused
            and figure.fits(metric.value(self.counts_for(metric)), metric.scale)
        ]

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
        return self.claim.metric.describe(self.counts_for(self.claim.metric), self._places)

    @property
    def _places(self) -> int:
        """Enough digits for a wrong claim not to look like the true value."""
        metric, claimed = self.claim.metric, self.claim.figure.value
        differ = (
            p for p in range(2, 14) if metric.format(self.true, p) != metric.format(claimed, p)
        )
        return 2 if self.holds else next(differ, 2)


def judge(claim: Claim, evidence: Evidence) -> Verdict:
    table, episodes, figure = evidence.table, evidence.episodes, claim.figure
    if claim.prevalence and claim.prevalence.value:
        table, episodes = table.at_prevalence(claim.prevalence.value), None
    true = claim.metric.value(
        episodes if episodes and claim.metric.name in EPISODE_METRICS else table
    )
    holds = figure.fits(true, claim.metric.scale, claim.relation)
    of_interval = IntervalVerdict(IntervalStatus.NOT_CHECKED) if claim.ends else None
    if claim.ends and holds:
        of_interval = _judge_interval(claim, claim.ends, true, evidence)
    return Verdict(
        claim=claim, table=table, true=true, holds=holds, interval=of_interval, episodes=episodes
    )


def has_no_width(claim: Claim) -> bool:
    return bool(claim.ends and claim.ends[0].value == claim.ends[1].value is not None)


def _judge_interval(
    claim: Claim, ends: tuple[Figure, Figure], value: Fraction | None, evidence: Evidence
) -> IntervalVerdict:
    metric = claim.metric
    if has_no_width(claim):
        return IntervalVerdict(IntervalStatus.WRONG)
    # A rescaled table has no sample size.
    methods = [] if claim.method == "other" or claim.prevalence else list(methods_for(metric))
    if "cluster" in methods:
        methods.remove("cluster")
        if evidence.has_clusters:
            methods.insert(0, "cluster")
    allowed = (
        [claim.method] if claim.method else [name for name in methods if name not in ONLY_IF_NAMED]
    )

    def true(method: str) -> Interval | None:
        return evidence.interval(metric, method, float(claim.level))

    def fits(method: str) -> bool:
        if (computed := true(method)) is None:
            return all(end.value is None for end in ends)
        # An end rounded to 0% or 100% only widens the interval.
        return all(
            end.rounds(true_end, metric.scale) for end, true_end in zip(ends, computed, strict=True)
        )

    if methods and (fitting := next(filter(fits, allowed), None)):
        is_sound = evidence.are_independent or fitting == "cluster"
        status = IntervalStatus.HOLDS if is_sound else IntervalStatus.NOT_CHECKED
        return IntervalVerdict(status, fitting, true(fitting))
    if methods and (evidence.spread or "cluster" not in allowed):
        instead = next(filter(fits, methods), None)
        return IntervalVerdict(IntervalStatus.WRONG, allowed[0], true(allowed[0]), instead)
    is_inside = _holds_value(ends, metric.scale, value)
    return IntervalVerdict(IntervalStatus.NOT_CHECKED if is_inside else IntervalStatus.WRONG)


def _holds_value(ends: tuple[Figure, Figure], scale: Scale, true: Fraction | None) -> bool:
    low, high = ends
    if true is None or low.value is None or high.value is None:
        return False
    return low.value - low.allowance(scale) <= true <= high.value + high.allowance(scale)
