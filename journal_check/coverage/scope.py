"""Works out the scope from the journal's coverage, before any row is read."""

from typing import NamedTuple
from zoneinfo import ZoneInfo

import numpy as np

from journal_check.base.matching import fold
from journal_check.base.messages import say
from journal_check.base.problems import Invalid, Refusal, fault
from journal_check.base.text import dotted
from journal_check.coverage.calendars import Calendar, Sessions, read_calendar, with_days
from journal_check.coverage.slots import Slots, clock_slots, day_slots
from journal_check.journal.files import CALENDAR_KEY
from journal_check.journal.model import Journal
from journal_check.journal.scalars import Step
from journal_check.journal.shape import Coverage, Period
from journal_check.times.moment import Span, span
from journal_check.times.units import DAY
from journal_check.times.zones import format_instant, instant_of, wall_of

MAX_SLOTS = 100_000_000


class Series(NamedTuple):
    name: str | None  # None for the only series of a study that lists none.
    period: Span
    slots: slice  # Its part of the grid.


class Scope(NamedTuple):
    zone: ZoneInfo | None
    series: tuple[Series, ...]
    slots: Slots | None
    calendar: Calendar | None
    places: dict[str, int]  # Of the listed series, by their names as they are matched.

    @property
    def size(self) -> int | None:
        sizes = (series.slots.stop - series.slots.start for series in self.series)
        return None if self.slots is None else sum(sizes)

    def slot_text(self, slot: int) -> str:
        assert self.slots is not None
        return format_instant(self.slots.time_of(slot), self.zone, as_date=not self.slots.step)


def build_scope(journal: Journal) -> Scope:
    coverage = journal.coverage
    calendar = _calendar(journal)
    zone = coverage.timezone or (calendar.zone if calendar else None)
    for key, moment in journal.moments():
        if moment.offset and zone is None:
            message = say(
                "coverage.timezone is missing, and {path} is not in UTC", path=dotted(key)
            )
            hint = say(
                "name the zone whose days and hours the study uses, for example Europe/Moscow"
            )
            raise Refusal(fault("missing-field", ("coverage", "timezone"), message, hint))
    period = span(coverage.start, coverage.end, zone)
    slots = _slots(coverage, coverage.every, period, calendar, zone) if coverage.every else None

    def series(name: str | None, dates: Period) -> Series:
        low, high = span(dates.start, dates.end, zone)
        both = max(low, period[0]), min(high, period[1])
        is_covered = both[0] <= both[1]
        if is_covered and slots is not None and not slots.step:
            both = _whole_days(both, zone)
        return Series(name, both, slots.within(both) if slots and is_covered else slice(0, 0))

    listed = [series(name, dates) for name, dates in (coverage.series or {}).items()]
    places = {name: place for place, name in enumerate(fold(list(coverage.series or ())))}
    return Scope(
        zone=zone,
        series=tuple(listed or [series(None, coverage)]),
        slots=slots,
        calendar=calendar,
        places=places,
    )


def _whole_days(period: Span, zone: ZoneInfo | None) -> Span:
    """From a day up, a row belongs to its local date, whatever its time of day."""
    first, last = (wall_of(end, zone) // DAY for end in period)
    return instant_of(first * DAY, zone), instant_of((last + 1) * DAY, zone) - 1


def _calendar(journal: Journal) -> Calendar | None:
    coverage = journal.coverage
    if not (coverage.every and coverage.start and coverage.end):
        return None
    if coverage.every.is_under_a_day and not (
        coverage.calendar or coverage.closed or coverage.hours
    ):
        return None
    first, last = (end // DAY for end in span(coverage.start, coverage.end, None))
    try:
        calendar = read_calendar(coverage.calendar, journal.files.get(CALENDAR_KEY), first, last)
    except Invalid as cause:
        raise Refusal(cause.at(("coverage", "calendar"))) from None
    if coverage.open:
        calendar = with_days(calendar, coverage.open)
    is_open = ~np.isin(calendar.days, coverage.closed or ())
    sessions = calendar.sessions and Sessions(*(t[is_open] for t in calendar.sessions))
    shut = calendar.days[~is_open].tolist()
    shut = [format_instant(day * DAY, None, as_date=True) for day in shut if first <= day <= last]
    return calendar._replace(days=calendar.days[is_open], sessions=sessions, taken_out=tuple(shut))


def _slots(
    coverage: Coverage, step: Step, period: Span, calendar: Calendar | None, zone: ZoneInfo | None
) -> Slots:
    if calendar and not step.is_under_a_day:
        slots = day_slots(step, period, calendar.days, zone)
    else:
        slots = clock_slots(step.length, period, calendar, coverage.hours, zone)
    size = len(slots) * len(coverage.series or [None])
    if size > MAX_SLOTS:
        hint = say("shorten the period, lengthen the step, or split the study")
        message = say(
            "{key} makes a grid of {size} slots, over the limit of 100 million", size=size
        )
        raise Refusal(Invalid(message, hint).at(("coverage", "every")))
    return slots
