"""Whether the gaps hold what they say, and hide nothing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from journal_check.checks.pasting import absent_gaps, absent_series, unknown_gap
from journal_check.checks.registry import Findings, Input, Skip, check
from journal_check.problems import Problem
from journal_check.wording import counted, dotted, listing, quoted

if TYPE_CHECKING:
    from journal_check.study import Study
    from journal_check.tally.model import Holes


@check(needs=Input.TALLY)
def undeclared_gap(study: Study) -> Findings:
    """An unknown row, an empty slot, a long silence or a series with no row fits no gap.

    Why: cases that drop out unseen can be exactly those on which the rule failed.
    Fix: restore the cases, or paste the entries from the hint under `gaps` and give their reasons.
    """
    if study.journal.document.gaps is None:
        yield Skip("the journal has no gaps key")
        return
    if (rows := study.tally.undeclared_rows).count:
        message = f"found {counted(rows.count, 'row')} with an unknown label, in no gap"
        hint = (
            f"fill in the labels, or add this under gaps, with a reason:\n{unknown_gap(rows.count)}"
        )
        yield Problem(rows, message, hint)
    if holes := study.tally.holes:
        yield _holes(holes, study)
    elif names := study.tally.empty_series:
        message = f"there is no row at all for {listing([*map(quoted, names)])}, and no gap says so"
        hint = f"restore the rows, or add this under gaps, with a reason:\n{absent_series(names)}"
        yield Problem(("gaps",), message, hint, len(names))


def _holes(holes: Holes, study: Study) -> Problem:
    first, longest = holes.stretches[0], study.journal.coverage.max_silence
    what = f"{counted(holes.stretch_count, 'silence')} of over {longest and longest.text}"
    if holes.slots:
        what = counted(holes.slots, "empty slot")
    message = f"found {what} in no gap, starting at {first.start}"
    if holes.empty_series:
        message += f"; there is no row at all for {listing([*map(quoted, holes.empty_series)])}"
    elif first.series:
        message += f" in {quoted(first.series)}"
    hint = "restore the rows, or add this under gaps, with reasons:"
    if holes.slots and not study.journal.coverage.calendar:
        hint = f"if these are weekends or holidays, give coverage.calendar; otherwise {hint}"
    return Problem(
        ("gaps",), message, f"{hint}\n{absent_gaps(holes)}", holes.slots or holes.stretch_count
    )


@check(needs=Input.JOURNAL)
def gap_mismatch(study: Study) -> Findings:
    """A gap holds another number of cases than it says, or an absent gap has rows in it.

    Why: a gap's size and its reason are all that a reader knows of it.
    Fix: correct `cases` or `where`. A case belongs to the first gap that fits it.
    """
    journal = study.journal
    if not study.has_sound_recount:
        yield from _larger_than_their_slots(study) if study.has_no_data else ()
        yield Skip()
        return
    for gap, own in zip(journal.gaps, study.tally.gaps, strict=True):
        name = dotted(gap.key)
        if rows := own.intruders:
            message = (
                f"{name} says that its cases are absent, but it holds "
                f"{counted(rows.count, 'row')}, the first on line {rows.lines[0]} of the data"
            )
            hint = "narrow where; for rows that exist but are not counted, write kind: excluded"
            yield Problem((*gap.key, "where"), message, hint, rows.count)
        elif own.found not in (None, gap.cases) and journal.intact(*gap.key, "cases"):
            unit = {"absent": "empty slot", "unknown": "unknown row"}.get(gap.kind or "", "row")
            message = f"{name}.cases is {gap.cases:,}, but it holds {counted(own.found or 0, unit)}"
            hint = "correct cases or where; a case belongs to the first gap that fits it"
            yield Problem((*gap.key, "cases"), message, hint)


def _larger_than_their_slots(study: Study) -> Findings:
    """What can be said with no rows."""
    for gap, slots in study.gap_room:
        if gap.cases and gap.cases > slots and study.journal.intact(*gap.key):
            message = f"{dotted(gap.key)}.cases is {gap.cases:,}, but its where names "
            hint = "correct cases or where"
            yield Problem((*gap.key, "cases"), message + counted(slots, "slot"), hint)
