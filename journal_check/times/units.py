"""Microseconds, days and months as plain integers, for one value or an array of them."""

from datetime import datetime, timedelta
from typing import Any

import numpy as np

SECOND = 1_000_000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR

NO_TIME = np.iinfo(np.int64).min  # What numpy and pandas read as NaT.
BEFORE_ALL, AFTER_ALL = -(2**62), 2**62

FIRST_YEAR = 1000
_EPOCH = datetime(1970, 1, 1)
_MICROSECOND = timedelta(microseconds=1)
# Short of the ends of `datetime`, so that any zone can convert them.
FIRST_TIME, LAST_TIME = (
    (datetime(*day) - _EPOCH) // _MICROSECOND for day in ((1, 1, 3), (9999, 12, 29))
)


def first_day(month: Any) -> Any:
    """The first day of a month that is counted from January of the year 0."""
    return np.asarray(month - 1970 * 12).astype("M8[M]").astype("M8[D]").astype(np.int64)


def month_of(day: Any) -> Any:
    return np.asarray(day).astype("M8[D]").astype("M8[M]").astype(np.int64) + 1970 * 12


def weekday(day: Any) -> Any:
    """0 on Monday."""
    return (day + 3) % 7


def clock_text(time: int) -> str:
    return as_datetime(time).time().isoformat().removesuffix(":00")


def microseconds(duration: timedelta) -> int:
    return duration // _MICROSECOND


def as_datetime(time: int) -> datetime:
    return _EPOCH + _MICROSECOND * min(max(int(time), FIRST_TIME), LAST_TIME)
