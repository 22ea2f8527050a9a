"""Which columns the journal uses, and where the header has them."""

from collections.abc import Iterator
from typing import NamedTuple

from journal_check.cases.sheet import HEADER_LINES, Header, Need
from journal_check.journal.model import Journal
from journal_check.journal.where import TIME_NAMES, Times, series_column
from journal_check.problems import Fault, Refusal, Rows, fault
from journal_check.wording import dotted, listing, name_key, nearest, quoted

ID_NAMES = ("id", "case_id")


class Columns(NamedTuple):
    positions: dict[str, int]  # Of every used column, by its name's key.
    ids: tuple[str, ...]
    times: tuple[str, ...]
    needs_times: bool  # False if they were found by name, and only `from` and `to` would use them.


def needs_of(journal: Journal) -> list[Need]:
    by_name: dict[tuple[str, ...], Need] = {}
    for need in _needs(journal):
        by_name.setdefault(tuple(map(name_key, need.names)), need)
    return list(by_name.values())


def _needs(journal: Journal) -> Iterator[Need]:
    data, coverage = journal.data, journal.coverage
    yield from (Need((label.column,), label.key) for label in journal.labels)
    yield from (Need((name,), ("data", "id")) for name in data.id or ())
    if coverage.series:
        yield Need((series_column(data),), ("data", "series"))
    needs_time = bool(coverage.every or coverage.max_silence)
    for condition in journal.conditions:
        needs_time |= isinstance(condition, Times)
        if not isinstance(condition, Times) or name_key(condition.column) != "time":
            yield Need((condition.column,), condition.key)
    if data.time and any(journal.moments()):
        yield from (Need((name,), ("data", "time")) for name in data.time)
    elif needs_time:
        yield Need(TIME_NAMES, ("data", "time"))


def find_columns(journal: Journal, header: Header, may_quote: bool) -> Columns:
    needs = needs_of(journal)
    if lacking := header.lacks(needs):
        raise Refusal(_missing(lacking, header, journal, may_quote))
    ids = journal.data.id or tuple(header.among(ID_NAMES)[:1])
    times = (journal.data.time or tuple(header.among(TIME_NAMES))) if any(journal.moments()) else ()
    if len(times) > 1 and not journal.data.time:
        message = f"data.time is missing, and the file has the columns {listing(times)}"
        hint = "name the time column in data.time, or a date and a time column: [date, time]"
        raise Refusal(fault("missing-field", ("data", "time"), message, hint))
    names = [*(need.names[0] for need in needs if len(need.names) == 1), *ids, *times]
    keys = list(dict.fromkeys(map(name_key, names)))
    if twice := [key for key in keys if header.keys.count(key) > 1]:
        message = f"the header has {listing([*map(quoted, twice)])} more than once"
        hint = "delete or rename the copies, so that it is clear which one counts"
        raise Refusal(fault("duplicate-column", Rows(1, (header.line,)), message, hint))
    needs_times = bool(times and (journal.data.time or any(n.names == TIME_NAMES for n in needs)))
    return Columns({key: header.keys.index(key) for key in keys}, ids, times, needs_times)


def _missing(lacking: list[Need], header: Header, journal: Journal, may_quote: bool) -> Fault:
    wanted = listing([listing([*map(quoted, need.names)], "or") for need in lacking], "and no")
    message = f"the data file has no column {wanted}"
    key = lacking[0].key
    is_named = journal.tree.find(key) is not None
    hint = "correct the name" if is_named else f"name the right column in {dotted(key)}"
    names = header.titles
    if not names:
        hint = f"the header must be among the top {HEADER_LINES} lines"
    elif may_quote:
        message += f"; line {header.line} has {listing([*map(quoted, names)])}"
        if near := nearest(lacking[0].names[0], names[:1000], cutoff=0.7):
            hint += f"; did you mean {quoted(near)}?"
    else:
        hint += "; the file is outside the repository, so its contents are not shown"
    return fault("missing-column", key if is_named else ("data",), message, hint)
