"""YAML as a tree of the typed text, with lines. PyYAML's loaders would retype and forget."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from journal_check.base.messages import say
from journal_check.base.problems import Refusal
from journal_check.base.text import KeyPath, name_key, quoted
from journal_check.journal.syntax import (
    NO_BREAK_SPACE,
    QUOTE_HINT,
    explain_syntax_error,
    has_misplaced_no_break_space,
    refused_at,
)

MAX_BYTES = 2 * 2**20
MAX_DEPTH = 32
MAX_NODES = 200_000

_NULLS = ("", "~", "null", "Null", "NULL")
_LIMIT_HINT = say("keep the journal to the study's metadata, and the cases in the data file")
Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class Node(NamedTuple):
    value: str | list[Node] | dict[str, Node] | None
    line: int  # Of its key, if it has one.
    size: int = 1  # In nodes, with aliases expanded.
    depth: int = 0
    cut_from: str | None = None  # For a key with no colon inside braces: the key before it.
    span: tuple[int, int] = (0, 0)  # Where the value is typed, in characters after any BOM.
    is_shared: bool = False  # Whether an alias uses it, or something around it.

    def child(self, step: str | int) -> Node | None:
        if isinstance(self.value, list) and isinstance(step, int):
            return self.value[step] if step < len(self.value) else None
        if isinstance(self.value, dict) and step == 0:  # One item may stand for its list.
            return self
        if isinstance(self.value, dict) and isinstance(step, str):
            alike = (node for key, node in self.value.items() if name_key(key) == name_key(step))
            return self.value.get(step) or next(alike, None)
        return None

    def find(self, path: KeyPath) -> Node | None:
        if not path:
            return self
        child = self.child(path[0])
        return child and child.find(path[1:])

    def line_of(self, path: KeyPath) -> int:
        """The line of a key, or of its nearest parent that is written."""
        node = self.find(path)
        return node.line if node else self.line_of(path[:-1])

    def walk(self) -> Iterator[Node]:
        yield self
        children = self.value.values() if isinstance(self.value, dict) else self.value
        for child in () if children is None or isinstance(children, str) else children:
            yield from child.walk()

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.plain() for node in self.value]
        return self.value


def read_source(path: Path) -> bytes:
    """The journal's bytes; of one that is too large, only enough to tell."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        message = say("the journal cannot be opened: {strerror}", strerror=error.strerror)
        raise refused_at(1, message, say("check the file and its permissions")) from None


def parse_tree(source: bytes) -> Node:
    if len(source) > MAX_BYTES:
        raise refused_at(1, say("the journal is over 2 MB"), _LIMIT_HINT)
    try:
        text = source.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = len((error.object[: error.start] + b".").splitlines())
        raise refused_at(
            line, say("the journal is not UTF-8 text"), say("save it as UTF-8")
        ) from None
    try:
        return _Builder(text).document()
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        if mark and "nesting depth" in str(error):  # The scanner runs ahead, to its own limit.
            raise _too_deep(mark.line + 1) from None
        raise explain_syntax_error(error, text) from None


def _too_deep(line: int) -> Refusal:
    return refused_at(
        line, say("the journal is nested over {max_depth} levels", max_depth=MAX_DEPTH), _LIMIT_HINT
    )


class _Builder:
    """Works on parser events, so that each limit holds before the nodes past it are built."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.events: Iterator[Any] = yaml.parse(text, Loader)
        self.anchors: dict[str, Node] = {}
        self.size = self.end = 0
        self.shared: set[tuple[int, int]] = set()

    def document(self) -> Node:
        starts = (event for event in self.events if isinstance(event, yaml.NodeEvent))
        documents = [root for event in starts if (root := self.node(event, 0, False)).value]
        if len(documents) > 1:
            message = say("a second YAML document starts here")
            raise refused_at(
                documents[1].line, message, say("keep one journal in a file; remove ---")
            )
        root = documents[0] if documents else Node(None, 1)
        return self.marked(root) if self.shared else root

    def marked(self, node: Node) -> Node:
        value = node.value
        if isinstance(value, dict):
            value = {key: self.marked(child) for key, child in value.items()}
        elif isinstance(value, list):
            value = [self.marked(child) for child in value]
        return node._replace(value=value, is_shared=node.span in self.shared)

    def node(self, event: Any, depth: int, in_notes: bool) -> Node:
        line, size_before, start = event.start_mark.line + 1, self.size, event.start_mark.index
        self.end = event.end_mark.index
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event.anchor or "", line, depth)
        if event.tag and not event.tag.startswith("tag:yaml.org") and not in_notes:
            raise refused_at(
                line, say("YAML takes {tag} for a tag", tag=quoted(event.tag)), QUOTE_HINT
            )
        if isinstance(event, yaml.ScalarEvent):
            self.grow(1, depth, line)
            node = Node(event.value, line, span=(start, self.end))
        else:
            self.grow(1, depth + 1, line)
            is_list = isinstance(event, yaml.SequenceStartEvent)
            value = (self.sequence if is_list else self.mapping)(depth + 1, in_notes)
            children = value.values() if isinstance(value, dict) else value
            deepest = max((child.depth for child in children), default=0)
            node = Node(
                value,
                line,
                self.size - size_before,
                deepest + 1,
                span=(start, self.end),
            )
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def alias(self, anchor: str, line: int, depth: int) -> Node:
        if anchor not in self.anchors:
            message = say(
                "the alias {value} has no complete anchor above it", value=quoted("*" + anchor)
            )
            raise refused_at(
                line,
                message,
                say("define the anchor first; for text, {quote_hint}", quote_hint=QUOTE_HINT),
            )
        node = self.anchors[anchor]
        self.grow(node.size, depth + node.depth, line)
        self.shared.update(inner.span for inner in node.walk())
        return node._replace(line=line)

    def grow(self, size: int, depth: int, line: int) -> None:
        self.size += size
        if depth > MAX_DEPTH:
            raise _too_deep(line)
        if self.size > MAX_NODES:
            message = say(
                "the journal has over {max_nodes} nodes with its aliases expanded",
                max_nodes=MAX_NODES,
            )
            raise refused_at(line, message, _LIMIT_HINT)

    def items(self) -> Iterator[Any]:
        for event in self.events:
            self.end = event.end_mark.index
            if isinstance(event, yaml.CollectionEndEvent):
                return
            yield event

    def sequence(self, depth: int, in_notes: bool) -> list[Node]:
        return [self.node(event, depth, in_notes) for event in self.items()]

    def mapping(self, depth: int, in_notes: bool) -> dict[str, Node]:
        same = str if in_notes else name_key
        written: dict[str, tuple[str, Node]] = {}
        merged: dict[str, tuple[str, Node]] = {}
        last_text: str | None = None
        for key_event in self.items():
            key_node = self.node(key_event, depth, in_notes)
            key, line = _key(key_node, in_notes), key_node.line
            event = next(self.events)
            node = self.node(event, depth, in_notes or (depth == 1 and name_key(key) == "notes"))
            unquoted = isinstance(event, yaml.ScalarEvent) and not event.style
            if key == "<<":
                merged = {same(k): (k, v) for k, v in _inherited(node, line).items()} | merged
                continue
            between = self.text[key_event.end_mark.index : event.start_mark.index]
            cut_from = last_text if unquoted and not event.value and ":" not in between else None
            if same(key) in written:
                message = say(
                    "{key} is given twice, first on line {line}",
                    key=quoted(key),
                    line=str(written[same(key)][1].line),
                )
                raise refused_at(line, message, QUOTE_HINT if cut_from else say("keep one of them"))
            value = None if unquoted and event.value in _NULLS else node.value
            written[same(key)] = key, node._replace(value=value, line=line, cut_from=cut_from)
            last_text = key if unquoted and event.value else cut_from
        return dict((merged | written).values())


def _key(node: Node, in_notes: bool) -> str:
    if in_notes:
        return str(node.plain())
    if not isinstance(node.value, str):
        raise refused_at(node.line, say("a key is a list or a mapping"), QUOTE_HINT)
    if has_misplaced_no_break_space(node.value):
        raise refused_at(node.line, *NO_BREAK_SPACE)
    return node.value


def _inherited(node: Node, line: int) -> dict[str, Node]:
    inherited: dict[str, Node] = {}
    for source in node.value if isinstance(node.value, list) else [node]:
        if not isinstance(source.value, dict):
            raise refused_at(
                line, say("<< merges only mappings"), say("write <<: *anchor-of-a-mapping")
            )
        inherited = source.value | inherited
    return inherited
