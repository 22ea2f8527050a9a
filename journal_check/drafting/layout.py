"""The columns that say which case a row is: its id, its time and its series."""

import re
from typing import NamedTuple

from journal_check.base.text import yaml_text
from journal_check.cases.columns import ID_NAMES
from journal_check.cases.times import read_times
from journal_check.drafting.survey import Column, Survey
from journal_check.times.spelling import epoch_format

_SERIES_NAMES = ("series", "ticker", "symbol", "secid", "instrument", "sensor", "тикер")
LIKE_AN_ID = r"(?:.*[ _.-])?id|patient|subject|participant|record|case|sample|пациент|номер|№"
_LIKE_A_PERSON = r"(?:patient|subject|participant|person|user|customer|пациент)(?:[ _.-]?id)?"
_LIKE_A_TIME = r"time|date|^ts$|^day$|время|дата"


class Layout(NamedTuple):
    id: Column | None
    time: Column | None
    time_format: str | None
    series: Column | None
    cluster: Column | None  # People who have several cases.

    def data_keys(self) -> list[str]:
        keys = {"id": self.id, "time": self.time, "series": self.series}
        lines = [f"{key}: {yaml_text(column.name)}" for key, column in keys.items() if column]
        if self.time_format:
            lines.append(f'time_format: "{self.time_format}"')
        if self.cluster:
            lines.append("# If cases with one value here are alike, intervals need this key:")
            lines.append(f"# cluster: {yaml_text(self.cluster.name)}")
        return lines


def layout_of(found: Survey, taken: list[Column | None]) -> Layout:
    free = {
        key: column for key, column in found.columns.items() if not any(column is t for t in taken)
    }
    time, time_format = next(
        (
            (column, how)
            for key, column in free.items()
            if (how := _time_format(key, column)) is not None
        ),
        (None, None),
    )
    ids = [
        *found.named(ID_NAMES),
        *(column for key, column in free.items() if re.fullmatch(LIKE_AN_ID, key)),
    ]
    series = next(
        (column for column in found.named(_SERIES_NAMES) if not column.has_many_values), None
    )
    ids = [column for column in ids if column is not series]
    people = (column for key, column in free.items() if re.fullmatch(_LIKE_A_PERSON, key))
    return Layout(
        id=next(iter(ids), None),
        time=time,
        time_format=time_format or None,
        series=series if time else None,
        cluster=next((column for column in people if column.has_repeats), None),
    )


def _time_format(key: str, column: Column) -> str | None:
    """None if it holds no times, and empty if they need no format."""
    if column.sample is None or not column.known:
        return None
    is_named = bool(re.search(_LIKE_A_TIME, key))
    formats = {epoch_format(value) for value in column.known}
    if is_named and len(formats) == 1 and None not in formats:
        return formats.pop()
    times = read_times([column.sample[:200]], None, None)
    are_times = not (times.day_first.unreadable and times.month_first.unreadable)
    return "" if are_times and (is_named or not column.known[0].isdigit()) else None
