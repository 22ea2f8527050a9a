"""The slots of one series, kept as runs, so that a long grid takes no room."""

from dataclasses import dataclass
from zoneinfo import ZoneInfo

import numpy as np

from journal_check.base.arrays import Ints
from journal_check.coverage.calendars import Calendar
from journal_check.journal.scalars import Step
from journal_check.journal.shape import Hours
from journal_check.times.moment import Span
from journal_check.times.units import DAY, NO_TIME, first_day, month_of, weekday
from journal_check.times.zones import instants_of, wall_of


@dataclass(frozen=True)
class Slots:
    """Under a day, a run is evenly spaced instants. From a day up, it is one slot that lasts."""

    starts: Ints
    ends: Ints  # Included.
    firsts: Ints  # The number of each run's first slot, with one more for the end.
    step: int | None

    def __len__(self) -> int:
        return int(self.firsts[-1])

    def locate(self, times: Ints) -> Ints:
        """The number of each time's slot, or -1."""
        if not len(self):
            return np.full(len(times), -1)
        run = np.searchsorted(self.starts[1:], times, "right") if len(self.starts) > 1 else 0
        since = times - self.starts[run]
        inside = (since >= 0) & (times <= self.ends[run])
        steps: Ints | int = 0
        if self.step:
            steps = since // self.step
            inside &= steps * self.step == since
        return np.where(inside, self.firsts[run] + steps, -1)

    def within(self, span: Span) -> slice:
        """The slots that the span touches."""
        low, high = span
        first_run = int(self.ends.searchsorted(low))
        past_run = int(self.starts.searchsorted(high, "right"))
        if first_run >= past_run:
            return slice(0, 0)
        start, stop = int(self.firsts[first_run]), int(self.firsts[past_run])
        if self.step:
            start += max(0, -((int(self.starts[first_run]) - low) // self.step))
            stop -= max(0, -((high - int(self.ends[past_run - 1])) // self.step))
        return slice(start, max(start, stop))

    def time_of(self, slot: int) -> int:
        run = int(self.firsts.searchsorted(slot, "right")) - 1
        return int(self.starts[run] + (slot - self.firsts[run]) * (self.step or 0))


def day_slots(step: Step, period: Span, days: Ints, zone: ZoneInfo | None) -> Slots:
    first, last = (wall_of(end, zone) // DAY for end in period)
    days = days[(days >= first) & (days <= last)]
    if step.length:
        size = step.length // DAY
        origin = first - weekday(first) if step.unit == "w" else first
        starts = origin + np.unique((days - origin) // size) * size
        stops = starts + size
    else:
        origin = month_of(first)
        months = origin + np.unique((month_of(days) - origin) // step.number) * step.number
        starts, stops = first_day(months), first_day(months + step.number)
    starts, stops = (np.clip(edge, first, last + 1) * DAY for edge in (starts, stops))
    ends = instants_of(stops, zone) - 1
    return Slots(instants_of(starts, zone), ends, np.arange(len(starts) + 1), None)


def clock_slots(
    step: int, period: Span, calendar: Calendar | None, hours: Hours | None, zone: ZoneInfo | None
) -> Slots:
    """With no calendar, the slots run through the whole period."""
    origins: Ints = np.array([period[0]])
    lows: Ints = origins
    highs: Ints = np.array([period[1]])
    if calendar is not None:
        origins, lows, highs = _open_hours(calendar, hours, zone, period[0])
    lows, highs = np.maximum(lows, period[0]), np.minimum(highs, period[1])
    starts = lows + (origins - lows) % step
    sizes = (highs - starts) // step + 1
    order = np.flatnonzero(sizes > 0)
    order = order[np.argsort(starts[order])]
    starts, sizes = starts[order], sizes[order]
    return Slots(starts, starts + (sizes - 1) * step, np.append(0, np.cumsum(sizes)), step)


def _open_hours(
    calendar: Calendar, hours: Hours | None, zone: ZoneInfo | None, start: int
) -> tuple[Ints, Ints, Ints]:
    """For each open stretch: the time that its slots step from, and its first and last instant."""
    midnights, sessions = calendar.days * DAY, calendar.sessions
    if hours and hours.start is not None and hours.end is not None:
        overnight = DAY if hours.end < hours.start else 0
        origins = lows = instants_of(midnights + hours.start, zone)
        highs = instants_of(midnights + hours.end + overnight, zone, later=True)
        if sessions:
            lows = np.where(sessions.opens_late, np.maximum(lows, sessions.opens), lows)
            # Hours that reach the usual close end as much earlier as the half day does.
            earlier = np.maximum(highs - sessions.lost_time, np.minimum(highs, sessions.closes - 1))
            highs = np.where(sessions.lost_time > 0, earlier, highs)
    elif sessions:
        origins = lows = sessions.opens
        highs = sessions.closes - 1
    else:
        origins = np.full(len(midnights), start)
        lows, highs = instants_of(midnights, zone), instants_of(midnights + DAY, zone) - 1
    # On the night when clocks go forward, a day's last hour can be the next day's first.
    highs = np.append(np.minimum(highs[:-1], lows[1:] - 1), highs[-1:])
    if sessions is None:
        return origins, lows, highs
    split = sessions.break_starts != NO_TIME
    mornings = np.where(
        split, np.minimum(highs, np.where(split, sessions.break_starts, 1) - 1), highs
    )
    afternoons = np.maximum(lows, sessions.break_ends)[split]
    return (
        np.append(origins, afternoons),
        np.append(lows, afternoons),
        np.append(mornings, highs[split]),
    )
