"""dataframely on Polars."""

import sys
from datetime import datetime

import dataframely as dy
import polars as pl


class Cases(dy.Schema):  # type: ignore[misc]
    id = dy.String(primary_key=True)
    time = dy.Datetime(nullable=False)
    event = dy.Int64(nullable=False, is_in=[0, 1])
    warning = dy.Int64(nullable=False, is_in=[0, 1])


path, start, end = sys.argv[1:]
cases = Cases.validate(pl.read_csv(path, try_parse_dates=True))
assert cases["time"].n_unique() == len(cases)
grid = pl.datetime_range(*map(datetime.fromisoformat, (start, end)), "1m", eager=True)
holes = grid.to_frame("time").join(cases, on="time", how="anti")
cells = {
    (event, warning): n for event, warning, n in cases.group_by("event", "warning").len().rows()
}
print(*(cells[cell] for cell in ((1, 1), (1, 0), (0, 1), (0, 0))), len(holes))
