"""Whether the cases that should exist are all accounted for."""

from __future__ import annotations

from journal_check.base.messages import joined, say, say_n
from journal_check.base.problems import Problem, Topic
from journal_check.checks.registry import Findings, Skip, check
from journal_check.coverage.model import Reason
lazy from journal_check.counting.flow import Flow
lazy from journal_check.counting.model import Recount
lazy from journal_check.journal.model import Journal

_OUTSIDE = {
    Reason.UNLISTED_SERIES: (
        say("the series {example} is not in coverage.series"),
        say("list it, or take its rows out of the file"),
    ),
    Reason.OUT_OF_PERIOD: (
        say("{example} is outside the period that coverage gives"),
        say(
            'for new rows, run "journal-check update --to last"; otherwise widen from and to, '
            "and declare any rows that are not counted as an excluded gap"
        ),
    ),
    Reason.OFF_GRID: (
        say("{example} is not a slot of the grid"),
        say(
            "check the row's time, and coverage's from, every, calendar, hours and timezone; "
            "add a working day under coverage.open, or declare the row as an excluded gap"
        ),
    ),
}


@check(Topic.COVERAGE, supports=(Topic.DATES, Topic.ABSENT), blocks_update=True)
def outside_coverage(recount: Recount) -> Findings:
    """A row is off the grid, outside the period, or in a series that is not listed.

    Why: coverage says which cases exist, so either it or the row is wrong.
    Fix: correct the row, or the period, the calendar, the hours, the zone or the series.
    """
    for outside in recount.occupancy.outside:
        message, hint = _OUTSIDE[outside.reason]
        message = message.given(example=outside.example)
        if (count := outside.rows.count) > 1:
            more = say_n("there is {n} such row", "there are {n} such rows", count)
            message = joined([message, more], "; ")
        yield Problem(outside.rows, message, hint)


@check(Topic.COVERAGE, supports=(Topic.DATES, Topic.ABSENT), blocks_update=True)
def coverage_mismatch(
    journal: Journal,
    flow: Flow,
    declared_expected: int | None,
    grid_size: int | None,
    sound_recount: Recount | None,
    has_no_data: bool,
) -> Findings:
    """Counted cases and cases in gaps do not add up to the expected number.

    Why: this is how deleted rows, such as false alarms, come to light.
    Fix: restore the rows, or declare them as a gap. Take `expected` from the study's design,
    never from the file.
    """
    written, grid = declared_expected, grid_size
    if written is not None and grid is not None and written != grid:
        message = say_n(
            "coverage.expected is {written}, but the grid has {n} slot",
            "coverage.expected is {written}, but the grid has {n} slots",
            grid,
        )
        hint = say("correct the period, the step or the calendar, or delete expected")
        yield Problem(("coverage", "expected"), message.given(written=written), hint)
    elif not (sound_recount or has_no_data):
        yield Skip()
    elif grid is None:
        yield from _sum_against_expected(journal, flow, written, most_surplus=0)
    elif has_no_data:  # With rows, a gap or a row accounts for each slot.
        # Any excluded row on a grid may share its slot, or have none.
        yield from _sum_against_expected(journal, flow, grid, most_surplus=flow.excluded or 0)


def _sum_against_expected(
    journal: Journal, flow: Flow, expected: int | None, most_surplus: int
) -> Findings:
    totals, in_gaps = _counted_range(journal, flow), flow.least_in_gaps
    if expected is None or totals is None or not journal.gap_sizes_are_intact:
        yield Skip(say("the expected number, the counts or the gaps are not all known"))
        return
    least, most = totals
    if least + in_gaps > expected + most_surplus:
        counted, bound = least, say("at least {count}", count=least)
        hint = say("that is {count} too many: correct expected, the gaps or the rows")
    elif most + in_gaps < expected and flow.in_gaps is not None:
        counted, bound = most, say("at most {count}", count=most)
        hint = say("find the other {count}, or declare them as an absent gap")
    else:
        return
    message = say_n(
        "{n} case is expected, but {counted} counted and {in_gaps} in gaps make {sum}",
        "{n} cases are expected, but {counted} counted and {in_gaps} in gaps make {sum}",
        expected,
    ).given(counted=counted if least == most else bound, in_gaps=in_gaps, sum=counted + in_gaps)
    yield Problem(
        ("coverage", "expected"), message, hint.given(count=abs(counted + in_gaps - expected))
    )


def _counted_range(journal: Journal, flow: Flow) -> tuple[int, int] | None:
    """With no rows, groups that may overlap give only the least and the most."""
    if flow.counted is not None:
        return flow.counted, flow.counted
    top, *groups = journal.groups
    totals = [table.total for group in groups if (table := journal.declared(group))]
    is_known = groups and not top.has_counts and len(totals) == len(groups)
    return (max(totals), sum(totals)) if is_known else None
