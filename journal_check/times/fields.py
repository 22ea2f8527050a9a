"""From the digits of a matched shape to a time. The same arithmetic serves one time or many."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from journal_check.times.spelling import MONTHS
from journal_check.times.units import DAY, FIRST_YEAR, HOUR, MINUTE, NO_TIME, SECOND, first_day

# Reads the digits between two positions of the text, as an integer or an array of integers.
Digits = Callable[[int, int], Any]


class Reading(NamedTuple):
    wall: Any  # The time on the clock, or NO_TIME where there is no such date.
    month_first: Any  # The other reading of a date like 01/02/2024, else None.
    offset: Any  # None if the text has no offset.


def read_fields(shape: re.Match[bytes], digits: Digits) -> Reading:
    fields = {name: text.lower() for name, text in shape.groupdict().items() if text}

    def number(name: str, default: int = 0) -> Any:
        return digits(*shape.span(name)) if name in fields else default

    clock, valid = _clock(fields, number)
    clock = clock + _fraction(shape, digits) if "fraction" in fields else clock
    offset = _offset(fields, number)
    if offset is not None:
        valid &= (number("offset_hours") < 24) & (number("offset_minutes") < 60)
    for literal in (name for name in fields if name.startswith("literal_")):
        valid &= number(literal) == int(literal.rpartition("_")[2])
    if "epoch" in fields:
        return Reading(np.where(valid, number("epoch") * SECOND + clock, NO_TIME), None, offset)

    # A two-digit year turns at 1969, as in strptime.
    year = (number("short_year") + 31) % 100 + 1969 if "short_year" in fields else number("year")
    month, day = number("month", 1), number("day", 1)
    if "name" in fields:
        month = [name[:3].encode() for name in MONTHS].index(fields["name"][:3]) + 1

    def wall(month: Any, day: Any, months: int = 1) -> Any:
        start, end = (first_day(year * 12 + month - 1 + step) for step in (0, months))
        exists = (year >= FIRST_YEAR) & (month >= 1) & (month <= 12) & (day >= 1)
        exists &= day <= end - start
        return np.where(valid & exists, (start + day - 1) * DAY + clock, NO_TIME)

    if "day_of_year" in fields:
        return Reading(wall(1, number("day_of_year"), months=12), None, offset)
    return Reading(wall(month, day), wall(day, month) if "either_order" in fields else None, offset)


def _clock(fields: dict[str, bytes], number: Callable[[str], Any]) -> tuple[Any, Any]:
    hour, minute, second = number("hour"), number("minute"), number("second")
    valid = (minute < 60) & (second < 60)
    if "meridiem" in fields:
        valid &= (hour >= 1) & (hour <= 12)
        hour = hour % 12 + 12 * (fields["meridiem"] == b"p")
    clock = hour * HOUR + minute * MINUTE + second * SECOND
    return clock, valid & (clock <= DAY)


def _fraction(shape: re.Match[bytes], digits: Digits) -> Any:
    start, end = shape.span("fraction")
    cut = min(end, start + 6)
    whole = digits(start, cut) * 10 ** (start + 6 - cut)
    # A time a few nanoseconds past a slot must not land on it.
    return whole | (digits(cut, end) > 0) if cut < end else whole


def _offset(fields: dict[str, bytes], number: Callable[[str], Any]) -> Any:
    if "sign" in fields:
        size = number("offset_hours") * HOUR + number("offset_minutes") * MINUTE
        return -size if fields["sign"] == b"-" else size
    return 0 if fields.keys() & {"utc", "zulu", "epoch"} else None
