"""What is wrong and where, before it is given a file name and a line."""

from dataclasses import dataclass
from enum import Enum, StrEnum
from pathlib import Path
from typing import NamedTuple

from journal_check.base.messages import Message, Text
from journal_check.base.text import KeyPath, dotted

PLACES_SHOWN = 5


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


class Topic(Enum):
    """A requirement of an honest study. Keys and checks say which they serve."""

    FORM, EVENT, RULE, SAMPLING, DATES, DATA, UNIQUE, COVERAGE = range(8)
    UNKNOWN, ABSENT, SUMS, RECOUNT, CLAIMS, INTERVALS, QUOTES, LIMITATIONS = range(8, 16)
    RECORD, REPRODUCED = range(16, 18)


@dataclass(frozen=True)
class Rows:
    """Rows of the cases: how many, and the lines of the first few."""

    count: int
    lines: tuple[int, ...]


@dataclass(frozen=True)
class FileLine:
    number: int
    file: Path | None = None  # By default, the journal.


Place = KeyPath | Rows | FileLine


class Edit(NamedTuple):
    """The text that a key of the journal should have."""

    key: KeyPath
    text: str


@dataclass(frozen=True)
class Problem:
    at: Place
    message: Message
    hint: Message
    count: int = 1  # How many slots or rows a problem at a key covers.
    paste: tuple[Text, ...] = ()  # Lines of YAML.
    edits: tuple[Edit, ...] = ()
    fails: tuple[Topic, ...] = ()  # If not all the requirements that its check serves.


class Fault(NamedTuple):
    """A problem met while reading, on its way to the check that reports it."""

    check: str
    problem: Problem
    spoils: KeyPath | None  # The part of the journal that later steps must not trust.


def fault(
    check: str, at: Place, message: Message, hint: Message, spoils: KeyPath | None = None
) -> Fault:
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

    def __init__(self, message: Message, hint: Message, check: str = "invalid-field") -> None:
        self.message, self.hint, self.check = message, hint, check

    def at(self, key: KeyPath) -> Fault:
        return fault(self.check, key, self.message.given(key=dotted(key)), self.hint)


class UsageError(Exception):
    """The call is wrong: a path is not there, no journal was found, a report cannot be written."""
