"""Whether the gaps hold what they say, and hide nothing."""

from __future__ import annotations

from dataclasses import replace

from journal_check.base.messages import Message, Text, joined, listing, say, say_n
from journal_check.base.problems import Edit, Problem, Topic
from journal_check.base.text import dotted, quoted
from journal_check.checks.pastes import absent_gaps, absent_series, unknown_gap
from journal_check.checks.registry import Findings, Skip, check
lazy from journal_check.counting.flow import Flow
lazy from journal_check.counting.model import Recount
lazy from journal_check.coverage.model import Holes
lazy from journal_check.journal.model import Gap, Journal

_OF_ROWS, _OF_SLOTS = (Topic.COVERAGE, Topic.UNKNOWN), (Topic.COVERAGE, Topic.ABSENT)
_SUPPORTS = (Topic.DATES, Topic.ABSENT, Topic.UNKNOWN)


@check(*_OF_SLOTS, supports=_SUPPORTS, blocks_update=True)
def undeclared_gap(journal: Journal, recount: Recount) -> Findings:
    """An unknown row, an empty slot, a long silence or a series with no row fits no gap.

    Why: cases that drop out unseen can be exactly those on which the rule failed.
    Fix: restore the cases, or paste the entries from the hint under `gaps` and give their reasons.
    """
    if not journal.declares_gaps:
        yield Skip(say("the journal has no gaps key"))
        return
    if count := recount.undeclared.count:
        message = say_n(
            "found {n} row with an unknown label, in no gap",
            "found {n} rows with an unknown label, in no gap",
            count,
        )
        hint = say("fill in the labels, or add this under gaps, with a reason:")
        yield Problem(
            recount.undeclared, message, hint, paste=(unknown_gap(count),), fails=_OF_ROWS
        )
    hint = say("restore the rows, or add this under gaps, with reasons:")
    if holes := recount.occupancy.holes:
        if holes.slots and not journal.coverage.calendar:
            hint = say(
                "if these are weekends or holidays, give coverage.calendar; otherwise {hint}",
                hint=hint,
            )
        count = holes.slots or holes.stretch_count
        yield Problem(
            ("gaps",), _holes(holes, journal), hint, count=count, paste=absent_gaps(holes)
        )
    elif names := recount.occupancy.empty_series:
        yield Problem(
            ("gaps",), _no_row_for(names), hint, count=len(names), paste=(absent_series(names),)
        )


def _no_row_for(series: tuple[str, ...]) -> Message:
    return say("there is no row at all for {names}", names=listing([*map(quoted, series)]))


def _holes(holes: Holes, journal: Journal) -> Message:
    first, longest = holes.stretches[0], journal.coverage.max_silence
    start: Text = first.start
    if first.series and not holes.empty_series:
        start = say("{time} in {series}", time=start, series=quoted(first.series))
    message = say_n(
        "found {n} empty slot in no gap, starting at {start}",
        "found {n} empty slots in no gap, starting at {start}",
        holes.slots or 0,
    )
    if longest:
        message = say_n(
            "found {n} silence of over {longest} in no gap, starting at {start}",
            "found {n} silences of over {longest} in no gap, starting at {start}",
            holes.stretch_count,
        ).given(longest=longest.text)
    empty = [_no_row_for(holes.empty_series)] if holes.empty_series else []
    return joined([message.given(start=start), *empty], "; ")


@check(*_OF_SLOTS, supports=_SUPPORTS, blocks_update=True)
def gap_mismatch(
    journal: Journal,
    sound_recount: Recount | None,
    gap_room: list[tuple[Gap, int]],
    flow: Flow,
    grid_size: int | None,
) -> Findings:
    """A gap holds another number of cases than it says, or an absent gap has rows in it.

    Why: a gap's size and its reason are all that a reader knows of it.
    Fix: correct `cases` or `where`. A case belongs to the first gap that fits it.
    """
    if not sound_recount:
        surplus = max((flow.counted or 0) + flow.least_in_gaps - (grid_size or 0), 0)
        for gap, slots in gap_room:
            room = slots + (surplus if gap.kind == "excluded" else 0)
            if gap.cases and gap.cases > room and journal.intact(*gap.key):
                yield _wrong_size(gap, say_n("at most {n} slot", "at most {n} slots", slots))
        yield Skip()
        return
    for gap, held in zip(journal.gaps, sound_recount.gaps, strict=True):
        if rows := held.intruders:
            message = say(
                "{key} says that its cases are absent, but it holds {rows}, "
                "the first on line {line} of the data"
            ).given(
                key=dotted(gap.key), rows=_held("excluded", rows.count), line=str(rows.lines[0])
            )
            hint = say(
                "narrow where; for rows that exist but are not counted, write kind: excluded"
            )
            yield Problem((*gap.key, "where"), message, hint, rows.count)
        elif held.found not in (None, gap.cases) and journal.intact(*gap.key, "cases"):
            problem = _wrong_size(gap, _held(gap.kind, held.found or 0))
            # Raising an absent gap would hide rows that were deleted.
            if (held.found or 0) < (gap.cases or 0) or (
                gap.kind != "absent" and gap.cases is not None
            ):
                problem = replace(problem, edits=(Edit((*gap.key, "cases"), str(held.found)),))
            yield problem


def _held(kind: str | None, count: int) -> Message:
    if kind == "absent":
        return say_n("{n} empty slot", "{n} empty slots", count)
    if kind == "unknown":
        return say_n("{n} unknown row", "{n} unknown rows", count)
    return say_n("{n} row", "{n} rows", count)


def _wrong_size(gap: Gap, held: Message) -> Problem:
    key = (*gap.key, "cases")
    message = say(
        "{key} is {cases}, but it holds {held}", key=dotted(key), cases=gap.cases, held=held
    )
    hint = say("correct cases or where; a case belongs to the first gap that fits it")
    return Problem(key, message, hint, fails=_OF_SLOTS if gap.kind == "absent" else _OF_ROWS)
