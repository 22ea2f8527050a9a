"""The plain pandas + Pandera script that a user would write."""

import sys

import pandas as pd
import pandera.pandas as pa

path, start, end = sys.argv[1:]
schema = pa.DataFrameSchema(
    {
        "id": pa.Column(str, unique=True),
        "time": pa.Column("datetime64[us]", unique=True),
        "event": pa.Column(int, pa.Check.isin([0, 1])),
        "warning": pa.Column(int, pa.Check.isin([0, 1])),
    }
)
cases = schema.validate(pd.read_csv(path, parse_dates=["time"]), lazy=True)
holes = pd.date_range(start, end, freq="1min").difference(pd.DatetimeIndex(cases["time"]))
cells = cases.groupby(["event", "warning"]).size()
print(*(cells[cell] for cell in ((1, 1), (1, 0), (0, 1), (0, 0))), len(holes))
