"""The four counts of each table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from journal_check.checks.registry import Findings, Input, Skip, check
from journal_check.problems import Problem
from journal_check.stats.table import CELLS, Table
from journal_check.wording import counted, listing, quoted

if TYPE_CHECKING:
    from journal_check.journal.model import Group, Journal
    from journal_check.study import Study
    from journal_check.tally.model import GroupTally

_INCOMPLETE = Skip("a table is not complete")


@check(needs=Input.JOURNAL)
def counts_do_not_sum(study: Study) -> Findings:
    """`tp + fn + fp + tn` is not `total`.

    Why: the four cells must hold the whole group, not only the hits.
    Fix: correct the wrong number; `journal-check count` prints the recounted tables.
    """
    if not study.journal.tables_are_complete:
        yield _INCOMPLETE


@check(needs=Input.JOURNAL)
def count_mismatch(study: Study) -> Findings:
    """A declared count differs from its recount from the rows.

    Why: the rows are the evidence; the table must be what they give.
    Fix: paste the tables that `journal-check count` prints, or mend the rows.
    """
    journal = study.journal
    if not study.has_sound_recount:
        yield from _larger_than_the_whole(journal)
        yield Skip()
        return
    for group, found in zip(journal.groups, study.tally.groups, strict=True):
        if (declared := journal.cells(group)) and declared != found.table:
            yield _mismatch(group, declared, found)
    if not journal.tables_are_complete:
        yield _INCOMPLETE


def _mismatch(group: Group, declared: Table, found: GroupTally) -> Problem:
    triples = zip(CELLS, declared.cells, found.table.cells, strict=True)
    wrong = [(cell, written, true) for cell, written, true in triples if written != true]
    message = (
        f"{listing([f'{cell} is {written:,}' for cell, written, _ in wrong])}, "
        f"but the rows give {listing([f'{true:,}' for _, _, true in wrong])}"
    )
    if group.key:
        message = f"in the group {quoted(group.name)}, {message}"
    cause = _likely_cause(group, declared, found)
    hint = f"{cause}; the rows give:" if cause else "mend the rows, or write what they give:"
    return Problem((*group.key, "counts", wrong[0][0]), message, f"{hint}\n{found.table.as_yaml()}")


def _likely_cause(group: Group, declared: Table, found: GroupTally) -> str | None:
    tp, fn, fp, tn = found.table.cells
    if group.key and not found.unknown_as_no.total:
        return f"no counted row has this: {group.where.text}"
    causes = (
        (Table(tp, fp, fn, tn), "fp and fn are swapped: fp is a warning with no event"),
        (Table(tn, fp, fn, tp), "both labels are inverted: yes was counted as no"),
        (Table(fp, tn, tp, fn), "the event's labels are inverted: yes was counted as no"),
        (Table(fn, tp, tn, fp), "the warning's labels are inverted: yes was counted as no"),
        (found.unknown_as_no, 'unknown rows were counted as "no", but they belong in a gap'),
    )
    return next((cause for table, cause in causes if table == declared), None)


def _larger_than_the_whole(journal: Journal) -> Findings:
    """What can be said with no rows: a group is a part of all the cases, and so are several."""
    top, *groups = journal.groups
    if not (whole := journal.declared(top)):
        return
    by_name = [group for group in groups if group.is_by_name]
    alone = [found for group in groups if (found := _excess([group], whole, journal))]
    yield from alone or filter(None, [_excess(by_name, whole, journal)])


def _excess(groups: list[Group], whole: Table, journal: Journal) -> Problem | None:
    parts = [part.cells for group in groups if (part := journal.declared(group))]
    for cell, limit, *own in zip(CELLS, whole.cells, *parts, strict=True):
        if sum(own) > limit:
            names = listing([quoted(group.name) for group in groups])
            message = f"{cell} is {sum(own):,} in {names}, but {limit:,} in all cases"
            return Problem((*groups[-1].key, "counts", cell), message, "correct one of the tables")
    return None


@check(needs=Input.RECOUNT)
def ungrouped_cases(study: Study) -> Findings:
    """With no top-level `counts`, a counted case is in no group.

    Why: it is then in no table at all, and groups could show only the cases that went well.
    Fix: add the top-level `counts`, or a group for the rest.
    """
    top, *groups = study.journal.groups
    if groups and not top.counts and (rows := study.tally.ungrouped).count:
        message = f"found {counted(rows.count, 'counted case')} in no group"
        hint = "add a group for them, or the counts of all cases:"
        yield Problem(rows, message, f"{hint}\n{study.tally.counted.as_yaml()}")


@check(needs=Input.JOURNAL, waivable=True)
def no_true_negatives(study: Study) -> Findings:
    """Every counted case is an event or a warning.

    Why: a file of hits alone hides how often the rule was rightly silent.
    Fix: add the cases in which nothing happened. If there truly are none, waive this check.
    """
    if not (table := study.whole_table) or not (study.tallied or study.has_no_data):
        yield Skip()
    elif table.total and not table.tn:
        message = f"every counted case ({table.total:,}) is an event or a warning"
        hint = "add the cases with no event and no warning, or waive this under ignore"
        yield Problem(("data",), message, hint)
