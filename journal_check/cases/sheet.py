"""What the reader of every format gives: a header, and the rows in batches."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import pyarrow as pa

from journal_check.problems import KeyPath, Place, Refusal, Rows, fault
from journal_check.times.units import Ints
from journal_check.wording import name_key

HEADER_LINES = 100
MAX_ROWS = 200_000_000
MAX_COLUMNS = 100_000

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


def best_header(candidates: Iterable[Header], needs: Sequence[Need]) -> Header | None:
    """The first line that holds every needed column, or else the one that comes nearest."""
    best, best_rank = None, (0, 0)
    for header in candidates:
        if len(header.names) > MAX_COLUMNS:
            message = f"this row has over {MAX_COLUMNS:,} fields"
            raise unreadable(message, "export fewer columns", Rows(1, (header.line,)))
        rank = len(needs) - len(header.lacks(needs)), sum(map(bool, header.keys))
        if rank[0] == len(needs):
            return header
        if rank > best_rank:
            best, best_rank = header, rank
    return best


def unreadable(message: str, hint: str, at: Place = ("data",)) -> Refusal:
    return Refusal(fault("data-unreadable", at, message, hint))


def empty_file() -> Refusal:
    return Refusal(fault("no-cases", ("data",), "the data file is empty", "export the cases again"))


def require_few_rows(rows: int) -> None:
    if rows > MAX_ROWS:
        message = f"the data file has over {MAX_ROWS:,} rows"
        raise unreadable(message, "split the study into several journals")
