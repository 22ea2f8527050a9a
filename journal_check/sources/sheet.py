"""What every source gives: a header, and the rows in batches."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

import pyarrow as pa

from journal_check.base.arrays import Ints
from journal_check.base.matching import NO_WORDS, YES_WORDS
from journal_check.base.messages import Message, say
from journal_check.base.problems import PLACES_SHOWN, Place, Refusal, Rows, fault
from journal_check.base.text import KeyPath, name_key
from journal_check.journal.shape import Data

HEADER_LINES = 100
MAX_ROWS = 200_000_000
MAX_COLUMNS = 100_000

SPACES_HINT = say(
    "columns that are aligned with spaces cannot show an empty cell: export the file as CSV, or "
    'for exactly one space between fields, write data.delimiter: " "'
)

Lines = range | Ints


class Need(NamedTuple):
    """A column that the header must hold, under any one of these names."""

    names: tuple[str, ...]
    key: KeyPath


@dataclass(frozen=True)
class Header:
    line: int
    names: tuple[str, ...]
    delimiter: str = ""

    @cached_property
    def keys(self) -> list[str]:
        return [name_key(name) for name in self.names]

    @property
    def titles(self) -> list[str]:
        """The names as a message lists them."""
        return [name.strip() for name in self.names if name.strip()]

    def among(self, names: Iterable[str]) -> list[str]:
        """Those of the names that the header has."""
        return [name for name in names if name_key(name) in self.keys]

    def lacks(self, needs: Sequence[Need]) -> list[Need]:
        return [need for need in needs if not self.among(need.names)]


class Misfits(NamedTuple):
    """Rows of the wrong width."""

    rows: Rows
    first_width: int


class Batch(NamedTuple):
    lines: Lines
    columns: Sequence[pa.Array]
    misfits: Misfits | None = None


# Reading a batch is left as a call to make, so that another thread can make it.
Job = Callable[[], Batch]


class Sheet(NamedTuple):
    header: Header
    jobs: Callable[[Sequence[int]], Iterator[Job]]  # For the columns at these positions.
    name: str | None = None  # In a workbook.
    sha256: Callable[[], str | None] = lambda: None  # To be asked once the jobs are done.


class Source(Protocol):
    name: str  # As reports show it.
    may_quote: bool  # Whether whoever reads the report may see what it holds.

    def require_present(self) -> None: ...

    def open(self, data: Data, needs: Sequence[Need]) -> AbstractContextManager[Sheet]: ...


def best_header(candidates: Iterable[Header], needs: Sequence[Need]) -> Header | None:
    """The first line that holds every needed column, or else the one that comes nearest."""
    best, best_rank = None, (0, 0)
    above: list[Header] = []
    for header in candidates:
        if len(header.names) > MAX_COLUMNS:
            message = say("this row has over {max_columns} fields", max_columns=MAX_COLUMNS)
            raise unreadable(message, say("export fewer columns"), Rows(1, (header.line,)))
        rank = len(needs) - len(header.lacks(needs)), sum(map(bool, header.keys))
        if rank[0] == len(needs):
            _require_no_case_above(header, above, needs)
            return header
        above.append(header)
        if rank > best_rank:
            best, best_rank = header, rank
    return best


def _require_no_case_above(header: Header, above: Sequence[Header], needs: Sequence[Need]) -> None:
    """Sorting a file, or joining two, can leave its header below some of its rows."""
    used = [header.keys.index(name_key(header.among(need.names)[0])) for need in needs]
    lines = []
    for row in above:
        if (row.delimiter, len(row.names)) == (header.delimiter, len(header.names)):
            cells = [row.keys[position] for position in used]
            answers = [cell for cell in cells if cell in (*YES_WORDS, *NO_WORDS)]
            if answers and all(cell in answers or re.search(r"\d", cell) for cell in cells):
                lines.append(row.line)
    if lines:
        message = say("this row looks like a case, but stands above the header")
        at = Rows(len(lines), tuple(lines[:PLACES_SHOWN]))
        hint = say("move the header to the top; if the row is a title, delete it")
        raise Refusal(fault("malformed-row", at, message, hint))


def joined_files() -> Refusal:
    message = say("the data file has other bytes before or after it, as when files are joined")
    return unreadable(message, say("export the rows again, as one file"))


def unreadable(message: Message, hint: Message, at: Place = ("data",)) -> Refusal:
    return Refusal(fault("data-unreadable", at, message, hint))


def empty_file() -> Refusal:
    return Refusal(
        fault("no-cases", ("data",), say("the data file is empty"), say("export the cases again"))
    )


def require_few_rows(rows: int) -> None:
    if rows > MAX_ROWS:
        message = say("the data file has over {max_rows} rows", max_rows=MAX_ROWS)
        raise unreadable(message, say("split the study into several journals"))
