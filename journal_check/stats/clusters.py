"""Intervals for shares of cases that come in clusters."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from journal_check.stats.intervals import Interval, wilson_at
from journal_check.stats.metrics import Metric
from journal_check.stats.student import two_sided_t
from journal_check.stats.table import CELLS, Table

FEWEST_CLUSTERS = 10

_ONE_CASE = [Table(*(int(cell == name) for cell in CELLS)) for name in CELLS]


class Spread(NamedTuple):
    """All that any share needs to know of the clusters, whatever their number."""

    products: Sequence[Sequence[int]]  # For each two cells, their product summed over clusters.
    patterns: Sequence[int]  # How many clusters have cases in just these cells, a bit for each.

    def clusters(self, metric: Metric) -> int:
        """With a case in the share's denominator."""
        bits = sum(metric.terms(case)[1] << cell for cell, case in enumerate(_ONE_CASE))
        return sum(count for pattern, count in enumerate(self.patterns) if pattern & bits)

    def variance(self, metric: Metric, table: Table) -> Fraction | None:
        share, count = metric.value(table), self.clusters(metric)
        if share is None or count < 2:
            return None
        weights = [hit - share * case for hit, case in map(metric.terms, _ONE_CASE)]
        squares = sum(
            weights[a] * weights[b] * self.products[a][b] for a, b in product(range(4), repeat=2)
        )
        return Fraction(count, count - 1) * squares / metric.terms(table)[1] ** 2

    def interval(self, metric: Metric, table: Table, level: float = 0.95) -> Interval | None:
        """Wilson's, with Student's t, at the size of a sample that would vary as much."""
        share, count, variance = (
            metric.value(table),
            self.clusters(metric),
            self.variance(metric, table),
        )
        if share is None or count < FEWEST_CLUSTERS:
            return None
        size: float = count if share in (0, 1) else metric.terms(table)[1]
        if variance:
            size = min(size, float(share * (1 - share) / variance))
        return wilson_at(float(share) * size, size, two_sided_t(level, count - 1))
