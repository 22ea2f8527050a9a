"""Works out what `update` changes for one journal, or why it changes nothing."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from journal_check.base.messages import joined
from journal_check.base.paths import is_outside, shown
from journal_check.base.problems import Edit, Refusal
from journal_check.base.text import dotted, one_line, visible
from journal_check.checks.runner import Outcome, obstacles, run_checks
from journal_check.counting.flow import declared_whole
from journal_check.counting.model import Recount
from journal_check.journal.model import Group
from journal_check.journal.scalars import written_number
from journal_check.journal.tree import Node, parse_tree, read_source
from journal_check.pipeline import examine
from journal_check.repository.discover import Target
from journal_check.stats.claims import Evidence
from journal_check.stats.table import CELLS
from journal_check.study import Study
from journal_check.updating.claims import claim_edits
from journal_check.updating.journal_text import edited
from journal_check.updating.splices import Blocked, as_count


class Plan(NamedTuple):
    path: Path
    before: bytes
    after: bytes
    changes: list[str]
    left: list[str]  # For the author.


def plan_for(path: Path, to: str | None) -> Plan:
    """Raises `Blocked` if nothing may be written."""
    if is_outside(path, path):
        raise Blocked("it is a link to outside the project")
    try:
        before = read_source(path)
        tree = parse_tree(before)
    except Refusal:
        raise Blocked("the journal cannot be read") from None
    moves = [Edit(("coverage", "to"), to)] if to and tree.find(("coverage", "to")) else []
    if to and not moves:
        raise Blocked("it has no coverage.to for --to to move")
    study = examine(Target(path, edited(before, moves) if moves else before))
    outcomes = run_checks(study)
    if not study.sound_recount or obstacles(study, outcomes):
        raise Blocked(_why(study, outcomes))
    journal, old = study.journal, _declared(study, study.sound_recount)
    new = {
        group.key: study.evidence(group, study.sound_recount.groups[group.key].table)
        for group in journal.tables
    }
    found = [
        *moves,
        *(edit for outcome in outcomes for problem in outcome.problems for edit in problem.edits),
    ]
    found += [
        edit
        for group in journal.tables
        if journal.needs_counts(group)
        for edit in new[group.key].table.edits(group.key)
    ]
    refreshed = [
        edit
        for group, evidence in old
        for claim in group.claims
        if journal.intact(*claim.key)
        for edit in claim_edits(journal, claim, evidence, new[group.key])
    ]
    edits = list(
        _real([*found, *(result for result in refreshed if isinstance(result, Edit))], tree)
    )
    name = visible(shown(path))
    plan = Plan(path=path, before=before, after=edited(before, edits), changes=[], left=[])
    for key, text in edits:
        was = node.value if (node := tree.find(key)) and node.value else "nothing"
        plan.changes.append(
            f"{name}:{tree.line_of(key)}: {dotted(key)}: {one_line(str(was), 40)} -> {text}"
        )
    plan.left.extend(
        f"{name}:{tree.line_of(k)}: {dotted(k)}" for k in refreshed if not isinstance(k, Edit)
    )

    return plan


def _why(study: Study, outcomes: list[Outcome]) -> str:
    blocking = obstacles(study, outcomes)
    causes = [
        p.message
        for outcome in outcomes
        if outcome.check.id in blocking
        for p in outcome.problems
        if not p.edits and not (isinstance(p.at, tuple) and p.at[-1:] == ("counts",))
    ]
    reason = (
        "the rows and the coverage do not agree"
        if study.sound_recount
        else "the rows cannot be counted"
    )
    return f"{reason}: {joined(causes[:3], '; ')}"


def _declared(study: Study, recount: Recount) -> Iterator[tuple[Group, Evidence]]:
    """The tables as they stood."""
    journal = study.journal
    for rule in journal.rules:
        for group in rule.groups:
            table = journal.declared(group)
            if group.is_whole:
                table = declared_whole(journal, rule, recount)
            if table:
                yield group, study.evidence(group, table)


def _real(edits: Sequence[Edit], tree: Node) -> Iterator[Edit]:
    """Those that change something, with each count written as the old one was."""
    for key, text in dict(edits).items():
        node = tree.find(key)
        typed = node.value.strip() if node and isinstance(node.value, str) else ""
        if key[-1] in (*CELLS, "total", "cases"):
            if written_number(typed) != int(text):
                yield Edit(key, as_count(typed if "," not in typed else "", int(text)))
        elif typed != text:
            yield Edit(key, text)
