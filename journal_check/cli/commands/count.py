"""The recounted tables, as YAML to paste."""

from argparse import Namespace

from journal_check.base.messages import say_n
from journal_check.base.text import yaml_text
from journal_check.cli import output
from journal_check.cli.arguments import existing_file
from journal_check.cli.progress import progress
from journal_check.journal.model import Journal
from journal_check.journal.tree import Node
from journal_check.pipeline import examine
from journal_check.report.build import build_report
from journal_check.report.formats import text
from journal_check.report.model import Run
from journal_check.repository.discover import Target
from journal_check.scoring.model import Tally


def run(arguments: Namespace) -> int:
    with progress() as announce:
        announce("counting")
        study = examine(Target(existing_file(arguments.subject)))
    if study.recount:
        output.write(_tables(study.journal, study.recount))
        return 0
    output.complain(
        "the rows cannot be counted yet", text.findings_only(Run((build_report(study),)))
    )
    return 1


def _tables(journal: Journal, tally: Tally) -> str:
    lines = [tally.counted.as_yaml(), *(["groups:"] if journal.groups[1:] else [])]
    for group in journal.groups[1:]:
        lines.append(f"  {yaml_text(group.name)}:")
        # What the author wrote is kept, so that pasting over the old groups loses nothing.
        for key in ("where", "counts", "claims", "at_prevalence"):
            node = journal.tree.find((*group.key, key))
            if key == "counts":
                lines.append(f"    {tally.groups[group.key].table.as_yaml()}")
            elif node and node.value:
                lines.append(f"    {key}: {_in_braces(node)}")
    undeclared = tally.undeclared.count
    in_gaps = tally.groups[()].rows.total - tally.counted.total - undeclared
    for count, what in ((in_gaps, "in gaps"), (undeclared, "with an unknown label, in no gap yet")):
        lines += [f"# Not counted: {say_n('{n} row', '{n} rows', count)} {what}."] * bool(count)
    return "".join(f"{line}\n" for line in lines)


def _in_braces(node: Node) -> str:
    if isinstance(node.value, dict):
        items = (f"{yaml_text(key)}: {_in_braces(item)}" for key, item in node.value.items())
        return f"{{{', '.join(items)}}}"
    if isinstance(node.value, list):
        return f"[{', '.join(map(_in_braces, node.value))}]"
    return "null" if node.value is None else yaml_text(node.value)
