"""Between the clock on the wall and instants. With no zone, the two are the same."""

from bisect import bisect_left
from datetime import UTC, timedelta
from functools import cache
from importlib.resources import files
from itertools import pairwise
from zoneinfo import ZoneInfo

import numpy as np

from journal_check.base.arrays import Ints
from journal_check.times.units import (
    DAY,
    FIRST_TIME,
    LAST_TIME,
    NO_TIME,
    SECOND,
    as_datetime,
    microseconds,
)

_PROBE = 3 * DAY  # No zone has changed its clocks twice within this.
_ERA = 120 * _PROBE


@cache
def zone_names() -> list[str]:
    return files("tzdata").joinpath("zones").read_text("utf-8").split()


@cache
def zone_named(name: str) -> ZoneInfo | None:
    """From the tzdata package, as a machine's own zone files may be older."""
    key = next((key for key in zone_names() if key.lower() == name.lower()), None)
    if key is None:
        return None
    with files("tzdata.zoneinfo").joinpath(key).open("rb") as file:
        return ZoneInfo.from_file(file, key)


def _offset(instant: int, zone: ZoneInfo) -> int:
    time = as_datetime(instant)
    return microseconds(time.replace(tzinfo=UTC).astimezone(zone).replace(tzinfo=None) - time)


@cache
def _changes(zone: ZoneInfo, era: int) -> list[tuple[int, int, int]]:
    """When the clocks change in about one year, with the offsets before and after."""
    probes = [(t, _offset(t, zone)) for t in range(era * _ERA, (era + 1) * _ERA + 1, _PROBE)]
    changes = []
    for (start, before), (end, after) in pairwise(probes):
        if before != after:
            seconds = range(start, end + 1, SECOND)
            first = bisect_left(seconds, True, key=lambda t: _offset(t, zone) != before)
            changes.append((seconds[first], before, after))
    return changes


def _changes_near(times: Ints, zone: ZoneInfo) -> tuple[Ints, Ints, Ints]:
    """As three columns, for the eras that hold these times and the eras next to them."""
    eras = times[times != NO_TIME].clip(FIRST_TIME, LAST_TIME) // _ERA
    lowest = int(eras.min(initial=0))
    used = (np.flatnonzero(np.bincount(eras - lowest)) + lowest).tolist() or [0]
    near = {era + step for era in used for step in (-1, 0, 1)}
    table = []
    for era in sorted(near):
        if era - 1 not in near:
            table.append((era * _ERA, *[_offset(era * _ERA, zone)] * 2))
        table += _changes(zone, era)
    moments, before, after = np.array(table).T
    return moments, before, after


def both_instants(walls: Ints, zone: ZoneInfo) -> tuple[Ints, Ints]:
    """By the offsets before and after a clock change.

    They are the same but for a time that the change repeats, whose second is later, or skips.
    """
    moments, before, after = _changes_near(walls, zone)

    def by(edges: Ints) -> Ints:
        offsets = after.take(edges.searchsorted(walls, "right") - 1, mode="clip")
        return np.where(walls == NO_TIME, NO_TIME, walls - offsets)

    return by(moments + np.maximum(before, after)), by(moments + np.minimum(before, after))


def instants_of(walls: Ints, zone: ZoneInfo | None, later: bool = False) -> Ints:
    """When a clock change repeats a time, its first coming, or with `later` its second."""
    if zone is None:
        return walls
    first, second = both_instants(walls, zone)
    return np.maximum(first, second) if later else first


def walls_of(instants: Ints, zone: ZoneInfo | None) -> Ints:
    if zone is None:
        return instants
    moments, _, after = _changes_near(instants, zone)
    return instants + after.take(moments.searchsorted(instants, "right") - 1, mode="clip")


def instant_of(wall: int, zone: ZoneInfo | None, later: bool = False) -> int:
    """As `instants_of`, for one time."""
    if zone is None:
        return wall
    times = (as_datetime(wall).replace(tzinfo=zone, fold=fold) for fold in (0, 1))
    offsets = [microseconds(time.utcoffset() or timedelta()) for time in times]
    return wall - (min(offsets) if later else offsets[0])


def wall_of(instant: int, zone: ZoneInfo | None) -> int:
    return instant if zone is None else instant + _offset(instant, zone)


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
