"""What makes a row the same case in another file: its series, and its time, id or place."""

from functools import cached_property
from itertools import pairwise

import numpy as np
import pandas as pd
import pyarrow as pa

from journal_check.base.arrays import Ints
from journal_check.base.hashing import Hashes, all_hashes
from journal_check.cases.ids import alike_clusters
from journal_check.cases.model import Cases
from journal_check.coverage.placement import Placement
from journal_check.journal.model import Journal


class Identities:
    def __init__(self, journal: Journal, cases: Cases, placement: Placement) -> None:
        self.times, self._ids = placement.times, cases.ids
        self.names = list(journal.coverage.series or ())
        # Each row's series is a place in `hashes`, which are of their names.
        self.series: Ints = placement.series
        self.hashes: Hashes = np.zeros(1, np.uint64)
        if self.names:
            self.hashes = alike_clusters(pa.array(self.names))
        elif cases.unlisted_series is not None:
            codes, self.hashes = pd.factorize(cases.unlisted_series)
            self.series = codes.astype(np.min_scalar_type(-len(self.hashes)))

    @cached_property
    def ids(self) -> Hashes | None:
        if self._ids is None:
            return None
        return all_hashes([chunk for chunk in self._ids.values.chunks if len(chunk)])

    def of_each_series(self) -> dict[int, Ints]:
        """Its rows in the order of the file, by the hash of its name."""
        if len(self.hashes) == 1:
            return {int(self.hashes[0]): np.arange(len(self.series))}
        order = np.argsort(self.series, kind="stable")
        edges = self.series[order].searchsorted(np.arange(len(self.hashes) + 1))
        rows = (order[start:stop] for start, stop in pairwise(edges))
        return dict(zip(self.hashes.tolist(), rows, strict=True))
