"""What a check is. Its function's name is its id, and its docstring is its page."""

import inspect
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from journal_check.base.messages import Message
from journal_check.base.problems import Problem, Severity, Topic


class Skip(NamedTuple):
    """Yielded by a check that cannot do all of its work."""

    reason: Message | None = None  # By default, whatever stopped the rows from being recounted.


Findings = Iterator[Problem | Skip]


class Check(NamedTuple):
    id: str
    page: Callable[[], str]
    needs: tuple[str, ...]  # Attributes of a `Study`. With one of them None, it is skipped.
    run: Callable[..., Findings] | None = None  # None if reading finds it all.
    serves: tuple[Topic, ...] = ()  # What an error fails; by default, what its key serves.
    supports: tuple[Topic, ...] = ()  # What else is not verified unless it ran and held.
    severity: Severity = Severity.ERROR
    is_waivable: bool = False
    inputs: tuple[str, ...] = ()  # Those that it needs, and those that it can do without.
    blocks_update: bool = False  # A person must settle its findings before counts are written.

    @property
    def parts(self) -> list[str]:
        """Of its page: the summary, why it matters, and the fix."""
        return re.split(" Why: | Fix: ", " ".join(self.page().split()))


def check(
    *serves: Topic,
    supports: tuple[Topic, ...] = (),
    warns: bool = False,
    waivable: bool = False,
    blocks_update: bool = False,
) -> Callable[[Callable[..., Findings]], Check]:
    """Each parameter of the function is an attribute of a `Study`; `| None` makes it optional."""

    def define(run: Callable[..., Findings]) -> Check:
        # A module of checks keeps its annotations as text, or this would import their types.
        inputs = {name: str(kind) for name, kind in run.__annotations__.items() if name != "return"}
        return Check(
            id=run.__name__.replace("_", "-"),
            page=partial(_docstring, run),
            needs=tuple(name for name, kind in inputs.items() if not kind.endswith("| None")),
            inputs=tuple(inputs),
            run=run,
            serves=serves,
            supports=supports,
            severity=Severity.WARNING if warns else Severity.ERROR,
            is_waivable=warns or waivable,
            blocks_update=blocks_update,
        )

    return define


def _docstring(run: Callable[..., Findings]) -> str:
    # `python -OO` drops docstrings.
    return run.__doc__ or inspect.getsource(run).split('"""')[1]
