"""Between the clock on the wall and instants. With no zone, the two are the same."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd

from journal_check.times.units import (
    FIRST_TIME,
    LAST_TIME,
    NO_TIME,
    Ints,
    as_datetime,
    microseconds,
)


def _offset(time: datetime) -> int:
    return microseconds(time.utcoffset() or timedelta())


def instant_of(wall: int, zone: ZoneInfo | None, later: bool = False) -> int:
    """When a clock change repeats a time, its first coming, or with `later` its second."""
    if zone is None:
        return wall
    offsets = [_offset(as_datetime(wall).replace(tzinfo=zone, fold=fold)) for fold in (0, 1)]
    return wall - (min(offsets) if later else offsets[0])


def wall_of(instant: int, zone: ZoneInfo | None) -> int:
    if zone is None:
        return instant
    return instant + _offset(as_datetime(instant).replace(tzinfo=UTC).astimezone(zone))


def localize(walls: Ints, zone: ZoneInfo, later: bool = False) -> tuple[Ints, Ints]:
    """As `instant_of` for many times, and those that a clock change may skip or repeat."""
    # pandas refuses times at the ends of the calendar, such as a database's 9999-12-31.
    usual = np.where((walls > FIRST_TIME) & (walls < LAST_TIME), walls, NO_TIME)
    times = pd.DatetimeIndex(usual.view("M8[us]"))
    instants = times.tz_localize(zone, ambiguous="NaT", nonexistent="NaT").tz_convert(None)
    result = instants.to_numpy().astype(np.int64)
    changing = np.flatnonzero((result == NO_TIME) & (walls != NO_TIME))
    result[changing] = [instant_of(wall, zone, later) for wall in walls[changing].tolist()]
    return result, changing


def instants_of(walls: Ints, zone: ZoneInfo | None, later: bool = False) -> Ints:
    return walls if zone is None else localize(walls, zone, later)[0]


def format_instant(instant: int, zone: ZoneInfo | None, as_date: bool = False) -> str:
    """As a journal would write it: on the zone's clock, with an offset only where one is needed."""
    wall = wall_of(instant, zone)
    text = str(np.datetime64(wall, "us")).replace("T", " ")
    if as_date:
        return text[:10]
    text = text.removesuffix(".000000").removesuffix(":00")
    if instant_of(wall, zone) == instant_of(wall, zone, later=True):
        return text
    return text + as_datetime(instant).replace(tzinfo=UTC).astimezone(zone).strftime("%z")
