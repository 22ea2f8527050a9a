"""The grid that a file's times fit. It is only offered: one drawn from the rows proves little."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from journal_check.base.arrays import Ints
from journal_check.base.problems import Invalid, Refusal
from journal_check.cases.times import read_times
from journal_check.coverage.calendars import read_calendar
from journal_check.drafting.survey import cells_of
from journal_check.journal.scalars import STEP_UNITS
from journal_check.sources.sheet import Source
from journal_check.times.spelling import spelling_of_format
from journal_check.times.units import DAY, NO_TIME, clock_text, weekday
from journal_check.times.zones import format_instant

_EXCHANGES = ("XNYS", "XMOS", "XLON")


def grid_keys(source: Source, column: str, time_format: str | None) -> Iterator[str]:
    spelling = spelling_of_format(time_format) if time_format else None
    try:
        parts = [read_times([cells], spelling, None) for cells in cells_of(source, column)]
    except Refusal:
        return
    orders = [part.day_first for part in parts], [part.month_first for part in parts]
    readings = (
        _distinct(np.concatenate([instants.values for instants in order]))
        for order in orders
        if order
    )
    times = next((reading for reading in readings if reading[0] != NO_TIME), None)
    if times is None or len(times) < 3 or any(part.needs_zone for part in parts):
        return
    steps, counts = np.unique(np.diff(times), return_counts=True)
    step, is_monthly = int(steps[counts.argmax()]), steps[0] >= 28 * DAY and steps[-1] <= 31 * DAY
    every = "1mo" if is_monthly else _step_text(step)
    if not every or (counts.max() * 2 < counts.sum() and not is_monthly):
        return
    for key, time in (("from", times[0]), ("to", times[-1])):
        yield f"{key}: {format_instant(int(time), None, as_date=step >= DAY)}"
    yield f"every: {every}"
    days, clocks = _distinct(times // DAY), times % DAY
    if step <= DAY and days[-1] - days[0] >= 7 and weekday(days).max() < 5:
        yield f"calendar: {_calendar_of(days) if step == DAY else 'weekdays'}"
    if step < DAY and len(days) > 2 and np.ptp(clocks) < DAY - step:
        start, end = (clock_text(int(clock)) for clock in (clocks.min(), clocks.max()))
        yield f'hours: {{from: "{start}", to: "{end}"}}'


def _distinct(values: Ints) -> Ints:
    """`np.unique` hashes, which is many times slower than sorting what is mostly in order."""
    ordered = np.sort(values)
    distinct: Ints = ordered[np.append(True, ordered[1:] != ordered[:-1])]
    return distinct


def _step_text(step: int) -> str | None:
    """In the longest unit that divides it."""
    units = reversed(STEP_UNITS.items())
    return next(
        (f"{step // size}{unit}" for unit, size in units if size and step % size == 0), None
    )


def _calendar_of(days: Ints) -> str:
    """The first that has every row's day, and no other."""
    first, last = int(days[0]), int(days[-1])
    for name in ("weekdays", *_EXCHANGES):
        with suppress(Invalid):
            open_days = read_calendar(name, None, first, last).days
            if np.array_equal(open_days[(open_days >= first) & (open_days <= last)], days):
                return name
    return "weekdays"
