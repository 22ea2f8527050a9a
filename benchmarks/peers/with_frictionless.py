"""Frictionless, validating and counting in one pass."""

import sys
from collections import Counter
from datetime import datetime, timedelta

from frictionless import Schema, resources

path, start, end = sys.argv[1:]
label = {"type": "integer", "constraints": {"required": True, "enum": [0, 1]}}
fields = [
    {"name": "id", "type": "string", "constraints": {"required": True, "unique": True}},
    {"name": "time", "type": "datetime", "constraints": {"required": True, "unique": True}},
    {"name": "event", **label},
    {"name": "warning", **label},
    {"name": "score", "type": "number"},
]
cells: Counter[tuple[int, int]] = Counter()
times = set()
with resources.TableResource(path=path, schema=Schema.from_descriptor({"fields": fields})) as cases:
    for row in cases.row_stream:
        assert row.valid
        cells[row["event"], row["warning"]] += 1
        times.add(row["time"])
first, last, minute = (
    datetime.fromisoformat(start),
    datetime.fromisoformat(end),
    timedelta(minutes=1),
)
holes = sum(first + n * minute not in times for n in range((last - first) // minute + 1))
print(*(cells[cell] for cell in ((1, 1), (1, 0), (0, 1), (0, 0))), holes)
