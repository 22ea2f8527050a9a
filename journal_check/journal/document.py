"""Fits the tree to the journal's shape. A refused value is left out, and the rest is checked."""

import re
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from journal_check.base.messages import listing, say
from journal_check.base.problems import Fault, Invalid, Refusal, fault
from journal_check.base.text import KeyPath, dotted, name_key, nearest, quoted
from journal_check.journal.keys import section_at
from journal_check.journal.shape import Counts, WrittenJournal
from journal_check.journal.syntax import QUOTE_HINT, refused_at
from journal_check.journal.tree import Node
from journal_check.stats.figures import MAY_GROUP_THOUSANDS

_MOST_SUGGESTIONS = 200
_COUNT_KEYS = (*Counts.key_names(), "expected", "cases")
_NUMBER_HINT = say("leave the comma out if it marks thousands, or write a point for it")
_COUNT_HINT = say("even in quotes, a count has no comma: write, for example, 9405 or 9_405")


def read_document(tree: Node) -> tuple[WrittenJournal, list[Fault]]:
    if not isinstance(tree.value, dict):
        message = say("the journal is not a mapping of keys to values")
        hint = say("write event, data, coverage, gaps and counts, each as key: value")
        raise refused_at(tree.line, message if tree.value else say("the journal is empty"), hint)
    plain = tree.plain()
    faults: list[Fault] = []
    while True:
        try:
            return WrittenJournal.model_validate(plain), faults
        except ValidationError as failure:
            errors = failure.errors(include_url=False, include_input=False)
        # Errors of later rounds come from what was left out, not from the author.
        faults = faults or _explain_all(errors, tree)
        for error in errors:
            _leave_out(plain, error["loc"])


def _explain_all(errors: list[ErrorDetails], tree: Node) -> list[Fault]:
    explained = [_explain(error, tree, n < _MOST_SUGGESTIONS) for n, error in enumerate(errors)]
    if newer_format := [found for found in explained if found.spoils == ("journal",)]:
        raise Refusal(newer_format[0])
    # The half of a value before its comma needs no finding of its own.
    nodes = (tree.find(_written_part(error["loc"], tree)) for error in errors)
    cut = {f.spoils: f for f, node in zip(explained, nodes, strict=True) if node and node.cut_from}
    return [found for found in explained if cut.get(found.spoils, found) is found]


def _explain(error: ErrorDetails, tree: Node, suggest: bool) -> Fault:
    path = _written_part(error["loc"], tree)
    node = tree.find(path)
    if node and node.cut_from:
        whole = (*path[:-1], node.cut_from)
        message = say("the comma in {key} made {half} a key of its own", key=dotted(whole))
        message = message.given(half=quoted(str(path[-1])))
        if name_key(node.cut_from) in _COUNT_KEYS:
            return fault("invalid-field", path, message, _COUNT_HINT, spoils=whole)
        before = tree.find(whole)
        if before and re.fullmatch(MAY_GROUP_THOUSANDS, f"{before.value},{path[-1]}"):
            return fault("invalid-field", path, message, _NUMBER_HINT, spoils=whole)
        return fault("unknown-field", path, message, QUOTE_HINT, spoils=whole)
    if error["type"] == "extra_forbidden":
        return _unknown_key(path, tree, suggest)
    cause = error.get("ctx", {}).get("error")
    if isinstance(cause, Invalid):
        return cause.at(path)
    if error["type"] == "list_type":
        hint = say("write gaps: [] for none, or start each gap with a dash")
        if path != ("gaps",):
            hint = say("start each item with a dash")
        return Invalid(say("{key} is not a list"), hint).at(path)
    section, hint = section_at(path), say("write it as name: value")
    if section:
        hint = say("its keys are {names}", names=listing(section.key_names()))
    return Invalid(say("{key} is not a mapping"), hint).at(path)


def _unknown_key(path: KeyPath, tree: Node, suggest: bool) -> Fault:
    *parent, key = path
    section = section_at(tuple(parent))
    names = section.key_names() if section else []
    near = nearest(str(key), names) if suggest else None
    hint = say("the keys here are {names}", names=listing(names, most=20))
    if near or not parent:
        hint = (
            say("did you mean {near}?", near=near) if near else say("put anything else under notes")
        )
    # The key that was probably meant is now absent, so nothing may rest on its default.
    meant = (*parent, near) if near and not tree.find((*parent, near)) else path
    message = say("{key} is not a known key", key=dotted(path))
    return fault("unknown-field", path, message, hint, spoils=meant)


def _written_part(location: KeyPath, tree: Node) -> KeyPath:
    """Pydantic's location, less the steps that a short form stands for."""
    return location if tree.find(location) else _written_part(location[:-1], tree)


def _leave_out(container: Any, location: KeyPath) -> None:
    step, *rest = location
    if isinstance(step, str) and rest[:1] == [0] and isinstance(container, dict):
        written = next((key for key in container if name_key(key) == step), None)
        if written and not isinstance(
            container[written], list
        ):  # One item that stands for its list.
            container[written] = [container[written]]
    if isinstance(container, dict) and step not in container:
        step = next((key for key in container if name_key(key) == step), step)
        if step not in container:
            return
    child = container[step]
    if rest and rest != ["[key]"] and _has(child, rest[0]):
        _leave_out(child, tuple(rest))
    elif isinstance(container, list):
        container[int(step)] = {}
    elif not rest or rest == ["[key]"] or not isinstance(child, dict):
        del container[step]


def _has(container: Any, step: str | int) -> bool:
    if isinstance(container, dict):
        return step in container or any(name_key(key) == step for key in container)
    return isinstance(container, list) and isinstance(step, int)
