"""One time written in a journal. A bare date stands for its whole day."""

from typing import NamedTuple
from zoneinfo import ZoneInfo

from journal_check.base.messages import say
from journal_check.base.problems import Invalid
from journal_check.base.text import quoted
from journal_check.times.fields import read_fields
from journal_check.times.spelling import DIGITS_TO_ZERO, match_shape, usual_spellings
from journal_check.times.units import AFTER_ALL, BEFORE_ALL, DAY, NO_TIME, first_day, month_of
from journal_check.times.zones import instant_of

_SPELLINGS = usual_spellings()
_HINT = say('write it as, for example, 2024-01-31 or "2024-01-31 09:30"')

Span = tuple[int, int]  # The first and the last instant, both included.


class Moment(NamedTuple):
    text: str
    wall: int
    length: int  # A day or a month for a bare date, else 0.
    offset: int | None

    def first(self, zone: ZoneInfo | None) -> int:
        return instant_of(self.wall, zone) if self.offset is None else self.wall - self.offset

    def last(self, zone: ZoneInfo | None) -> int:
        if self.length:
            return instant_of(self.wall + self.length, zone) - 1
        return instant_of(self.wall, zone, later=True) if self.offset is None else self.first(zone)


def span(start: Moment | None, end: Moment | None, zone: ZoneInfo | None) -> Span:
    return start.first(zone) if start else BEFORE_ALL, end.last(zone) if end else AFTER_ALL


def read_moment(text: str) -> Moment:
    raw = text.encode(errors="replace")
    shape = match_shape(raw.translate(DIGITS_TO_ZERO), _SPELLINGS)
    if shape is None:
        raise Invalid(say("{key} is {text}, not a date or a time", text=quoted(text)), _HINT)
    reading = read_fields(shape, lambda start, end: int(raw[start:end]))
    walls = {int(wall) for wall in (reading.wall, reading.month_first) if wall is not None}
    walls.discard(NO_TIME)
    if not walls:
        raise Invalid(say("{key} is {text}, and there is no such time", text=quoted(text)), _HINT)
    if len(walls) > 1:
        raise Invalid(
            say("{key} is {text}, which may start with the day or the month", text=quoted(text)),
            _HINT,
        )
    wall, fields = walls.pop(), shape.groupdict()
    if "day" not in fields:
        length = int(first_day(month_of(wall // DAY) + 1)) * DAY - wall
    else:
        length = 0 if fields["hour"] else DAY
    return Moment(text, wall, length, reading.offset)


def is_time(text: str) -> bool:
    try:
        read_moment(text)
    except Invalid:
        return False
    return True
