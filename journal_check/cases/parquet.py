"""Reads Parquet. A row's line is its number, from 1."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import IO

import pyarrow as pa
from pyarrow.parquet import ParquetFile

from journal_check.cases.sheet import Batch, Header, Job, Need, Sheet, require_few_rows, unreadable
from journal_check.journal.shape import Data
from journal_check.wording import quoted

_BATCH_ROWS = 2**16


def open_parquet(file: IO[bytes], data: Data, needs: Sequence[Need]) -> Sheet:
    with _refusing_damage():
        parquet = ParquetFile(file, pre_buffer=False, buffer_size=2**20)
        schema = parquet.schema_arrow
        header = Header(1, tuple(schema.names))
    require_few_rows(parquet.metadata.num_rows)

    def jobs(positions: Sequence[int]) -> Iterator[Job]:
        names = [header.names[position] for position in positions]
        for name in names:
            if pa.types.is_nested(schema.field(name).type):
                message = f"the column {quoted(name)} holds lists or records"
                raise unreadable(message, "give each case one value in it")
        row = 1
        with _refusing_damage():
            for batch in parquet.iter_batches(_BATCH_ROWS, columns=names, use_threads=False):
                columns = [_plain(batch[name]) for name in names]
                yield partial(Batch, range(row, row + len(batch)), columns)
                row += len(batch)

    return Sheet(header, jobs)


def _plain(column: pa.Array) -> pa.Array:
    """In one of the few types that the decoders tell apart."""
    types = pa.types
    if types.is_dictionary(column.type):
        return _plain(column.dictionary_decode())
    if isinstance(column, pa.ExtensionArray):
        return pa.array([v if v is None else str(v) for v in column.to_pylist()], pa.string())
    is_typed = (types.is_floating, types.is_integer, types.is_timestamp, types.is_date)
    if any(test(column.type) for test in is_typed):
        return column
    is_bytes = (types.is_binary, types.is_large_binary, types.is_fixed_size_binary)
    if not any(test(column.type) for test in is_bytes):
        column = column.cast(pa.string())
    # As bytes, because nothing has checked that a damaged file's text is UTF-8.
    return column.cast(pa.binary())


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError, ValueError):
        message = "the data file is cut off, damaged or not Parquet"
        raise unreadable(message, "copy or export it again") from None
