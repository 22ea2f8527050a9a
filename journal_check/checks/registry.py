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
    needs: tuple[str, ...]  # Of the inputs that the runner knows. With one missing, it is skipped.
    run: Callable[..., Findings] | None = None  # None if reading finds it all.
    serves: tuple[Topic, ...] = ()  # What an error fails; by default, what its key serves.
    supports: tuple[Topic, ...] = ()  # What else is not verified unless it ran and held.
    severity: Severity = Severity.ERROR
    is_waivable: bool = False

    @property
    def parts(self) -> list[str]:
        """Of its page: the summary, why it matters, and the fix."""
        return re.split(" Why: | Fix: ", " ".join(self.page().split()))


def check(
    *serves: Topic, supports: tuple[Topic, ...] = (), warns: bool = False, waivable: bool = False
) -> Callable[[Callable[..., Findings]], Check]:
    """The function's parameters name the inputs that it needs."""

    def define(run: Callable[..., Findings]) -> Check:
        name, code = run.__name__.replace("_", "-"), run.__code__
        needs, severity = code.co_varnames[: code.co_argcount], list(Severity)[warns]
        page = partial(_docstring, run)
        return Check(name, page, needs, run, serves, supports, severity, warns or waivable)

    return define


def _docstring(run: Callable[..., Findings]) -> str:
    # `python -OO` drops docstrings.
    return run.__doc__ or inspect.getsource(run).split('"""')[1]
