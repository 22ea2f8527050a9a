"""A table and its figures, ready to show."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from journal_check.base.messages import Message, Text
from journal_check.stats.bounds import Bounds
from journal_check.stats.claims import Verdict
from journal_check.stats.intervals import Interval
from journal_check.stats.metrics import BY_ANY_NAME, METRICS, Metric, metric_key
from journal_check.stats.table import Episodes, Table


@dataclass(frozen=True)
class MetricResult:
    metric: Metric
    exact: Fraction | None  # None where the denominator is zero.
    numerator: int | None
    denominator: int | None
    share: Message | None  # Such as "90 of 585 warnings".
    interval: Interval | None  # 95%.
    bounds: Bounds | None  # With the cases in gaps put back.
    follows_sampling: bool  # In a case-control sample, the chosen prevalence sets it.
    clusters: int | None = None
    standard_error: float | None = None  # With clusters.

    @property
    def value(self) -> float | None:
        return None if self.exact is None else float(self.exact)

    @property
    def text(self) -> str:
        return str(self.figure)

    @property
    def figure(self) -> Message:
        return self.metric.format(self.exact)


class Metrics(Mapping[str, MetricResult]):
    """Lists each of a table's metrics once, and answers to every name that a claim may use."""

    def __init__(self, results: Iterable[MetricResult] = ()) -> None:
        self._results = {result.metric.name: result for result in results}

    def __getitem__(self, name: str) -> MetricResult:
        metric = BY_ANY_NAME.get(name) or BY_ANY_NAME.get(metric_key(str(name)))
        return self._results[metric.name if metric else name]

    def __iter__(self) -> Iterator[str]:
        return (name for name in self._results if name in METRICS)

    def __len__(self) -> int:
        return len(list(iter(self)))


@dataclass(frozen=True)
class AtPrevalence:
    prevalence: Fraction
    precision: Fraction | None
    npv: Fraction | None


@dataclass(frozen=True)
class GroupResult:
    name: str
    where: Text  # Empty for all the counted cases.
    declared: Table | None
    declared_total: int | None  # As written, which may not be the sum.
    recounted: Table | None
    table: Table | None  # What the figures come from: the recount, where there is one.
    metrics: Mapping[str, MetricResult]
    at_prevalence: tuple[AtPrevalence, ...]
    claims: tuple[Verdict, ...]
    event_runs: int | None  # On a grid: in how many unbroken runs the events lie.
    in_gaps: int | None  # The rows that it would hold, were they not in gaps.
    episodes: Episodes | None
    rule: str | None  # One of the other rules.
    leading: tuple[str, ...]  # The metrics that come first.

    @property
    def headline(self) -> list[MetricResult]:
        return [self.metrics[name] for name in self.leading]

    @property
    def other_metrics(self) -> list[MetricResult]:
        return [result for name, result in self.metrics.items() if name not in self.leading]

    def precision_at(self, prevalence: Fraction) -> Fraction | None:
        rescaled = self.table.at_prevalence(prevalence) if self.table else None
        return METRICS["precision"].value(rescaled) if rescaled else None


@dataclass(frozen=True)
class RaterResult:
    columns: tuple[str, str]
    cases: int  # That both have labelled.
    agreement: Fraction | None
    kappa: Fraction | None
