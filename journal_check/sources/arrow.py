"""Brings a column of any Arrow type to one of the few that the decoders tell apart."""

import binascii
import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from journal_check.base.arrays import octets_of, pieces
from journal_check.base.messages import say
from journal_check.base.privacy import Excerpt
from journal_check.base.problems import Place, Refusal
from journal_check.base.text import quoted
from journal_check.sources.footers import refusing_damage
from journal_check.sources.sheet import Batch, Header, Job, Sheet, require_few_rows, unreadable
from journal_check.sources.values import as_text, typed_values
from journal_check.times.zones import zone_named


def typed_sheet(
    schema: pa.Schema, rows: int, batches: Callable[[list[str]], Iterator[pa.RecordBatch]]
) -> Sheet:
    """For a file of Arrow's types. `batches` reads the columns with these names."""
    require_few_rows(rows)
    ranges = _range_indexes(schema, rows)
    header = Header(1, (*schema.names, *ranges))

    def jobs(positions: Sequence[int]) -> Iterator[Job]:
        names = [header.names[position] for position in positions]
        stored, row = [name for name in names if name not in ranges], 0
        for batch in batches(stored):
            with refusing_damage("Arrow"):
                columns = {name: plain_column(batch[name], schema.field(name)) for name in stored}
            for name, index in ranges.items():
                columns[name] = pa.array(
                    index.start + index.step * np.arange(row, row + len(batch))
                )
            yield partial(Batch, range(row + 1, row + len(batch) + 1), [*map(columns.get, names)])
            row += len(batch)
        if row != rows:
            message = say("the data file says that it has {rows} rows, but has {row}")
            raise unreadable(message.given(rows=rows, row=row), say("copy or export it again"))

    return Sheet(header, jobs)


def _range_indexes(schema: pa.Schema, rows: int) -> dict[str, range]:
    """pandas keeps an index of evenly spaced numbers in the file's notes, not as a column."""
    ranges = {}
    with suppress(ValueError, LookupError, TypeError, AttributeError):  # Another tool's notes.
        for index in (schema.pandas_metadata or {}).get("index_columns", ()):
            if isinstance(index, dict) and index["name"] not in (None, *schema.names):
                ranges[str(index["name"])] = range(index["start"], index["stop"], index["step"])
    return {name: index for name, index in ranges.items() if len(index) == rows}


def plain_column(column: pa.Array, field: pa.Field) -> pa.Array:
    types, kind = pa.types, column.type
    if types.is_dictionary(kind):
        if closed := _pandas_note(field, kind.value_type, "interval", "closed"):
            return _intervals(column.dictionary, closed).take(column.indices)
        return plain_column(column.dictionary_decode(), field)
    if closed := _pandas_note(field, kind, "interval", "closed"):
        return _intervals(column, closed)
    if frequency := _pandas_note(field, kind, "period", "freq"):
        return _periods(getattr(column, "storage", column), frequency)
    if isinstance(column, pa.ExtensionArray):
        is_uuid = kind.extension_name == "arrow.uuid"
        return _uuids(column.storage) if is_uuid else plain_column(column.storage, field)
    return _plain_values(column, field)


def _plain_values(column: pa.Array, field: pa.Field) -> pa.Array:
    types, kind = pa.types, column.type
    if types.is_nested(kind):
        raise nested_column(field.name)
    if types.is_decimal(kind):
        return _decimals(column)
    if types.is_timestamp(kind) and kind.tz and not _is_zone(kind.tz):
        message = say(
            "the times in {name} are in {tz}, an unknown zone",
            name=quoted(field.name),
            tz=Excerpt(kind.tz),
        )
        raise unreadable(message, say("export them again, in UTC or an IANA zone"))
    is_typed = (types.is_floating, types.is_integer, types.is_timestamp, types.is_date)
    if any(test(kind) for test in is_typed):
        return column
    is_bytes = (types.is_binary, types.is_large_binary, types.is_fixed_size_binary)
    if not any(test(kind) for test in is_bytes):
        column = column.cast(pa.string())
    # As bytes, because nothing has checked that a damaged file's text is UTF-8.
    return column.cast(pa.binary())


def nested_column(name: str, at: Place = ("data",)) -> Refusal:
    message = say("the column {name} holds lists or records", name=quoted(name))
    return unreadable(message, say("give each case one value in it"), at)


def _is_zone(name: str) -> bool:
    return bool(zone_named(name) or re.fullmatch(r"[-+](?:[01]\d|2[0-3]):[0-5]\d", name))


def _pandas_note(field: pa.Field, kind: pa.DataType, name: str, key: str) -> str | None:
    """Whether pandas has told Arrow of its types depends on what else the process has done."""
    notes = field.metadata or {}
    if notes.get(b"ARROW:extension:name") == f"pandas.{name}".encode():
        return str(json.loads(notes[b"ARROW:extension:metadata"]).get(key))
    return getattr(kind, key, None)


def _intervals(column: pa.Array, closed: str) -> pa.Array:
    """The bands of `pd.cut`, as pandas writes them in a CSV: (0, 40]."""
    bands = getattr(column, "storage", column)
    opening = "[" if closed in ("left", "both") else "("
    closing = "]" if closed in ("right", "both") else ")"
    ends = []
    for side in (bands.field("left"), bands.field("right")):
        text = as_text(side)
        if pa.types.is_floating(side.type):
            text = pc.replace_substring_regex(text, r"^(-?[0-9]+)$", r"\1.0")
        ends.append(text)
    texts = pc.binary_join_element_wise(opening, ends[0], ", ", ends[1], closing, "")
    return pc.if_else(bands.is_valid(), texts, None)


def _periods(ordinals: pa.Array, frequency: str) -> pa.Array:
    encoded = ordinals.dictionary_encode()
    periods = pd.PeriodIndex.from_ordinals(encoded.dictionary.to_numpy(), freq=frequency)
    text, time = pa.array(map(str, periods), pa.string()), pa.array(periods.to_timestamp())
    return typed_values(text.take(encoded.indices), time=time.take(encoded.indices))


def _uuids(values: pa.Array) -> pa.Array:
    octets, _ = octets_of(values.cast(pa.binary()).fill_null(bytes(16)))
    digits = np.frombuffer(binascii.hexlify(octets.data), np.uint8).reshape(-1, 32)
    dashed = np.insert(digits, [8, 12, 16, 20], ord("-"), axis=1).ravel()
    return pc.if_else(values.is_valid(), pieces(dashed, np.arange(0, len(dashed) + 1, 36)), None)


def _decimals(column: pa.Array) -> pa.Array:
    written = column.cast(pa.string())
    numbers = written.cast(pa.float64())
    short = pc.replace_substring_regex(written, r"\.0*$|(\.[0-9]*[1-9])0+$", r"\1")
    text = pc.if_else(pc.match_substring(written, "E"), as_text(numbers), short)
    return typed_values(text, number=numbers)
