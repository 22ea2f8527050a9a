"""Reads Parquet. A row's line is its number, from 1."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import IO

import numpy as np
import pyarrow as pa
from pyarrow.parquet import ParquetFile

from journal_check.base.messages import say
from journal_check.journal.shape import Data
from journal_check.sources.arrow import plain_column
from journal_check.sources.sheet import (
    Batch,
    Header,
    Job,
    Need,
    Sheet,
    require_few_rows,
    unreadable,
)

_BATCH_ROWS = 2**16


@contextmanager
def open_parquet(file: IO[bytes], data: Data, needs: Sequence[Need]) -> Iterator[Sheet]:
    with _refusing_damage():
        parquet = ParquetFile(file, pre_buffer=False, buffer_size=2**20)
        schema = parquet.schema_arrow
        ranges = _range_indexes(schema, parquet.metadata.num_rows)
        header = Header(1, (*schema.names, *ranges))
    require_few_rows(parquet.metadata.num_rows)

    def jobs(positions: Sequence[int]) -> Iterator[Job]:
        names = [header.names[position] for position in positions]
        stored, row = [name for name in names if name not in ranges], 0
        with _refusing_damage():
            for batch in parquet.iter_batches(_BATCH_ROWS, columns=stored, use_threads=False):
                columns = {name: plain_column(batch[name], schema.field(name)) for name in stored}
                rows = np.arange(row, row + len(batch))
                columns |= {name: pa.array(r.start + r.step * rows) for name, r in ranges.items()}
                yield partial(
                    Batch, range(row + 1, row + len(batch) + 1), [*map(columns.get, names)]
                )
                row += len(batch)

    yield Sheet(header, jobs)


def _range_indexes(schema: pa.Schema, rows: int) -> dict[str, range]:
    """pandas keeps an index of evenly spaced numbers in the file's notes, not as a column."""
    ranges = {}
    with suppress(ValueError, LookupError, TypeError, AttributeError):  # Another tool's notes.
        for index in (schema.pandas_metadata or {}).get("index_columns", ()):
            if isinstance(index, dict) and index["name"] not in (None, *schema.names):
                ranges[str(index["name"])] = range(index["start"], index["stop"], index["step"])
    return {name: own for name, own in ranges.items() if len(own) == rows}


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise
    except (pa.ArrowException, OSError, ValueError):
        message = say("the data file is cut off, damaged or not Parquet")
        raise unreadable(message, say("copy or export it again")) from None
