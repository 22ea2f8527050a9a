"""Reads the time column. A day and a month are never swapped on a guess."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple
from zoneinfo import ZoneInfo

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.lib.stride_tricks import sliding_window_view

from journal_check.base.arrays import Ints, Mask, Octets, as_mask, octets_of, pieces
from journal_check.base.matching import folded
from journal_check.sources.values import as_text, first_texts, part_of, try_cast
from journal_check.times.fields import read_fields
from journal_check.times.spelling import any_of, match_shape, usual_spellings
from journal_check.times.units import DAY, NO_TIME
from journal_check.times.zones import both_instants

_MICROSECONDS = pa.timestamp("us")
_FEW_SHAPES = 32
_LIKE_A_DATE = r"\d[-/.]\w+[-/.]\d|\d \pL{3,}\.? \d{4}|^\s*\d{9}"


class Instants(NamedTuple):
    values: Ints  # NO_TIME for a cell that is no time.
    repeatable: Ints  # Rows whose time comes twice on the day when clocks go back.
    unreadable: Mapping[int, str]


class DecodedTimes(NamedTuple):
    day_first: Instants
    month_first: Instants
    undecided: Mapping[int, str]  # The first cells for which the two orders differ.
    needs_zone: bool
    has_dates: bool  # Even if they cannot be read.


class _Clocks(NamedTuple):
    day_first: Ints
    month_first: Ints
    has_offset: Mask | None = None  # Where it has, the value is an instant already.
    beyond_utc: bool = False


def read_times(
    columns: Sequence[pa.Array], spelling: bytes | None, zone: ZoneInfo | None
) -> DecodedTimes:
    column, typed = columns[0], part_of(columns[0], "time")
    if len(columns) == 3:  # A year, a month and a day.
        parts = [folded(as_text(part)) for part in columns]
        column = pc.binary_join_element_wise(*parts, " " if spelling else "-")
    elif len(columns) == 2:
        parts = [pc.utf8_trim_whitespace(as_text(part)) for part in columns]
        column = pc.binary_join_element_wise(*parts, " ")
    if typed is None:
        clocks = _written(as_text(column), spelling)
    else:
        # `time_format` is for text, and a typed date has no spelling.
        clocks = _typed(typed) if len(columns) == 1 else _written(column, None)
        if typed.null_count:
            is_text = as_mask(typed.is_null())
            written = _written(pc.if_else(is_text, as_text(column), ""), spelling)
            clocks = _either(is_text, written, clocks)
    day_first = month_first = _instants(column, clocks.day_first, clocks.has_offset, zone)
    undecided = {}
    if clocks.month_first is not clocks.day_first:
        month_first = _instants(column, clocks.month_first, clocks.has_offset, zone)
        undecided = first_texts(column, clocks.day_first != clocks.month_first)
    has_dates = bool(np.any(clocks.day_first != NO_TIME)) or bool(
        pc.match_substring_regex(as_text(column), _LIKE_A_DATE).true_count
    )
    needs_zone = clocks.beyond_utc and zone is None
    return DecodedTimes(
        day_first=day_first,
        month_first=month_first,
        undecided=undecided,
        needs_zone=needs_zone,
        has_dates=has_dates,
    )


def _either(mask: Mask, inside: _Clocks, outside: _Clocks) -> _Clocks:
    offsets = [
        False if clocks.has_offset is None else clocks.has_offset for clocks in (inside, outside)
    ]
    return _Clocks(
        np.where(mask, inside.day_first, outside.day_first),
        np.where(mask, inside.month_first, outside.month_first),
        np.where(mask, *offsets),
        inside.beyond_utc or outside.beyond_utc,
    )


def _typed(column: pa.Array) -> _Clocks:
    zone = getattr(column.type, "tz", None)
    if getattr(column.type, "unit", None) == "ns":
        whole, rest = np.divmod(column.view(pa.int64()).fill_null(0).to_numpy(), 1000)
        column = pa.array(whole | (rest > 0), mask=column.is_null().to_numpy(False))
    else:
        column = column.cast(pa.timestamp("us", zone), safe=False).view(pa.int64())
    values = (column.fill_null(NO_TIME) if column.null_count else column).to_numpy()
    if zone is None:
        return _Clocks(values, values)
    beyond_utc = zone.upper() not in ("UTC", "ETC/UTC", "GMT", "Z", "+00:00")
    return _Clocks(values, values, np.ones(len(values), bool), beyond_utc)


def _written(texts: pa.Array, spelling: bytes | None) -> _Clocks:
    if spelling is None and (iso := try_cast(texts, _MICROSECONDS)) is not None:
        return _typed(iso)
    spellings = [spelling] if spelling else usual_spellings()
    octets, starts = octets_of(pc.utf8_trim_whitespace(texts))
    digits = octets - np.uint8(ord("0"))
    shapes = pc.dictionary_encode(pieces(octets - digits * (digits < 10), starts))
    shape_of_row = shapes.indices.to_numpy()
    day_first = month_first = np.full(len(texts), NO_TIME)
    has_offset, beyond_utc = np.zeros(len(texts), bool), False
    for index, shape in _likely_times(shapes.dictionary, spellings):
        if not (match := match_shape(shape, spellings)):
            continue
        rows = np.flatnonzero(shape_of_row == index)
        table = sliding_window_view(digits, len(shape))[starts[rows]]
        reading = read_fields(match, partial(_number, table))
        if reading.month_first is not None and month_first is day_first:
            month_first = day_first.copy()
        other = reading.wall if reading.month_first is None else reading.month_first
        for values, wall in ((day_first, reading.wall), (month_first, other)):
            offset = 0 if reading.offset is None else reading.offset
            values[rows] = np.where(wall == NO_TIME, NO_TIME, wall - offset)
        has_offset[rows] = reading.offset is not None
        beyond_utc |= bool(np.any(reading.offset))
    return _Clocks(day_first, month_first, has_offset, beyond_utc)


def _likely_times(shapes: pa.Array, spellings: Sequence[bytes]) -> Iterable[tuple[int, bytes]]:
    """A column of something else than times has a shape a row, too many to match in Python."""
    if len(shapes) <= _FEW_SHAPES:
        return enumerate(shapes.to_pylist())
    fits = pc.match_substring_regex(shapes, any_of(spellings), ignore_case=True)
    return zip(np.flatnonzero(as_mask(fits)).tolist(), shapes.filter(fits).to_pylist(), strict=True)


def _number(digits: Octets, start: int, end: int) -> Ints:
    number = digits[:, start].astype(np.int64)
    for position in range(start + 1, end):
        number *= 10
        number += digits[:, position]
    return number


def _instants(
    column: pa.Array, clocks: Ints, has_offset: Mask | None, zone: ZoneInfo | None
) -> Instants:
    values, repeatable = clocks, np.zeros(0, np.intp)
    if zone and (has_offset is None or not has_offset.all()):
        walls = clocks if has_offset is None else np.where(has_offset, NO_TIME, clocks)
        values, second = both_instants(walls, zone)
        repeatable, skipped = np.flatnonzero(second > values), np.flatnonzero(second < values)
        # A skipped midnight is still the start of its day.
        values[skipped[walls[skipped] % DAY != 0]] = NO_TIME
        values = values if has_offset is None else np.where(has_offset, clocks, values)
    return Instants(values, repeatable, first_texts(column, values == NO_TIME))
