"""What is wrong and where, before it is given a file name and a line."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

KeyPath = tuple[str | int, ...]

PLACES_SHOWN = 5


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


@dataclass(frozen=True)
class Rows:
    """Rows of the data file: how many, and the lines of the first few."""

    count: int
    lines: tuple[int, ...]


@dataclass(frozen=True)
class Line:
    """A line of a journal that is too broken to have keys."""

    number: int


Place = KeyPath | Rows | Line


@dataclass(frozen=True)
class Problem:
    at: Place
    message: str
    hint: str  # Lines after the first are YAML to paste.
    count: int = 1  # How many slots or rows a problem at a key covers.


class Fault(NamedTuple):
    """A problem met while reading, on its way to the check that reports it."""

    check: str
    problem: Problem
    spoils: KeyPath | None  # The part of the journal that later steps must not trust.


def fault(check: str, at: Place, message: str, hint: str, spoils: KeyPath | None = None) -> Fault:
    """A fault that, unless told otherwise, spoils the key it points at."""
    if spoils is None and isinstance(at, tuple):
        spoils = at
    return Fault(check, Problem(at, message, hint), spoils)


class Refusal(Exception):
    """An input cannot be read any further."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.faults = faults


class Invalid(ValueError):
    """A value in the journal is refused; whoever catches this knows its key."""

    def __init__(self, message: str, hint: str, check: str = "invalid-field") -> None:
        super().__init__(message)
        self.message, self.hint, self.check = message, hint, check


class UsageError(Exception):
    """The call is wrong: a path is not there, no journal was found, a report cannot be written."""
