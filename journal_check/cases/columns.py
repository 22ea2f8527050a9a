"""Which columns the journal uses, and where the header has them."""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from journal_check.base.messages import Message, joined, listing, say
from journal_check.base.problems import Fault, Refusal, Rows, fault
from journal_check.base.text import dotted, name_key, nearest, quoted
from journal_check.journal.model import Journal
from journal_check.journal.where import TIME_NAMES, Times
from journal_check.sources.sheet import HEADER_LINES, SPACES_HINT, Header, Need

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
    if coverage.series or journal.unlisted_series_column:
        yield Need((data.series_column,), ("data", "series"))
    if data.cluster:
        yield Need((data.cluster,), ("data", "cluster"))
    needs_time = bool(coverage.every or coverage.max_silence or coverage.block)
    for condition in journal.conditions:
        needs_time |= isinstance(condition, Times)
        if not isinstance(condition, Times) or name_key(condition.column) != "time":
            yield Need((condition.column,), condition.key)
    if data.time and journal.uses_time:
        yield from (Need((name,), ("data", "time")) for name in data.time)
    elif needs_time:
        yield Need(TIME_NAMES, ("data", "time"))


def find_columns(journal: Journal, header: Header, may_quote: bool) -> Columns:
    needs = needs_of(journal)
    if lacking := header.lacks(needs):
        raise Refusal(_missing(lacking[:12], header, journal, may_quote))
    ids = journal.data.id or tuple(header.among(ID_NAMES)[:1])
    times = (journal.data.time or tuple(header.among(TIME_NAMES))) if journal.uses_time else ()
    if len(times) > 1 and not journal.data.time:
        message = say(
            "data.time is missing, and the file has the columns {names}", names=listing(times)
        )
        hint = say("name the time column in data.time, or a date and a time column: [date, time]")
        raise Refusal(fault("missing-field", ("data", "time"), message, hint))
    names = [*(need.names[0] for need in needs if len(need.names) == 1), *ids, *times]
    keys = list(dict.fromkeys(map(name_key, names)))
    if twice := [key for key in keys if header.keys.count(key) > 1]:
        message = say("the header has {names} more than once", names=listing([*map(quoted, twice)]))
        hint = say("delete or rename the copies, so that it is clear which one counts")
        raise Refusal(fault("duplicate-column", Rows(1, (header.line,)), message, hint))
    needs_times = bool(times and (journal.data.time or any(n.names == TIME_NAMES for n in needs)))
    return Columns({key: header.keys.index(key) for key in keys}, ids, times, needs_times)


def _missing(lacking: list[Need], header: Header, journal: Journal, may_quote: bool) -> Fault:
    wanted = (listing([*map(quoted, need.names)], "or") for need in lacking)
    message = say("the data file has no column {names}", names=reduce(_nor, wanted))
    key, names = lacking[0].key, header.titles
    is_named = journal.tree.find(key) is not None
    hint = (
        say("correct the name")
        if is_named
        else say("name the right column in {key}", key=dotted(key))
    )
    # A line with none of the journal's columns may be a case, with its id.
    may_show_ids = journal.data.external and len(lacking) == len(needs_of(journal))
    if not names:
        hint = say("the header must be among the top {most} lines", most=HEADER_LINES)
    elif len(names) == 1 and Header(1, tuple(names[0].split())).among(lacking[0].names):
        hint = SPACES_HINT
    elif may_show_ids and may_quote:
        hint = joined([hint, say("the data is external, so its lines are not shown")], "; ")
    elif may_quote:
        found = say(
            "line {line} has {names}", line=str(header.line), names=listing([*map(quoted, names)])
        )
        message = joined([message, found], "; ")
        if near := nearest(lacking[0].names[0], names[:1000], cutoff=0.7):
            hint = joined([hint, say("did you mean {near}?", near=quoted(near))], "; ")
    else:
        hint = joined(
            [hint, say("the file is outside the project, so its contents are not shown")], "; "
        )
    return fault("missing-column", key if is_named else ("data",), message, hint)


def _nor(first: Message, second: Message) -> Message:
    return say("{first} and no {second}", first=first, second=second)
