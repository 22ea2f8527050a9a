"""The data that DVC's small files stand for in a commit."""

from collections.abc import Iterator
from pathlib import Path

from journal_check.base.paths import beside
from journal_check.base.problems import Refusal
from journal_check.journal.tree import Node, parse_tree, read_source


def outputs_of(pointer: Path) -> Iterator[Path]:
    """The files and folders that a `.dvc` file or a `dvc.lock` records."""
    if pointer.suffix == ".dvc":
        yield pointer.with_suffix("")
        stage = _tree(pointer)
        yield from _outputs(pointer, stage, stage)
    elif pointer.name == "dvc.lock":
        pipeline, stages = _tree(pointer.with_name("dvc.yaml")), _tree(pointer).child("stages")
        for name, stage in (
            stages.value.items() if stages and isinstance(stages.value, dict) else ()
        ):
            # A stage that is repeated is recorded as name@item.
            declared = pipeline.find(("stages", name.partition("@")[0])) or pipeline
            yield from _outputs(pointer, stage, declared.child("do") or declared)


def _outputs(pointer: Path, recorded: Node, declared: Node) -> Iterator[Path]:
    outputs, folder = recorded.child("outs"), _text(declared.child("wdir")) or "."
    for output in outputs.value if outputs and isinstance(outputs.value, list) else ():
        if path := _text(output.child("path")):
            yield beside(pointer, f"{folder}/{path}")


def _text(node: Node | None) -> str:
    return node.value if node and isinstance(node.value, str) else ""


def _tree(file: Path) -> Node:
    try:
        return parse_tree(read_source(file))
    except Refusal:  # It was deleted, or DVC could not read it either.
        return Node(None, 1)
