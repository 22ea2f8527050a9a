"""The four counts of each table."""

from __future__ import annotations

from journal_check.base.messages import Message, listing, say, say_n
from journal_check.base.problems import Problem, Topic
from journal_check.base.text import quoted
from journal_check.checks.registry import Findings, Skip, check
from journal_check.stats.metrics import METRICS
from journal_check.stats.table import CELLS, Table
lazy from journal_check.counting.model import GroupRecount, Recount
lazy from journal_check.journal.model import Group, Journal

_INCOMPLETE = Skip(say("a table is not complete"))


@check(Topic.SUMS, supports=(Topic.RECOUNT,))
def counts_do_not_sum(journal: Journal) -> Findings:
    """`tp + fn + fp + tn` is not `total`.

    Why: the four cells must hold the whole group, not only the hits.
    Fix: correct the wrong number; `journal-check count` prints the recounted tables.
    """
    if not journal.tables_are_complete:  # The counts schema finds the rest.
        yield _INCOMPLETE


@check(Topic.RECOUNT, supports=(Topic.RULE, Topic.CLAIMS, Topic.INTERVALS, Topic.QUOTES))
def count_mismatch(
    journal: Journal, wholes: list[Table | None], sound_recount: Recount | None
) -> Findings:
    """A declared count differs from its recount from the rows.

    Why: the rows are the evidence; the table must be what they give.
    Fix: run `journal-check update`, or mend the rows.
    """
    if not sound_recount:
        yield from (*_larger_than_the_whole(journal), *_on_other_cases(journal, wholes[0]))
        yield Skip()
        return
    for group in journal.tables:
        found = sound_recount.groups[group.key]
        if (declared := journal.cells(group)) and declared != found.table:
            yield _mismatch(group, declared, found)
    if not journal.tables_are_complete:
        yield _INCOMPLETE


def for_rule(group: Group, message: Message) -> Message:
    if group.rule is None:
        return message
    return say("for the rule {name}, {problem}", name=quoted(group.rule), problem=message)


def _on_other_cases(journal: Journal, whole: Table | None) -> Findings:
    """With no rows: all rules have the same events and non-events."""
    for first, *others in zip(*(rule.groups for rule in journal.rules), strict=True):
        usual = journal.declared(first) or (whole if first.is_whole else None)
        for group in others:
            table = journal.declared(group)
            if usual and table and (table.events, table.total) != (usual.events, usual.total):
                share = METRICS["prevalence"].share
                message = say("the events are {held}, but for the first rule {usual}")
                message = for_rule(group, message.given(held=share(table), usual=share(usual)))
                hint = say("count every rule on the same cases")
                yield Problem((*group.key, "counts"), message, hint)


def _mismatch(group: Group, declared: Table, found: GroupRecount) -> Problem:
    triples = zip(CELLS, declared.cells, found.table.cells, strict=True)
    cells, written, true = zip(
        *(triple for triple in triples if triple[1] != triple[2]), strict=True
    )
    pairs = [say("{cell} is {count}", cell=c, count=n) for c, n in zip(cells, written, strict=True)]
    message = say("{written}, but the rows give {true}", written=listing(pairs), true=listing(true))
    if not group.is_whole:
        message = say("in the group {name}, {problem}", name=quoted(group.name), problem=message)
    message = for_rule(group, message)
    hint = say("mend the rows, or write what they give:")
    if cause := _likely_cause(group, declared, found):
        hint = say("write what the rows give ({cause}):", cause=cause)
    paste, edits = (found.table.as_yaml(),), found.table.edits(group.key)
    return Problem((*group.key, "counts", cells[0]), message, hint, paste=paste, edits=edits)


def _likely_cause(group: Group, declared: Table, found: GroupRecount) -> Message | None:
    tp, fn, fp, tn = found.table.cells
    if not group.is_whole and not found.unknown_as_no.total:
        return say("no counted row has this: {where}", where=group.where.text)
    causes = (
        (Table(tp, fp, fn, tn), say("fp and fn are swapped: fp is a warning with no event")),
        (Table(tn, fn, fp, tp), say("tp and tn are swapped: tp is an event with a warning")),
        (Table(tn, fp, fn, tp), say("both labels are inverted: yes was counted as no")),
        (Table(fp, tn, tp, fn), say("the event's labels are inverted: yes was counted as no")),
        (Table(fn, tp, tn, fp), say("the warning's labels are inverted: yes was counted as no")),
        (found.unknown_as_no, say('unknown rows were counted as "no", but they belong in a gap')),
    )
    return next((cause for table, cause in causes if table == declared), None)


def _larger_than_the_whole(journal: Journal) -> Findings:
    """What can be said with no rows: a group is a part of all the cases, and so are several."""
    for top, *groups in (rule.groups for rule in journal.rules):
        if whole := journal.declared(top):
            by_name = [group for group in groups if group.is_by_name]
            alone = [found for group in groups if (found := _excess([group], whole, journal))]
            yield from alone or filter(None, [_excess(by_name, whole, journal)])


def _excess(groups: list[Group], whole: Table, journal: Journal) -> Problem | None:
    parts = [part.cells for group in groups if (part := journal.declared(group))]
    for cell, limit, *in_groups in zip(CELLS, whole.cells, *parts, strict=True):
        if sum(in_groups) > limit:
            message = say("{cell} is {count} in {names}, but {limit} in all cases", cell=cell)
            names = listing([quoted(group.name) for group in groups])
            message = message.given(count=sum(in_groups), names=names, limit=limit)
            return Problem(
                (*groups[-1].key, "counts", cell), message, say("correct one of the tables")
            )
    return None


@check(Topic.RECOUNT)
def ungrouped_cases(journal: Journal, sound_recount: Recount) -> Findings:
    """With no top-level `counts`, a counted case is in no group.

    Why: it is then in no table at all, and groups could show only the cases that went well.
    Fix: add the top-level `counts`, or a group for the rest.
    """
    top, *groups = journal.groups
    if groups and not top.has_counts and (n := sound_recount.ungrouped.count):
        message = say_n(
            "found {n} counted case in no group", "found {n} counted cases in no group", n
        )
        hint = say("add a group for them, or the counts of all cases:")
        paste, edits = (sound_recount.counted.as_yaml(),), sound_recount.counted.edits(())
        yield Problem(sound_recount.ungrouped, message, hint, paste=paste, edits=edits)


@check(Topic.COVERAGE, waivable=True)
def no_true_negatives(
    journal: Journal, wholes: list[Table | None], recount: Recount | None, has_no_data: bool
) -> Findings:
    """Every counted case is an event or a warning.

    Why: a file of hits alone hides how often the rule was rightly silent.
    Fix: add the cases in which nothing happened. If there truly are none, waive this check.
    """
    if not wholes[0] or not (recount or has_no_data):
        yield Skip()
        return
    for rule, table in zip(journal.rules, wholes, strict=True):
        top = rule.groups[0]
        if table and table.total and not table.tn:
            message = say(
                "every counted case ({total}) is an event or a warning", total=table.total
            )
            hint = say("add the cases with no event and no warning, or waive this under ignore")
            yield Problem(top.key or ("data",), for_rule(top, message), hint)


@check(Topic.UNIQUE)
def groups_overlap(journal: Journal, recount: Recount | None) -> Findings:
    """A group shares a case, or a `data.cluster` value, with one that it is `apart_from`.

    Why: a rule that was tuned on a patient's first visit has seen much of the second.
    Fix: split by the cluster, or by time, so that each is on one side.
    """
    if not recount and any(group.apart_from for group in journal.groups):
        yield Skip()
    for (group, other), rows, is_by_cluster in recount.overlaps if recount else ():
        message = say_n(
            "{n} case of {name} is in {other} too",
            "{n} cases of {name} are in {other} too",
            rows.count,
        )
        if is_by_cluster:
            message = say_n(
                "{n} case of {name} has a {column} that {other} has too",
                "{n} cases of {name} have a {column} that {other} has too",
                rows.count,
            ).given(column=quoted(journal.data.cluster or ""))
        message = message.given(name=quoted(group.name), other=quoted(other.name))
        yield Problem(rows, message, say("put each case and each cluster in one of the two groups"))
