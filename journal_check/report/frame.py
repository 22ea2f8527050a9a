"""A run's tables as one pandas frame."""

import pandas as pd

from journal_check.report.model import Run
from journal_check.stats.metrics import METRICS
from journal_check.stats.table import CELLS


def as_frame(report: Run) -> pd.DataFrame:
    rows = [
        (
            *(journal.path, str(journal.status), group.rule or "rule", group.name),
            *(*group.table.cells, group.table.total),
            *(group.metrics[name].value for name in METRICS),
        )
        for journal in report.journals
        for group in journal.tables
        if group.table
    ]
    columns = ["journal", "status", "rule", "group", *CELLS, "total", *METRICS]
    return pd.DataFrame(rows, columns=columns).astype(dict.fromkeys(METRICS, float))
