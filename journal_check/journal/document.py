"""Fits the tree to the journal's shape. A refused value is left out, and the rest is checked."""

import re
from typing import Any, get_args

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from journal_check.journal.shape import Counts, Document, Section
from journal_check.journal.syntax import QUOTE_HINT, unreadable
from journal_check.journal.tree import Node
from journal_check.problems import Fault, Invalid, KeyPath, Refusal, fault
from journal_check.stats.figures import MAY_GROUP_THOUSANDS
from journal_check.wording import dotted, listing, name_key, nearest, quoted

_MOST_SUGGESTIONS = 200
_COUNT_KEYS = (*Counts.key_names(), "expected", "cases")
_NUMBER_HINT = "leave the comma out if it marks thousands, or write a point for it"
_COUNT_HINT = "even in quotes, a count has no comma: write, for example, 9405 or 9_405"


def read_document(tree: Node) -> tuple[Document, list[Fault]]:
    if not isinstance(tree.value, dict):
        what = "is empty" if tree.value is None else "is not a mapping of keys to values"
        hint = "write event, data, coverage, gaps and counts, each as key: value"
        raise unreadable(tree.line, f"the journal {what}", hint)
    plain = tree.plain()
    faults: list[Fault] = []
    while True:
        try:
            return Document.model_validate(plain), faults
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
    cut = {
        found.spoils: found
        for found in explained
        if found.problem.hint in (QUOTE_HINT, _COUNT_HINT, _NUMBER_HINT)
    }
    return [found for found in explained if cut.get(found.spoils, found) is found]


def _explain(error: ErrorDetails, tree: Node, suggest: bool) -> Fault:
    path = _written_part(error["loc"], tree)
    node = tree.find(path)
    if node and node.cut_from:
        whole = (*path[:-1], node.cut_from)
        message = f"the comma in {dotted(whole)} made {quoted(str(path[-1]))} a key of its own"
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
        return invalid_at(path, cause)
    if error["type"] == "list_type":
        hint = "write gaps: [] for none, or start each gap with a dash"
        return fault("invalid-field", path, f"{dotted(path)} is not a list", hint)
    section = _section_at(path)
    hint = f"its keys are {listing(section.key_names())}" if section else "write it as name: value"
    return fault("invalid-field", path, f"{dotted(path)} is not a mapping", hint)


def invalid_at(path: KeyPath, cause: Invalid) -> Fault:
    return fault(cause.check, path, f"{dotted(path)} {cause.message}", cause.hint)


def _unknown_key(path: KeyPath, tree: Node, suggest: bool) -> Fault:
    *parent, key = path
    section = _section_at(tuple(parent))
    names = section.key_names() if section else []
    near = nearest(str(key), names) if suggest else None
    hint = f"did you mean {near}?" if near else f"the keys here are {listing(names, most=20)}"
    if not near and not parent:
        hint = "put anything else under notes"
    # The key that was probably meant is now absent, so nothing may rest on its default.
    meant = (*parent, near) if near and not tree.find((*parent, near)) else path
    return fault("unknown-field", path, f"{dotted(path)} is not a known key", hint, spoils=meant)


def _written_part(location: KeyPath, tree: Node) -> KeyPath:
    """Pydantic's location, less the steps that a short form stands for."""
    return location if tree.find(location) else _written_part(location[:-1], tree)


def _leave_out(container: Any, location: KeyPath) -> None:
    step, *rest = location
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


def _section_at(path: KeyPath) -> type[Section] | None:
    annotation: Any = Document
    for step in path:
        if isinstance(annotation, type) and issubclass(annotation, Section):
            field = annotation.model_fields.get(name_key(str(step)))
            annotation = _bare(field.annotation) if field else None
        else:
            annotation = _bare(get_args(annotation)[-1]) if get_args(annotation) else None
    return annotation if isinstance(annotation, type) and issubclass(annotation, Section) else None


def _bare(annotation: Any) -> Any:
    """Without `| None` and `Annotated`."""
    if type(None) in get_args(annotation) or hasattr(annotation, "__metadata__"):
        return _bare(get_args(annotation)[0])
    return annotation
