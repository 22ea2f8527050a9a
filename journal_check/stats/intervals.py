"""Confidence intervals for shares of cases and for likelihood ratios."""

from collections.abc import Callable
from math import exp, sqrt
from statistics import NormalDist

lazy from scipy.special import betaincinv

from journal_check.stats.metrics import Metric, Scale
from journal_check.stats.table import Table

Interval = tuple[float, float]


def _z(level: float) -> float:
    return -NormalDist().inv_cdf((1 - level) / 2)


def wilson(hits: int, cases: int, level: float = 0.95) -> Interval:
    return wilson_at(hits, cases, _z(level))


def wilson_at(hits: float, cases: float, z: float) -> Interval:
    centre = (hits + z * z / 2) / (cases + z * z)
    reach = z * sqrt(hits * (cases - hits) / cases + z * z / 4) / (cases + z * z)
    return centre - reach if hits else 0.0, centre + reach if hits < cases else 1.0


def wilson_corrected(hits: int, cases: int, level: float) -> Interval:
    """With the continuity correction of R's `prop.test`, which is less near a half."""
    correction, z = min(0.5, abs(hits - cases / 2)), _z(level)
    low = wilson_at(max(hits - correction, 0), cases, z)[0]
    return low, wilson_at(min(hits + correction, cases), cases, z)[1]


def agresti_coull(hits: int, cases: int, level: float) -> Interval:
    added = _z(level) ** 2
    return wald(hits + added / 2, cases + added, level)


def jeffreys(hits: int, cases: int, level: float) -> Interval:
    tail, shape = (1 - level) / 2, (hits + 0.5, cases - hits + 0.5)
    low = betaincinv(*shape, tail) if hits else 0
    return float(low), float(betaincinv(*shape, 1 - tail) if hits < cases else 1)


def wald(hits: float, cases: float, level: float) -> Interval:
    share = hits / cases
    reach = _z(level) * sqrt(share * (1 - share) / cases)
    return max(share - reach, 0.0), min(share + reach, 1.0)


def clopper_pearson(hits: int, cases: int, level: float) -> Interval:
    tail = (1 - level) / 2
    low = betaincinv(hits, cases - hits + 1, tail) if hits else 0
    high = betaincinv(hits + 1, cases - hits, 1 - tail) if hits < cases else 1
    return float(low), float(high)


def log_ratio(a: int, of_a: int, b: int, of_b: int, level: float) -> Interval | None:
    """For (a / of_a) / (b / of_b). It does not exist with an empty cell."""
    if not a or not b:
        return None
    ratio = a * of_b / (b * of_a)
    spread = exp(_z(level) * sqrt((of_a - a) / (a * of_a) + (of_b - b) / (b * of_b)))
    return ratio / spread, ratio * spread


def _logit(metric: Metric, table: Table, level: float) -> Interval | None:
    """Mercaldo's: a predictive value's odds are the prior odds times a likelihood ratio."""
    right, wrong = (table.tp, table.fp) if metric.name == "precision" else (table.tn, table.fn)
    of_right, of_wrong = table.events, table.non_events
    if metric.name == "npv":
        of_right, of_wrong = of_wrong, of_right
    if not (ratios := log_ratio(right, of_right, wrong, of_wrong, level)):
        return None
    low, high = (ratio * of_right / (ratio * of_right + of_wrong) for ratio in ratios)
    return low, high


_FOR_SHARES: dict[str, Callable[[int, int, float], Interval]] = {
    "wilson": wilson,
    "clopper-pearson": clopper_pearson,
    "wilson-cc": wilson_corrected,
    "agresti-coull": agresti_coull,
    "jeffreys": jeffreys,
    "wald": wald,
}
METHODS = (*_FOR_SHARES, "logit", "cluster", "log", "other")
ONLY_IF_NAMED = ("wald", "logit")


def methods_for(metric: Metric) -> tuple[str, ...]:
    if metric.name in ("precision", "npv"):
        return (*_FOR_SHARES, "logit", "cluster")
    if metric.scale is Scale.SHARE:
        return (*_FOR_SHARES, "cluster")
    return ("log",) if metric.name in ("lr_plus", "lr_minus") else ()


def interval(metric: Metric, table: Table, method: str, level: float) -> Interval | None:
    if metric.value(table) is None:
        return None
    if method == "logit":
        return _logit(metric, table, level)
    if method != "log":
        return _FOR_SHARES[method](*metric.terms(table), level)
    a, b = (table.tp, table.fp) if metric.name == "lr_plus" else (table.fn, table.tn)
    return log_ratio(a, table.events, b, table.non_events, level)
