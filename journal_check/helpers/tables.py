"""The recounted tables, as YAML to paste."""

from journal_check.journal.tree import Node
from journal_check.study import Study
from journal_check.wording import counted, yaml_text


def recounted_tables(study: Study) -> str:
    journal, tally = study.journal, study.tally
    lines = [tally.counted.as_yaml(), *(["groups:"] if journal.groups[1:] else [])]
    for group, found in zip(journal.groups[1:], tally.groups[1:], strict=True):
        lines.append(f"  {yaml_text(group.name)}:")
        # What the author wrote is kept, so that pasting over the old groups loses nothing.
        for key in ("where", "counts", "claims", "at_prevalence"):
            node = journal.tree.find((*group.key, key))
            if key == "counts":
                lines.append(f"    {found.table.as_yaml()}")
            elif node and node.value:
                lines.append(f"    {key}: {_in_braces(node)}")
    left_out = {
        "in gaps": tally.in_gaps.total,
        "with an unknown label, in no gap yet": tally.undeclared.total,
    }
    lines += [f"# Not counted: {counted(n, 'row')} {what}." for what, n in left_out.items() if n]
    return "".join(f"{line}\n" for line in lines)


def _in_braces(node: Node) -> str:
    if isinstance(node.value, dict):
        items = (f"{yaml_text(key)}: {_in_braces(item)}" for key, item in node.value.items())
        return f"{{{', '.join(items)}}}"
    if isinstance(node.value, list):
        return f"[{', '.join(map(_in_braces, node.value))}]"
    return "null" if node.value is None else yaml_text(node.value)
