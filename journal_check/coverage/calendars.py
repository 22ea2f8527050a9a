"""Which days have slots, and for an exchange, when each session is open."""

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
lazy import exchange_calendars

from journal_check.base.arrays import Ints
from journal_check.base.messages import Text, say
from journal_check.base.paths import shown
from journal_check.base.problems import Invalid
from journal_check.base.text import nearest, quoted
from journal_check.journal.files import NamedFile
from journal_check.journal.scalars import read_day
from journal_check.times.units import DAY, NO_TIME, weekday
from journal_check.times.zones import instants_of, walls_of, zone_named

_MAX_FILE_BYTES = 2 * 2**20
_OTHER_NAMES = {"MOEX": "XMOS"}  # The library knows NYSE and NASDAQ itself.
_HINT = say(
    "write weekdays, an exchange code such as XNYS, or the path of a file with one date a line"
)


class Sessions(NamedTuple):
    opens: Ints
    closes: Ints
    break_starts: Ints  # NO_TIME on a day with no break.
    break_ends: Ints
    opens_late: Ints  # 1 or 0.
    lost_time: Ints  # By how much a half day closes early, else 0.


class Calendar(NamedTuple):
    description: Text
    days: Ints
    sessions: Sessions | None = None
    zone: ZoneInfo | None = None
    file: tuple[str, str] | None = None  # Its path and SHA-256.
    taken_out: tuple[str, ...] = ()  # Days that were open until `closed` took them out.


def read_calendar(name: str | None, file: NamedFile | None, first: int, last: int) -> Calendar:
    """The open days from `first` to `last`, and perhaps a few beyond."""
    # A session can open on the evening before its day, and a zone moves a time by a day.
    days = np.arange(first - 2, last + 3)
    if not name:
        return Calendar(say("every day"), days)
    if name.lower() == "weekdays":
        return Calendar(say("weekdays"), days[weekday(days) < 5])
    if not file:
        return _from_exchange(name, first, last)
    try:
        if file.path.is_file():
            return _from_file(file.path)
    except OSError as error:
        raise Invalid(say("{key} cannot be read: {cause}", cause=error.strerror), _HINT) from None
    raise Invalid(
        say("{key} is {name}, but no such regular file is there", name=quoted(name)), _HINT
    )


def with_days(calendar: Calendar, added: Sequence[int]) -> Calendar:
    """On an exchange, an added day has the hours of the last full session before it."""
    new = np.setdiff1d(np.array(added, np.int64), calendar.days)
    order = np.argsort(days := np.append(calendar.days, new))
    if (sessions := calendar.sessions) and len(new):
        full = np.flatnonzero((sessions.lost_time == 0) & (sessions.opens_late == 0))
        models = full[np.maximum(calendar.days[full].searchsorted(new) - 1, 0)]

        def moved(times: Ints) -> Ints:
            walls = walls_of(times, calendar.zone) + (new - calendar.days[models]) * DAY
            return instants_of(np.where(times == NO_TIME, NO_TIME, walls), calendar.zone)

        more = [
            *(moved(times[models]) for times in sessions[:4]),
            *(flags[models] for flags in sessions[4:]),
        ]
        sessions = Sessions(*(np.append(a, b)[order] for a, b in zip(sessions, more, strict=True)))
    return calendar._replace(days=days[order], sessions=sessions)


def _from_file(file: Path) -> Calendar:
    with file.open("rb") as stream:
        source = stream.read(_MAX_FILE_BYTES + 1)
    if len(source) > _MAX_FILE_BYTES:
        raise Invalid(say("{key} is a file over 2 MB"), _HINT)
    days = []
    for number, line in enumerate(source.decode("utf-8-sig", "replace").splitlines(), 1):
        text = line.partition("#")[0].strip().strip('",;')
        is_heading = number == 1 and not re.search(r"\d", text)
        if text and not is_heading:
            try:
                days.append(read_day(re.sub(r"[ T]00:00(:00)?$", "", text)))
            except Invalid:
                # The line is not quoted: the file may be any file on a CI machine.
                hint = say("write one date a line in UTF-8, for example 2024-01-31")
                message = say("{key} is a file whose line {line} is not a date", line=str(number))
                raise Invalid(message, hint) from None
    identity = shown(file), hashlib.sha256(source).hexdigest()
    description = say("the days in {file}", file=identity[0])
    return Calendar(description, np.unique(np.array(days, np.int64)), file=identity)


def _from_exchange(name: str, first: int, last: int) -> Calendar:
    codes = {code.upper(): code for code in exchange_calendars.get_calendar_names()}
    codes |= _OTHER_NAMES
    if name.upper() not in codes:
        near = nearest(name, codes.values())
        hint = (
            say("did you mean {near}? Otherwise {hint}", near=near, hint=_HINT) if near else _HINT
        )
        raise Invalid(
            say("{key} is {name}, which is no exchange code and no file", name=quoted(name)), hint
        )
    code = codes[name.upper()]
    # The margin gives a holiday week some sessions; it cannot be had at the ends of the record.
    for before, after in ((45, 45), (0, 45), (45, 0), (0, 0)):
        start, end = (str(np.datetime64(day, "D")) for day in (first - before, last + after))
        try:
            exchange = exchange_calendars.get_calendar(code, start=start, end=end)
        except ValueError, OverflowError, exchange_calendars.errors.CalendarError:
            continue
        description = f"{exchange.name} (exchange_calendars {exchange_calendars.__version__})"
        return _sessions_of(exchange, description)
    hint = say("shorten the period, or give a file with one date a line")
    raise Invalid(
        say("{key} is {code}, whose holidays are not known for the whole period", code=code), hint
    )


def _sessions_of(exchange: Any, description: str) -> Calendar:
    schedule, zone = exchange.schedule, zone_named(str(exchange.tz))

    # The library works with this machine's zone files, so only its clock times are taken.
    def walls(column: str) -> Ints:
        times = schedule[column].dt.tz_convert(exchange.tz).dt.tz_localize(None)
        clocks: Ints = np.where(times.isna(), NO_TIME, times.to_numpy("M8[us]").view(np.int64))
        return clocks

    times = (
        instants_of(walls(column), zone) for column in ("open", "close", "break_start", "break_end")
    )
    days = exchange.sessions.to_numpy("M8[D]").view(np.int64)
    closing = pd.Series(walls("close") - days * DAY, exchange.sessions)
    usual = closing.mask(closing.index.isin(exchange.early_closes)).ffill().bfill()
    lost = (usual - closing).fillna(0).to_numpy(np.int64)
    opens, closes, *lunch = times
    late = exchange.sessions.isin(exchange.late_opens).astype(np.int8)
    return Calendar(
        description,
        days,
        Sessions(
            opens=opens,
            closes=closes,
            break_starts=lunch[0],
            break_ends=lunch[1],
            opens_late=late,
            lost_time=lost,
        ),
        zone,
    )
