"""Whether the cases that should exist are all accounted for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from journal_check.checks.registry import Findings, Input, Skip, check
from journal_check.problems import Problem
from journal_check.tally.model import Reason
from journal_check.wording import counted, quoted, visible

if TYPE_CHECKING:
    from journal_check.study import Study

_OUTSIDE = {
    Reason.UNLISTED_SERIES: (
        "the series {} is not in coverage.series",
        "list it, or take its rows out of the file",
    ),
    Reason.OUT_OF_PERIOD: (
        "{} is outside the period that coverage gives",
        "widen from and to, and declare any rows that are not counted as an excluded gap",
    ),
    Reason.OFF_GRID: (
        "{} is not a slot of the grid",
        "check the row's time, and coverage's from, every, calendar, hours and timezone",
    ),
}


@check(needs=Input.TALLY)
def outside_coverage(study: Study) -> Findings:
    """A row is off the grid, outside the period, or in a series that is not listed.

    Why: coverage says which cases exist, so either it or the row is wrong.
    Fix: correct the row, or the period, the calendar, the hours, the zone or the series.
    """
    for outside in study.tally.outside:
        message, hint = _OUTSIDE[outside.reason]
        show = quoted if outside.reason is Reason.UNLISTED_SERIES else visible
        message = message.format(show(outside.example))
        if outside.rows.count > 1:
            message += f"; there are {outside.rows.count:,} such rows"
        yield Problem(outside.rows, message, hint)


@check(needs=Input.JOURNAL)
def coverage_mismatch(study: Study) -> Findings:
    """Counted cases and cases in gaps do not add up to the expected number.

    Why: this is how deleted rows, such as false alarms, come to light.
    Fix: restore the rows, or declare them as a gap. Take `expected` from the study's design,
    never from the file.
    """
    written, grid = study.declared_expected, study.grid_size
    if written is not None and grid is not None and written != grid:
        message = f"coverage.expected is {written:,}, but the grid has {counted(grid, 'slot')}"
        hint = "correct the period, the step or the calendar, or delete expected"
        yield Problem(("coverage", "expected"), message, hint)
    elif not (study.has_sound_recount or study.has_no_data):
        yield Skip()
    elif not (study.tallied and grid is not None):  # There, each slot is accounted for by a gap.
        yield from _sum_against_expected(study)


def _sum_against_expected(study: Study) -> Findings:
    journal, expected = study.journal, study.expected
    totals = _counted_range(study)
    if expected is None or totals is None or not journal.gap_sizes_are_intact:
        yield Skip("the expected number, the counts or the gaps are not all known")
        return
    sizes = [gap.cases for gap in journal.gaps if gap.kind == "absent" or not study.tallied]
    in_gaps = sum(filter(None, sizes))
    if study.tallied:
        in_gaps += study.tally.rows.total - study.tally.counted.total
    least, most = (total + in_gaps for total in totals)
    if least > expected or (most < expected and None not in sizes):
        found = least if least > expected else most
        bound = "" if least == most else "at least " if least > expected else "at most "
        message = (
            f"{expected:,} cases are expected, but {bound}{found - in_gaps:,} counted "
            f"and {in_gaps:,} in gaps make {found:,}"
        )
        hint = f"find the other {expected - found:,}, or declare them as an absent gap"
        if found > expected:
            hint = f"that is {found - expected:,} too many: correct expected, the gaps or the rows"
        yield Problem(("coverage", "expected"), message, hint)


def _counted_range(study: Study) -> tuple[int, int] | None:
    """With no rows, groups that may overlap give only the least and the most."""
    if study.whole_table:
        return study.whole_table.total, study.whole_table.total
    top, *groups = study.journal.groups
    totals = [table.total for group in groups if (table := study.journal.declared(group))]
    is_known = groups and not top.counts and len(totals) == len(groups)
    return (max(totals), sum(totals)) if is_known else None
