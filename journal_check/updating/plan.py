"""Works out what `update` changes for one journal, or why it changes nothing."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from journal_check.base.messages import joined
from journal_check.base.paths import is_outside, shown
from journal_check.base.problems import Edit, Refusal
from journal_check.base.text import KeyPath, dotted, one_line, visible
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
from journal_check.updating.journal_layout import without
from journal_check.updating.journal_text import edited
from journal_check.updating.period import moved_end
from journal_check.updating.revising import revision_in, with_revision, with_seal
from journal_check.updating.splices import Blocked, as_count


class Plan(NamedTuple):
    path: Path
    before: bytes
    after: bytes
    changes: list[str]
    left: list[str]  # For the author.


class Wishes(NamedTuple):
    to: str | None = None
    because: str | None = None
    seal: bool = False


def plan_for(path: Path, wishes: Wishes) -> Plan:
    """Raises `Blocked` if nothing may be written."""
    if is_outside(path, path):
        raise Blocked("it is a link to outside the project")
    try:
        before = read_source(path)
        parse_tree(before)
    except Refusal:
        raise Blocked("the journal cannot be read") from None
    moves = moved_end(path, before, wishes.to) if wishes.to else []
    moved = edited(before, moves) if moves else before
    study = examine(Target(path, moved, is_being_updated=True, is_being_sealed=wishes.seal))
    try:
        return _plan(study, before, moves, wishes)
    except Blocked as refusal:
        refusal.tried = moved
        raise


def _plan(study: Study, before: bytes, moves: list[Edit], wishes: Wishes) -> Plan:
    journal, recount, outcomes = study.journal, study.sound_recount, run_checks(study)
    is_sealed = journal.has_seal or wishes.seal
    if is_sealed and journal.data.external:
        raise Blocked("external data is not sealed: its answers might be guessed from a digest")
    if not recount or obstacles(study, outcomes):
        raise Blocked(_why(study, outcomes))
    if journal.has_seal and not study.history.are_rows_compared:
        raise Blocked("its seal or its revisions cannot be read")
    old = list(_declared(study, recount))
    revision = revision_in(study, recount, [(group, evidence.table) for group, evidence in old])
    if revision and not wishes.because:
        refusal = Blocked(f"this is a revision: {revision.signs}")
        refusal.needs_reason = True
        raise refusal
    edits, left = _edits(study, recount, old, outcomes)
    tree, name = parse_tree(before), visible(shown(study.target.path))
    edits = list(_real([*moves, *edits], tree))
    after, changes = edited(before, edits), []
    for key, text in edits:
        was = node.value if (node := tree.find(key)) and node.value else "nothing"
        changes.append(
            f"{name}:{tree.line_of(key)}: {dotted(key)}: {one_line(str(was), 40)} -> {text}"
        )
    for key, _ in sorted(
        (edit for edit in edits if edit.key[0] == "gaps" and edit.text == "0"), reverse=True
    ):
        after = without(after, key[:2])
        changes.append(
            f"{name}:{tree.line_of(key[:2])}: {dotted(key[:2])} is empty, and is removed"
        )
    if revision and wishes.because:
        after = with_revision(after, study, revision, wishes.because)
        changes.append(f"{name}: a revision is recorded: {revision.signs}")
    if is_sealed and (sealed := with_seal(after, study, recount.counted, bool(revision))) != after:
        after = sealed
        changes.append(f"{name}: {'the seal is moved on' if journal.has_seal else 'sealed'}")
    places = [f"{name}:{tree.line_of(key)}: {dotted(key)}" for key in left]
    return Plan(path=study.target.path, before=before, after=after, changes=changes, left=places)


def _edits(
    study: Study, recount: Recount, old: Sequence[tuple[Group, Evidence]], outcomes: list[Outcome]
) -> tuple[list[Edit], list[KeyPath]]:
    """To the counts, the gaps and the claims; and the claims that are left for the author."""
    journal = study.journal
    new = {
        group.key: study.evidence(group, recount.groups[group.key].table)
        for group in journal.tables
    }
    edits = [edit for outcome in outcomes for problem in outcome.problems for edit in problem.edits]
    for group in filter(journal.needs_counts, journal.tables):
        edits += new[group.key].table.edits(group.key)
    refreshed = [
        result
        for group, evidence in old
        for claim in group.claims
        if journal.intact(*claim.key)
        for result in claim_edits(journal, claim, evidence, new[group.key])
    ]
    edits += [result for result in refreshed if isinstance(result, Edit)]
    return edits, [result for result in refreshed if not isinstance(result, Edit)]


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
