"""Whether the gaps hold what they say, and hide nothing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from journal_check.checks.pasting import absent_gaps, unknown_gap
from journal_check.checks.registry import Findings, Input, Skip, check
from journal_check.problems import Problem, Severity
from journal_check.wording import counted, dotted, listing, name_key, percent, quoted

if TYPE_CHECKING:
    from journal_check.study import Study
    from journal_check.tally.model import Holes


@check(needs=Input.TALLY)
def undeclared_gap(study: Study) -> Findings:
    """An unknown row, an empty slot or a long silence fits no gap.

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


@check(needs=Input.RECOUNT)
def gap_mismatch(study: Study) -> Findings:
    """A gap holds another number of cases than it says, or an absent gap has rows in it.

    Why: a gap's size and its reason are all that a reader knows of it.
    Fix: correct `cases` or `where`. A case belongs to the first gap that fits it.
    """
    journal = study.journal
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


@check(needs=Input.JOURNAL)
def selected_on_outcome(study: Study) -> Findings:
    """Cases are excluded, or the only tables are chosen, by the event or the warning itself.

    Why: leaving out the false alarms, or the uncertain scores, makes any rule look good.
    Fix: select by what was known beforehand. Groups by outcome need top-level `counts` beside them.
    """
    journal = study.journal
    top, *groups = journal.groups
    outcomes = {
        name_key(label.column) for label in (*journal.event.labels, *journal.warning.labels)
    }
    parts = [(gap.key, gap.where) for gap in journal.gaps if gap.kind == "excluded"]
    parts += [(group.key, group.where) for group in groups if not top.counts]
    for key, where in parts:
        if named := [c for c in where.conditions if name_key(c.column) in outcomes]:
            columns = listing([quoted(condition.column) for condition in named])
            hint = "add the top-level counts of all cases"
            if key[0] == "gaps":
                hint = "count these cases; if they have no label, write kind: unknown"
            yield Problem(named[0].key, f"{dotted(key)} selects by the outcome, in {columns}", hint)


@check(needs=Input.RECOUNT, severity=Severity.WARNING)
def lopsided_gaps(study: Study) -> Findings:
    """The gaps hold far more than their share of the warnings or the events.

    Why: what is left out then differs from what is counted. The check fires when rows in gaps
    hold 5 or more of the file's warnings (or events), over 10% of them, and over twice their
    share of all rows.
    Fix: label those cases, or explain the imbalance under `ignore`. The report shows how far
    they could move recall and precision.
    """
    rows, in_gaps = study.tally.rows, study.tally.in_gaps
    kinds = ("warnings", in_gaps.warnings, rows.warnings), ("events", in_gaps.events, rows.events)
    heavy = [
        f"{held:,} of the {every:,} {kind} ({percent(held / every)})"
        for kind, held, every in kinds
        if held >= 5 and 10 * held > every and held * rows.total > 2 * in_gaps.total * every
    ]
    if heavy:
        share = percent(in_gaps.total / rows.total)
        hint = "label and count these cases, or say under ignore why the gaps lean this way"
        yield Problem(("gaps",), f"gaps hold {share} of the rows, but {listing(heavy)}", hint)
