"""Reads Feather, which is Arrow's own file format. A row's line is its number, from 1."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import IO

import pyarrow as pa
lazy from pyarrow.feather import read_table

from journal_check.journal.shape import Data
from journal_check.sources.arrow import typed_sheet
from journal_check.sources.footers import refusing_damage, require_one_file
from journal_check.sources.sheet import Need, Sheet

_MAGIC, _OLD_MAGIC = b"ARROW1", b"FEA1"
_BATCH_ROWS = 2**17


@contextmanager
def open_feather(file: IO[bytes], data: Data, needs: Sequence[Need]) -> Iterator[Sheet]:
    with refusing_damage("Feather"):
        if file.read(len(_OLD_MAGIC)) == _OLD_MAGIC:
            require_one_file(file, _OLD_MAGIC)
            table = read_table(file)  # The first version can only be read whole.
            sheet = typed_sheet(table.schema, len(table), lambda names: _checked(table))
        else:
            require_one_file(file, _MAGIC)
            reader = pa.ipc.open_file(file)
            schema = reader.schema
            sheet = typed_sheet(schema, _rows(file), partial(_batches, file, schema))
    yield sheet


def _rows(file: IO[bytes]) -> int:
    reader = _reader(file, [0])
    return sum(len(reader.get_batch(number)) for number in range(reader.num_record_batches))


def _reader(file: IO[bytes], fields: list[int]) -> pa.ipc.RecordBatchFileReader:
    options = pa.ipc.IpcReadOptions(included_fields=fields, use_threads=False)
    return pa.ipc.open_file(file, options=options)


def _batches(file: IO[bytes], schema: pa.Schema, names: list[str]) -> Iterator[pa.RecordBatch]:
    with refusing_damage("Feather"):
        reader = _reader(file, [schema.get_field_index(name) for name in names])
        for number in range(reader.num_record_batches):
            yield from _checked(pa.Table.from_batches([reader.get_batch(number)]))


def _checked(table: pa.Table) -> Iterator[pa.RecordBatch]:
    """Arrow trusts the offsets in such a file, and a wrong one would end the process."""
    with refusing_damage("Feather"):
        table.validate(full=True)
    yield from table.to_batches(_BATCH_ROWS)
