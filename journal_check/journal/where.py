"""What a `where` selects. Whether a column holds times, numbers or words is settled here."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import NamedTuple

from journal_check.base.matching import fold
from journal_check.base.messages import Message, joined, listing, say
from journal_check.base.problems import Fault, Invalid
from journal_check.base.text import KeyPath, name_key
from journal_check.journal.labels import Label
from journal_check.journal.scalars import read_number
from journal_check.journal.shape import Criterion, Data
from journal_check.times.moment import Moment, read_moment, span

TIME_NAMES = ("time", "timestamp", "datetime", "date")


@dataclass(frozen=True)
class Values:
    key: KeyPath
    column: str
    values: tuple[str, ...]

    @cached_property
    def words(self) -> list[str]:
        """The values as they are matched."""
        return fold(self.values)


class Numbers(NamedTuple):
    key: KeyPath
    column: str
    low: float
    high: float


class Times(NamedTuple):
    key: KeyPath
    column: str
    ranges: tuple[tuple[Moment | None, Moment | None], ...]


Condition = Values | Numbers | Times


class Where(NamedTuple):
    conditions: tuple[Condition, ...] = ()
    text: Message | None = None

    def naming(self, labels: Iterable[Label]) -> list[Condition]:
        columns = {name_key(label.column) for label in labels}
        return [condition for condition in self.conditions if name_key(condition.column) in columns]


def read_where(
    key: KeyPath, criteria: Mapping[str, Criterion], data: Data
) -> tuple[Where, list[Fault]]:
    conditions, faults = [], []
    for name, criterion in criteria.items():
        try:
            conditions.append(_condition((*key, name), name, criterion, data))
        except Invalid as cause:
            faults.append(cause.at((*key, name)))
    text = joined(_describe(name, criterion) for name, criterion in criteria.items())
    return Where(tuple(conditions), text if criteria else None), faults


def _condition(key: KeyPath, name: str, criterion: Criterion, data: Data) -> Condition:
    if name_key(name) in map(name_key, ("time", *(data.time or TIME_NAMES))):
        return Times(key, name, _time_ranges(criterion))
    column = data.series_column if name_key(name) == "series" else name
    if criterion.one_of:
        return Values(key, column, criterion.one_of)
    try:
        low, high = _ends(criterion, read_number)
    except Invalid as cause:
        hint = say("{hint}; for a range of times, name this column in data.time", hint=cause.hint)
        raise Invalid(cause.message, hint) from None
    numbers = Numbers(key, column, -inf if low is None else low, inf if high is None else high)
    _require_order(numbers.low, numbers.high)
    return numbers


def _time_ranges(criterion: Criterion) -> tuple[tuple[Moment | None, Moment | None], ...]:
    if criterion.one_of:
        return tuple((moment, moment) for moment in map(read_moment, criterion.one_of))
    start, end = _ends(criterion, read_moment)
    require_in_order(start, end)
    return ((start, end),)


def require_in_order(start: Moment | None, end: Moment | None) -> None:
    # A time with an offset and one without can be compared only once the zone is known.
    if start and end and (start.offset is None) == (end.offset is None):
        _require_order(*span(start, end, None))


def _require_order(low: float, high: float) -> None:
    if low > high:
        raise Invalid(say("{key} ends before it starts"), say("swap from and to"))


def _ends[T](criterion: Criterion, read: Callable[[str], T]) -> tuple[T | None, T | None]:
    start, end = criterion.start, criterion.end
    return None if start is None else read(start), None if end is None else read(end)


def _describe(name: str, criterion: Criterion) -> Message:
    if criterion.one_of:
        values = listing([value or say("empty") for value in criterion.one_of], "or")
        return say("{column} is {values}", column=name, values=values)
    return joined([name, described_range(criterion.start, criterion.end)], " ")


def described_range(start: str | None, end: str | None) -> Message:
    if start and end:
        return say("from {start} to {end}", start=start, end=end)
    return say("from {start}", start=start) if start else say("to {end}", end=end or "")
