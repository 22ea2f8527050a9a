"""What the shape says of a key, given its path."""

from collections.abc import Iterator
from typing import Any, get_args

from journal_check.base.problems import Topic
from journal_check.base.text import KeyPath
from journal_check.journal.shape import Role, Section, WrittenJournal


def _walk(path: KeyPath) -> Iterator[tuple[Any, Role]]:
    """The type and the role at each step, as far as the shape knows them."""
    kind: Any = WrittenJournal
    for step in path:
        if isinstance(kind, type) and issubclass(kind, Section):
            if not (name := kind.field_named(str(step))):
                return
            known = kind.model_fields[name]
            kind, role = _bare(known.annotation), next(iter(known.metadata), Role())
        elif get_args(kind):
            kind, role = _bare(get_args(kind)[-1]), Role()
        else:
            return
        yield kind, role


def _bare(kind: Any) -> Any:
    """Without `| None` and `Annotated`."""
    is_wrapped = type(None) in get_args(kind) or hasattr(kind, "__metadata__")
    return _bare(get_args(kind)[0]) if is_wrapped else kind


def section_at(path: KeyPath) -> type[Section] | None:
    kinds = [WrittenJournal, *(kind for kind, _ in _walk(path))]
    is_section = isinstance(kinds[-1], type) and issubclass(kinds[-1], Section)
    return kinds[-1] if is_section and len(kinds) > len(path) else None


def only_describes(path: KeyPath) -> bool:
    roles = [role for _, role in _walk(path)]
    return not roles or any(role.describes for role in roles)


def topics_served(path: KeyPath) -> tuple[Topic, ...]:
    return [(Topic.FORM,), *(role.serves for _, role in _walk(path) if role.serves)][-1]
