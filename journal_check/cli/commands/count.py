"""The recounted tables, as YAML to paste."""

from argparse import Namespace
from collections.abc import Iterator

from journal_check.base.messages import say_n
from journal_check.base.paths import is_outside
from journal_check.base.problems import Place, Topic, UsageError
from journal_check.base.text import name_key, yaml_text
from journal_check.cli import output
from journal_check.cli.arguments import existing_file
from journal_check.cli.progress import progress
from journal_check.counting.model import Recount
from journal_check.journal.keys import topics_served
from journal_check.journal.model import Group, Journal
from journal_check.journal.tree import Node
from journal_check.pipeline import examine
from journal_check.report.build import build_report
from journal_check.report.formats import text
from journal_check.repository.discover import Target


def run(arguments: Namespace) -> int:
    path = existing_file(arguments.subject)
    if is_outside(path, path):
        raise UsageError("the journal is a link to outside the project; give its own path")
    with progress() as announce:
        announce("counting")
        study = examine(Target(path))
    if study.sound_recount:
        output.write(_tables(study.journal, study.sound_recount))
        return 0
    # That the counts are missing or wrong is no obstacle to counting.
    findings = [
        finding for finding in build_report(study).findings if not _is_of_counts(finding.problem.at)
    ]
    output.complain("the rows cannot be counted yet", text.findings_only(findings))
    return 1


def _is_of_counts(place: Place) -> bool:
    return isinstance(place, tuple) and topics_served(place) == (Topic.SUMS,)


def _tables(journal: Journal, recount: Recount) -> str:
    lines = [recount.counted.as_yaml()]
    if groups := journal.groups[1:]:
        lines.append("groups:")
        lines += [line for group in groups for line in _block(journal, recount, group, "  ")]
    if journal.rules[1:]:
        lines.append("other_rules:")
    for whole, *groups_of_rule in (rule.groups for rule in journal.rules[1:]):
        lines += _block(journal, recount, whole, "  ")
        if groups_of_rule:
            lines.append("    groups:")
        for group in groups_of_rule:
            lines += _block(journal, recount, group, " " * 6)
    undeclared = recount.undeclared.count
    in_gaps = recount.groups[()].rows.total - recount.counted.total - undeclared
    for count, what in ((in_gaps, "in gaps"), (undeclared, "with an unknown label, in no gap yet")):
        if count:
            lines.append(f"# Not counted: {say_n('{n} row', '{n} rows', count)} {what}.")
    return "".join(f"{line}\n" for line in lines)


def _block(journal: Journal, recount: Recount, group: Group, margin: str) -> Iterator[str]:
    """What the author wrote is kept, so that pasting over the old block loses nothing."""
    node = journal.tree.find(group.key)
    yield f"{margin}{yaml_text(str(group.key[-1]))}:"
    if node and isinstance(node.value, str):
        yield f"{margin}  definition: {_in_braces(node)}"
    if node and isinstance(node.value, dict):
        for key, value in node.value.items():
            if name_key(key) not in ("counts", "groups"):
                yield f"{margin}  {yaml_text(key)}: {_in_braces(value)}"
    yield f"{margin}  {recount.groups[group.key].table.as_yaml()}"


def _in_braces(node: Node) -> str:
    if isinstance(node.value, dict):
        items = (f"{yaml_text(key)}: {_in_braces(item)}" for key, item in node.value.items())
        return f"{{{', '.join(items)}}}"
    if isinstance(node.value, list):
        return f"[{', '.join(map(_in_braces, node.value))}]"
    return "null" if node.value is None else yaml_text(node.value)
