"""Reads Parquet. A row's line is its number, from 1."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import IO

import pyarrow as pa
from pyarrow.parquet import ParquetFile

from journal_check.journal.shape import Data
from journal_check.sources.arrow import typed_sheet
from journal_check.sources.footers import refusing_damage, require_one_file
from journal_check.sources.sheet import Need, Sheet

_BATCH_ROWS = 2**16


@contextmanager
def open_parquet(file: IO[bytes], data: Data, needs: Sequence[Need]) -> Iterator[Sheet]:
    def batches(names: list[str]) -> Iterator[pa.RecordBatch]:
        with refusing_damage("Parquet"):
            yield from parquet.iter_batches(_BATCH_ROWS, columns=names, use_threads=False)

    with refusing_damage("Parquet"):
        require_one_file(file, b"PAR1")
        parquet = ParquetFile(
            file, pre_buffer=False, buffer_size=2**20, page_checksum_verification=True
        )
        sheet = typed_sheet(parquet.schema_arrow, parquet.metadata.num_rows, batches)
    yield sheet
