"""The values of one batch of a column, as text or as what their types say."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from journal_check.base.arrays import Mask, as_mask
from journal_check.base.problems import PLACES_SHOWN
from journal_check.times.zones import walls_of, zone_named

SPREADSHEET_ERROR = (
    r"(?i)^#(?:(?:div/0|value|ref|num|null|spill|calc|field|busy|python|blocked|connect|unknown"
    r"|external|timeout|error|дел/0|знач|ссылка|число|пусто|перенос|вычисл|поле)!"
    r"|(?:name|имя)\?|getting_data|####+)$"
)
NOT_AVAILABLE = ("#n/a", "#н/д")  # An unknown label, but no id.


def typed_values(text: pa.Array, **parts: pa.Array) -> pa.Array:
    """Cells that each have a text, and may also be a `number` or a `time`, as in a sheet."""
    return pa.StructArray.from_arrays([text, *parts.values()], ["text", *parts])


def part_of(column: pa.Array, name: str) -> pa.Array | None:
    """The cells that are typed as a `number` or a `time`, with the others null."""
    kind = column.type
    if pa.types.is_struct(kind):
        return column.field(name) if name in kind.names else None
    if name == "time":
        return column if pa.types.is_timestamp(kind) or pa.types.is_date(kind) else None
    return column if pa.types.is_floating(kind) or pa.types.is_integer(kind) else None


def as_text(column: pa.Array) -> pa.Array:
    """One text for each value, whatever the width or the unit of its type."""
    if pa.types.is_struct(column.type):
        column = column.field("text")
    elif pa.types.is_timestamp(column.type):
        # A date is a time at midnight.
        column = pc.replace_substring_regex(
            _on_the_clock(column).cast(pa.string()), r"( 00:00:00)?\.0*$| 00:00:00$", ""
        )
    elif pa.types.is_floating(column.type):
        column = _float_text(column.cast(pa.float32()) if column.type == pa.float16() else column)
    text = column if column.type == pa.string() else column.cast(pa.string())
    return text.fill_null("") if text.null_count else text


def _on_the_clock(times: pa.Array) -> pa.Array:
    """With its offset, as the hour that a clock change repeats holds two different times."""
    if not times.type.tz or not (zone := zone_named(times.type.tz)):
        return times
    instants = times.cast(pa.timestamp("us", "UTC"), safe=False).view(pa.int64())
    utc = instants.fill_null(0).to_numpy()
    offsets = walls_of(utc, zone) - utc
    walls = as_text(pc.add(instants, offsets).view(pa.timestamp("us")))
    minutes = np.abs(offsets) // 60_000_000
    digits = pc.utf8_lpad(pa.array(minutes // 60 * 100 + minutes % 60).cast(pa.string()), 4, "0")
    text = pc.binary_join_element_wise(walls, pc.if_else(offsets < 0, "-", "+"), digits, "")
    return pc.if_else(times.is_valid(), text, None)


def _float_text(numbers: pa.Array) -> pa.Array:
    # Arrow writes a long whole number with an exponent.
    is_whole = pc.and_(pc.equal(pc.floor(numbers), numbers), pc.less(pc.abs(numbers), 1e18))
    whole = pc.if_else(is_whole, numbers, None).cast(pa.int64(), safe=False)
    rest = pc.if_else(pc.or_(is_whole, pc.is_nan(numbers)), None, numbers)
    return pc.coalesce(whole.cast(pa.string()), rest.cast(pa.string()))


def first_texts(column: pa.Array, mask: Mask) -> dict[int, str]:
    if not mask.any():
        return {}
    start = int(mask.argmax())
    rows = start + np.flatnonzero(mask[start : start + 64])[:PLACES_SHOWN]
    if len(rows) < PLACES_SHOWN:  # Else the rest of the mask need not be read.
        rows = np.flatnonzero(mask)[:PLACES_SHOWN]
    texts = as_text(column.take(rows)).to_pylist()
    return {int(row): text.strip()[:100] for row, text in zip(rows, texts, strict=True)}


def try_cast(texts: pa.Array, to: pa.DataType) -> pa.Array | None:
    try:
        texts[:64].cast(to)  # Failing on a whole column is slow.
        return texts.cast(to)
    except pa.ArrowInvalid:
        return None


def are_errors(texts: pa.Array, pattern: str = SPREADSHEET_ERROR) -> Mask:
    candidates = as_mask(pc.starts_with(texts, "#"))
    if candidates.any():
        matches = pc.match_substring_regex(texts.filter(candidates), pattern)
        candidates = candidates.copy()
        candidates[candidates] = as_mask(matches)
    return candidates
