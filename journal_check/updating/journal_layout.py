"""Adds, replaces and removes whole values in a journal's YAML, and proves that no other moved."""

import re
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from typing import Any

from journal_check.base.problems import Refusal
from journal_check.base.text import KeyPath, dotted, name_key, yaml_text
from journal_check.journal.tree import Node, parse_tree
from journal_check.updating.journal_text import added, is_in_brackets, newline_of
from journal_check.updating.splices import Blocked, Splice, changed

Value = str | list[Any] | dict[str, Any]


def with_value(content: bytes, key: KeyPath, value: Value, on_lines: bool = False) -> bytes:
    """`on_lines` gives each item of a top-level key a line, where the layout allows it."""
    layout = _TypedJournal(content)
    return layout.first_that_gives(key, value, layout.settings(key, value, on_lines))


def with_item(content: bytes, key: KeyPath, item: Value) -> bytes:
    """At the end of a list, which need not be there yet."""
    layout = _TypedJournal(content)
    node = layout.tree.find(key)
    if not (node and node.value and isinstance(node.value, list)):
        return with_value(
            content, key, [node.plain(), item] if node and node.value else [item], on_lines=True
        )
    end = layout.end_of(node.value[-1])
    splice = Splice(end, end, f", {_inline(item)}")
    if not is_in_brackets(layout.text, node):
        lead = layout.text[layout.line_start(node.span[0]) : node.span[0]]
        end = layout.line_end(end)
        splice = Splice(end, end, f"{layout.newline}{' ' * len(lead)}- {_inline(item)}")
    items = [*node.plain(), item]
    return layout.first_that_gives(key, items, [splice, *layout.settings(key, items, True)])


def without(content: bytes, key: KeyPath) -> bytes:
    layout = _TypedJournal(content)
    node, parent = layout.tree.find(key), layout.tree.find(key[:-1])
    if not (node and parent):
        return content
    rest = parent.plain()
    del rest[_as_written(rest, key[-1])]
    splices = list(layout.settings(key[:-1], rest, False))
    if rest and not is_in_brackets(layout.text, parent):
        line_starts = [0, *(found.end() for found in re.finditer(r"\r\n?|\n", layout.text))]
        start = len(layout.text[: line_starts[node.line - 1]].removesuffix(layout.newline))
        splices.insert(0, Splice(start, layout.line_end(layout.end_of(node)), ""))
    return layout.first_that_gives(key[:-1], rest, splices)


class _TypedJournal:
    def __init__(self, content: bytes) -> None:
        self.content, self.tree, self.text = (
            content,
            parse_tree(content),
            content.decode("utf-8-sig"),
        )
        self.newline = newline_of(self.text)

    def line_start(self, place: int) -> int:
        return max(self.text.rfind(end, 0, place) for end in "\r\n") + 1

    def line_end(self, place: int) -> int:
        return place + len(re.split(r"[\r\n]", self.text[place:], maxsplit=1)[0])

    def end_of(self, node: Node) -> int:
        """The parser's own end of a block lies past the comments that follow it."""
        if (
            isinstance(node.value, list | dict)
            and node.value
            and not is_in_brackets(self.text, node)
        ):
            children = node.value.values() if isinstance(node.value, dict) else node.value
            return max(map(self.end_of, children))
        return max(len(self.text[: node.span[1]].rstrip()), node.span[0])

    def settings(self, key: KeyPath, value: Value, on_lines: bool) -> Iterator[Splice]:
        """Ways to give the key this value, the most readable first."""
        forms = [f" {_inline(value)}"]
        if on_lines and len(key) == 1 and not isinstance(value, str):
            lines = [f"- {_inline(item)}" for item in value]
            if isinstance(value, dict):
                lines = [f"{name}: {_inline(item)}" for name, item in value.items()]
            forms.insert(0, "".join(f"{self.newline}  {line}" for line in lines))
        node, parent = self.tree.find(key), self.tree.find(key[:-1])
        for form in forms:
            if node:
                start = len(self.text[: node.span[0]].rstrip())
                yield Splice(
                    start, self.end_of(node), form if self.text[start - 1] != "[" else form.strip()
                )
                yield Splice(node.span[0], self.end_of(node), form.strip())
                yield Splice(node.span[0], self.end_of(node), f" {form.strip()}")
            elif parent:
                splice = added(self.text, parent, {key[-1]: "\0"})
                yield splice._replace(text=splice.text.replace(" \0", form))

    def first_that_gives(
        self, key: KeyPath, value: Value, splices: Iterator[Splice] | list[Splice]
    ) -> bytes:
        expected = deepcopy(self.tree.plain())
        parent = expected
        for step in key[:-1]:
            parent = parent[_as_written(parent, step)]
        parent[_as_written(parent, key[-1])] = value
        for splice in splices:
            with suppress(Refusal):
                result = changed(self.content, [splice])
                if parse_tree(result).plain() == expected:
                    return result
        raise Blocked(f"{dotted(key)} is laid out in a way that cannot be edited safely")


def _as_written(parent: Any, step: str | int) -> Any:
    if isinstance(step, int):
        return step
    return next((name for name in parent if name_key(name) == name_key(step)), step)


def _inline(value: Value | None) -> str:
    if isinstance(value, dict):
        items = (f"{yaml_text(name)}: {_inline(item)}" for name, item in value.items())
        return f"{{{', '.join(items)}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return "null" if value is None else yaml_text(value)
