"""Which cluster each row is in, and how the cells vary from one cluster to the next."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from journal_check.base.arrays import Ints
from journal_check.cases.model import Cases
from journal_check.counting.selection import Selected
from journal_check.counting.sorting import FN, FP, TN, TP, Sorting
from journal_check.coverage.scope import Scope
from journal_check.journal.model import Journal
from journal_check.stats.clusters import Spread
from journal_check.times.units import DAY, month_of, weekday
from journal_check.times.zones import walls_of


def cluster_codes(journal: Journal, cases: Cases, times: Ints | None, scope: Scope) -> Ints | None:
    """Small numbers from 0."""
    if cases.clusters and cases.clusters.values is not None:
        return pd.factorize(cases.clusters.values)[0]
    if not (block := journal.coverage.block) or times is None or not len(times):
        return None
    walls, start = walls_of(times, scope.zone), journal.coverage.start
    if block.length:
        first = start.wall // DAY if start else 0
        origin = (first - weekday(first) if block.unit == "w" else first) * DAY
        blocks = (walls - origin) // block.length
    else:
        days = walls // DAY
        lowest = int(days.min())
        blocks = (month_of(np.arange(lowest, days.max() + 1)) // block.number).take(days - lowest)
    blocks -= blocks.min()
    return np.asarray(blocks if blocks.max() <= len(blocks) else pd.factorize(blocks)[0])


def spreads(clusters: Ints, rows: Selected, sorting: Sorting) -> Iterator[Spread]:
    """For each rule, over the counted ones of these rows."""
    of_rows = clusters[rows]
    if not isinstance(rows, slice):  # So that a small group costs little, however many clusters.
        of_rows = pd.factorize(of_rows)[0]
    size = int(of_rows.max(initial=0)) + 1
    totals = np.bincount(of_rows, minlength=size)
    for every_code in sorting.codes:
        codes = every_code[rows]
        # Most rows are true negatives, which are quicker to take as what is left.
        others = np.flatnonzero(codes != TN)
        codes, places = codes[others], of_rows[others]
        cells = [np.bincount(places[codes == code], minlength=size) for code in (TP, FN, FP)]
        cells.append(totals - np.bincount(places, minlength=size))
        patterns = sum((cell > 0).view(np.uint8) << bit for bit, cell in enumerate(cells))
        products = [[int(first @ second) for second in cells] for first in cells]
        yield Spread(products, np.bincount(patterns, minlength=16).tolist())


def shared_rows(first: Ints, second: Ints, clusters: Ints | None) -> tuple[Ints, bool]:
    """The first rows that are among the second; else those whose cluster is, and then True."""
    same = first[np.isin(first, second, kind="table")]
    if len(same) or clusters is None:
        return same, False
    return first[np.isin(clusters[first], clusters[second], kind="table")], True
