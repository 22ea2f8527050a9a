"""Reads JSON Lines: one object a line, whose keys are the columns."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import json as arrow_json

from journal_check.base.messages import say
from journal_check.base.problems import Refusal, Rows, fault
from journal_check.journal.shape import Data
from journal_check.sources.arrow import nested_column, plain_column
from journal_check.sources.blocks import head_of, not_text, utf8_blocks
from journal_check.sources.records import Records, split_records
from journal_check.sources.sheet import HEADER_LINES, Batch, Header, Job, Need, Sheet, empty_file

_TYPES = {bool: pa.bool_(), int: pa.int64(), float: pa.float64()}
_HINT = say(
    "write one object on each line, such as {example}", example='{"event": 1, "warning": 0}'
)


@contextmanager
def open_json_lines(file: IO[bytes], data: Data, needs: Sequence[Need]) -> Iterator[Sheet]:
    blocks = utf8_blocks(file, data.encoding)
    head = head_of(blocks)
    top = enumerate(head.splitlines()[:HEADER_LINES], 1)
    objects = [_object(text, line, data.encoding) for line, text in top if text.strip()]
    if not objects:
        raise empty_file()
    header = Header(1, tuple(dict.fromkeys(key for row in objects for key in row)))
    if any(name != name.encode(errors="replace").decode() for name in header.names):
        raise not_text(1, data.encoding)

    def jobs(positions: Sequence[int]) -> Iterator[Job]:
        names = [header.names[position] for position in positions]
        schema = pa.schema((name, _type_of([row.get(name) for row in objects])) for name in names)
        for records in split_records(chain([head], blocks), 1, None):
            yield partial(_batch, records, schema, data.encoding)

    yield Sheet(header, jobs)


def _type_of(values: list[Any]) -> pa.DataType:
    """Never left to Arrow, which would take text for times and drop their offsets."""
    kinds = {type(value) for value in values if value is not None}
    return _TYPES.get(float if float in kinds else next(iter(kinds), str), pa.string())


def _batch(records: Records, schema: pa.Schema, encoding: str | None) -> Batch:
    reading = arrow_json.ReadOptions(use_threads=False, block_size=len(records.octets) + 1)
    parsing = arrow_json.ParseOptions(schema, unexpected_field_behavior="ignore")
    # Arrow takes a bare null for a row, and on some such lines crashes.
    if (records.octets[records.starts[:-1]] == ord("{")).all():
        with suppress(pa.ArrowInvalid):
            table = arrow_json.read_json(
                pa.BufferReader(pa.py_buffer(records.octets)), reading, parsing
            )
            if len(table) == len(records.lines) and all(map(_is_exact, table.columns)):
                columns = [plain_column(table[f.name].combine_chunks(), f) for f in schema]
                return Batch(records.lines, columns)
    return _line_by_line(records, schema.names, encoding)


def _is_exact(column: pa.ChunkedArray) -> bool:
    """Past 2^53, neighbouring whole numbers become one float."""
    return column.type != pa.float64() or (pc.max(pc.abs(column)).as_py() or 0) < 2**53


def _line_by_line(records: Records, names: list[str], encoding: str | None) -> Batch:
    """For a block with blank lines, a key of several types, or a fault whose line must be told."""
    texts = zip(records.lines, records.octets.tobytes().splitlines(), strict=True)
    rows = {int(line): _object(text, int(line), encoding) for line, text in texts if text.strip()}
    columns = [
        pa.array([_text(row.get(name), name, line) for line, row in rows.items()], pa.binary())
        for name in names
    ]
    return Batch(np.array(list(rows), np.int64), columns)


def _object(text: bytes, line: int, encoding: str | None) -> dict[str, Any]:
    if b"\0" in text:
        raise not_text(line, encoding)
    with suppress(ValueError, RecursionError):
        value = json.loads(text.decode(errors="surrogateescape"), object_pairs_hook=_once_each)
        if isinstance(value, dict):
            return value
    message = say("this line is not one whole JSON object with each key once")
    raise Refusal(fault("malformed-row", Rows(1, (line,)), message, _HINT))


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any] | None:
    row = dict(pairs)
    return row if len(row) == len(pairs) else None


def _text(value: object, name: str, line: int) -> bytes:
    if isinstance(value, list | dict):
        raise nested_column(name, Rows(1, (line,)))
    if isinstance(value, bool):
        return json.dumps(value).encode()
    if isinstance(value, float):
        value = None if value != value else int(value) if value.is_integer() else value
    return b"" if value is None else str(value).encode(errors="surrogatepass")
