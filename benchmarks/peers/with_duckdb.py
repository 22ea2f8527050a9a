"""Hand-written SQL."""

import sys

import duckdb

QUERY = """
SELECT count(*) = count(DISTINCT id) AND count(*) = count(DISTINCT time)
           AND bool_and(coalesce(event IN (0, 1) AND warning IN (0, 1), false))
           AND bool_and(time BETWEEN $first AND $last AND second(time) = 0),
       count_if(event = 1 AND warning = 1), count_if(event = 1 AND warning = 0),
       count_if(event = 0 AND warning = 1), count_if(event = 0 AND warning = 0),
       date_diff('minute', $first, $last) + 1 - count(*)
FROM read_csv($path, types = {'id': 'VARCHAR', 'time': 'TIMESTAMP'})
"""

path, start, end = sys.argv[1:]
# Bound parameters would make DuckDB import pandas, which is no part of its job.
query = QUERY.replace("$path", f"'{path}'").replace("$first", f"TIMESTAMP '{start}'")
duckdb.sql("SET enable_progress_bar = false")
is_valid, *counts = duckdb.sql(query.replace("$last", f"TIMESTAMP '{end}'")).fetchall()[0]
assert is_valid
print(*counts)
