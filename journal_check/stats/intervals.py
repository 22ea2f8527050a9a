"""Confidence intervals for shares of cases and for likelihood ratios."""

from collections.abc import Callable
from math import exp, sqrt
from statistics import NormalDist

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


def wald(hits: int, cases: int, level: float) -> Interval:
    share = hits / cases
    reach = _z(level) * sqrt(share * (1 - share) / cases)
    return max(share - reach, 0.0), min(share + reach, 1.0)


def clopper_pearson(hits: int, cases: int, level: float) -> Interval:
    from scipy.special import betaincinv  # Slow to import, and seldom needed.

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


_FOR_SHARES: dict[str, Callable[[int, int, float], Interval]] = {
    "wilson": wilson,
    "clopper-pearson": clopper_pearson,
    "wald": wald,
}
METHODS = (*_FOR_SHARES, "cluster", "log", "other")


def methods_for(metric: Metric) -> tuple[str, ...]:
    if metric.scale is Scale.SHARE:
        return (*_FOR_SHARES, "cluster")
    return ("log",) if metric.name in ("lr_plus", "lr_minus") else ()


def interval(metric: Metric, table: Table, method: str, level: float) -> Interval | None:
    if metric.value(table) is None:
        return None
    if method != "log":
        return _FOR_SHARES[method](*metric.terms(table), level)
    a, b = (table.tp, table.fp) if metric.name == "lr_plus" else (table.fn, table.tn)
    return log_ratio(a, table.events, b, table.non_events, level)
