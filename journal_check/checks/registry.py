"""What a check is. Its function's name is its id, and its docstring is its page."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from journal_check.problems import Problem, Severity

if TYPE_CHECKING:
    from journal_check.study import Study


class Input(Enum):
    """How far reading must have got. Each includes those above it."""

    NOTHING = auto()
    JOURNAL = auto()
    DATA_PATH = auto()
    ROWS = auto()
    TALLY = auto()
    RECOUNT = auto()  # A tally in which each row is one covered case.


class Skip(NamedTuple):
    """Yielded by a check that cannot do all of its work."""

    reason: str | None = None  # By default, whatever stopped the rows from being recounted.


Findings = Iterator[Problem | Skip]


class Check(NamedTuple):
    id: str
    severity: Severity
    needs: Input
    waivable: bool
    summary: str
    why: str
    fix: str
    run: Callable[["Study"], Findings]


def check(
    needs: Input, severity: Severity = Severity.ERROR, waivable: bool = False
) -> Callable[[Callable[["Study"], Findings]], Check]:
    def define(run: Callable[["Study"], Findings]) -> Check:
        summary, _, rest = " ".join((run.__doc__ or "").split()).partition(" Why: ")
        why, _, fix = rest.partition(" Fix: ")
        may_waive = waivable or severity is Severity.WARNING
        return Check(
            run.__name__.replace("_", "-"), severity, needs, may_waive, summary, why, fix, run
        )

    return define
