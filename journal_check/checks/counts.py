"""The four counts of each table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from journal_check.base.messages import Message, listing, say, say_n
from journal_check.base.problems import Problem, Topic
from journal_check.base.text import quoted
from journal_check.checks.registry import Findings, Skip, check
from journal_check.stats.metrics import METRICS
from journal_check.stats.table import CELLS, Table

if TYPE_CHECKING:
    from journal_check.journal.model import Group, Journal
    from journal_check.scoring.model import GroupTally, Tally
    from journal_check.study import Study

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
def count_mismatch(study: Study, journal: Journal) -> Findings:
    """A declared count differs from its recount from the rows.

    Why: the rows are the evidence; the table must be what they give.
    Fix: run `journal-check update`, or mend the rows.
    """
    if not study.recount:
        yield from (*_larger_than_the_whole(journal), *_on_other_cases(study, journal))
        yield Skip()
        return
    for group in journal.tables:
        found = study.recount.groups[group.key]
        if (declared := journal.cells(group)) and declared != found.table:
            yield _mismatch(group, declared, found)
    if not journal.tables_are_complete:
        yield _INCOMPLETE


def for_rule(group: Group, message: Message) -> Message:
    if group.rule is None:
        return message
    return say("for the rule {name}, {problem}", name=quoted(group.rule), problem=message)


def _on_other_cases(study: Study, journal: Journal) -> Findings:
    """With no rows: all rules have the same events and non-events."""
    for first, *others in zip(*(rule.groups for rule in journal.rules), strict=True):
        usual = journal.declared(first) or study.table(first)
        for group in others if usual else ():
            own = journal.declared(group)
            if usual and own and (own.events, own.total) != (usual.events, usual.total):
                message = say("the events are {own}, but for the first rule {usual}")
                own_, usual_ = (METRICS["prevalence"].share(table) for table in (own, usual))
                message = for_rule(group, message.given(own=own_, usual=usual_))
                yield Problem(
                    (*group.key, "counts"), message, say("count every rule on the same cases")
                )


def _mismatch(group: Group, declared: Table, found: GroupTally) -> Problem:
    triples = zip(CELLS, declared.cells, found.table.cells, strict=True)
    cells, written, true = zip(*(own for own in triples if own[1] != own[2]), strict=True)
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


def _likely_cause(group: Group, declared: Table, found: GroupTally) -> Message | None:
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
    for cell, limit, *own in zip(CELLS, whole.cells, *parts, strict=True):
        if sum(own) > limit:
            message = say("{cell} is {count} in {names}, but {limit} in all cases", cell=cell)
            names = listing([quoted(group.name) for group in groups])
            message = message.given(count=sum(own), names=names, limit=limit)
            return Problem(
                (*groups[-1].key, "counts", cell), message, say("correct one of the tables")
            )
    return None


@check(Topic.RECOUNT)
def ungrouped_cases(journal: Journal, recount: Tally) -> Findings:
    """With no top-level `counts`, a counted case is in no group.

    Why: it is then in no table at all, and groups could show only the cases that went well.
    Fix: add the top-level `counts`, or a group for the rest.
    """
    top, *groups = journal.groups
    if groups and not top.has_counts and (n := recount.ungrouped.count):
        message = say_n(
            "found {n} counted case in no group", "found {n} counted cases in no group", n
        )
        hint = say("add a group for them, or the counts of all cases:")
        paste, edits = (recount.counted.as_yaml(),), recount.counted.edits(())
        yield Problem(recount.ungrouped, message, hint, paste=paste, edits=edits)


@check(Topic.COVERAGE, waivable=True)
def no_true_negatives(study: Study, journal: Journal) -> Findings:
    """Every counted case is an event or a warning.

    Why: a file of hits alone hides how often the rule was rightly silent.
    Fix: add the cases in which nothing happened. If there truly are none, waive this check.
    """
    if not study.table(journal.groups[0]) or not (study.tally or study.has_no_data):
        yield Skip()
        return
    for top, *_ in (rule.groups for rule in journal.rules):
        if (table := study.table(top)) and table.total and not table.tn:
            message = say(
                "every counted case ({total}) is an event or a warning", total=table.total
            )
            hint = say("add the cases with no event and no warning, or waive this under ignore")
            yield Problem(top.key or ("data",), for_rule(top, message), hint)


@check(Topic.UNIQUE)
def groups_overlap(study: Study, journal: Journal) -> Findings:
    """A group shares a case, or a `data.cluster` value, with one that it is `apart_from`.

    Why: a rule that was tuned on a patient's first visit has seen much of the second.
    Fix: split by the cluster, or by time, so that each is on one side.
    """
    if not study.tally and any(group.apart_from for group in journal.groups):
        yield Skip()
    for (group, other), rows, is_by_cluster in study.tally.overlaps if study.tally else ():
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
