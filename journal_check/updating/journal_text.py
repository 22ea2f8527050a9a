"""Sets values in a journal's YAML where they are typed, and proves that nothing else moved."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce
from typing import Any

from journal_check.base.problems import Edit, Refusal
from journal_check.base.text import KeyPath, dotted, name_key
from journal_check.journal.tree import Node, parse_tree
from journal_check.updating.splices import Blocked, Splice, changed


def edited(content: bytes, edits: Sequence[Edit]) -> bytes:
    tree, text = parse_tree(content), content.decode("utf-8-sig")
    splices, missing = [], dict[KeyPath, dict[Any, Any]]()
    for key, value in edits:
        depth = next(n for n in range(len(key), -1, -1) if tree.find(key[:n]))
        node = tree.find(key[:depth]) or tree
        if node.is_shared:
            raise Blocked(f"an alias shares {dotted(key[:depth])}, so it is not edited")
        if depth == len(key):
            splices.append(_replaced(text, node, value))
        else:
            *inner, last = key[depth:]
            reduce(
                lambda mapping, step: mapping.setdefault(step, {}),
                inner,
                missing.setdefault(key[:depth], {}),
            )[last] = value
    # At one place, what belongs to the inner mapping comes first.
    for key in sorted(missing, key=len, reverse=True):
        splices.append(added(text, tree.find(key) or tree, missing[key]))
    result = changed(content, splices)
    _require_only(edits, tree, result)
    return result


def _replaced(text: str, node: Node, value: str) -> Splice:
    start, end = node.span
    at = text.rfind(node.value, start, end) if isinstance(node.value, str) and node.value else -1
    if at >= 0:  # Inside its quotes, and after any anchor.
        return Splice(at, at + len(node.value or ""), value)
    if start == end:  # Nothing is typed: PyYAML marks the colon's end, or in braces the next sign.
        return Splice(start, end, value if text[start - 1] == " " else f" {value}")
    return Splice(start, end, value)


def added(text: str, parent: Node, keys: dict[Any, Any]) -> Splice:
    if not isinstance(parent.value, dict):
        return _replaced(text, parent, _in_braces(keys))
    start, end = parent.span
    if is_in_brackets(text, parent):
        last = max(
            (node.span[1] for node in parent.walk() if start < node.span[1] < end), default=0
        )
        is_last = last and re.fullmatch(r"[\s,]*\}", text[last:end])
        at = last if is_last else text.index("{", start) + 1
        items = _in_braces(keys)[1:-1]
        if is_last:
            return Splice(at, at, f", {items}")
        return Splice(at, at, f"{items}, " if parent.value else items)
    rows = [
        row
        for row in re.finditer(r"(?m)^( *)[^\s#].*", text[:end].replace("\r", "\n"))
        if start < row.end()
    ]
    # An anchor may stand on the line of the mapping's own key.
    first_key = rows[1] if text[start] in "&!" else rows[0]
    indent, at = first_key[1], rows[-1].end()
    newline = newline_of(text)
    return Splice(
        at,
        at,
        "".join(f"{newline}{indent}{key}: {_in_braces(value)}" for key, value in keys.items()),
    )


def is_in_brackets(text: str, node: Node) -> bool:
    return re.match(r"(?:[&!]\S+\s+)*[{\[]", text[slice(*node.span)]) is not None


def newline_of(text: str) -> str:
    found = re.search(r"\r\n?|\n", text)
    return found[0] if found else "\n"


def _in_braces(value: Any) -> str:
    if not isinstance(value, dict):
        return str(value)
    return f"{{{', '.join(f'{key}: {_in_braces(item)}' for key, item in value.items())}}}"


def _require_only(edits: Sequence[Edit], before: Node, result: bytes) -> None:
    expected = dict(_leaves(before, ()))
    for key, value in edits:
        folded = tuple(name_key(step) if isinstance(step, str) else step for step in key)
        for length in range(len(key)):
            expected.pop(folded[:length], None)
        expected[folded] = value
    with suppress(Refusal):
        if dict(_leaves(parse_tree(result), ())) == expected:
            return
    raise Blocked("the journal is laid out in a way that cannot be edited safely")


def _leaves(node: Node, key: KeyPath) -> Iterator[tuple[KeyPath, object]]:
    if not node.value or isinstance(node.value, str):
        yield key, node.value
    elif isinstance(node.value, list):
        for index, item in enumerate(node.value):
            yield from _leaves(item, (*key, index))
    else:
        for name, item in node.value.items():
            yield from _leaves(item, (*key, name if key[:1] == ("notes",) else name_key(name)))
