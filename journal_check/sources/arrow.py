"""Brings a column of any Arrow type to one of the few that the decoders tell apart."""

import binascii
import json
import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from journal_check.base.arrays import octets_of, pieces
from journal_check.base.messages import say
from journal_check.base.problems import Place, Refusal
from journal_check.base.text import quoted
from journal_check.sources.sheet import unreadable
from journal_check.sources.values import as_text, typed_values
from journal_check.times.zones import zone_named


def plain_column(column: pa.Array, field: pa.Field) -> pa.Array:
    types, kind = pa.types, column.type
    if types.is_dictionary(kind):
        return plain_column(column.dictionary_decode(), field)
    if frequency := _period_frequency(field):
        return _periods(getattr(column, "storage", column), frequency)
    if isinstance(column, pa.ExtensionArray):
        is_uuid = kind.extension_name == "arrow.uuid"
        return _uuids(column.storage) if is_uuid else plain_column(column.storage, field)
    if types.is_nested(kind):
        raise nested_column(field.name)
    if types.is_decimal(kind):
        return _decimals(column)
    if types.is_timestamp(kind) and kind.tz and not _is_zone(kind.tz):
        message = say(
            "the times in {name} are in {tz}, an unknown zone",
            name=quoted(field.name),
            tz=quoted(kind.tz),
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


def _period_frequency(field: pa.Field) -> str | None:
    """Whether pandas has told Arrow of this type depends on what else the process has done."""
    notes = field.metadata or {}
    if notes.get(b"ARROW:extension:name") == b"pandas.period":
        return str(json.loads(notes[b"ARROW:extension:metadata"]).get("freq"))
    return getattr(field.type, "freq", None)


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
