"""Reads a workbook. A row's line is its number in the sheet."""

import os
import pickle
import re
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date, datetime, time
from functools import partial
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from journal_check.base.messages import listing, say
from journal_check.base.privacy import Excerpt
from journal_check.base.problems import PLACES_SHOWN, Refusal, Rows, fault
from journal_check.base.text import name_key, quoted
from journal_check.journal.shape import Data
from journal_check.sources import book_process
from journal_check.sources.archives import require_one_zip
from journal_check.sources.sheet import (
    HEADER_LINES,
    Batch,
    Header,
    Job,
    Need,
    Sheet,
    best_header,
    empty_file,
    unreadable,
)
from journal_check.sources.values import NOT_AVAILABLE, SPREADSHEET_ERROR, as_text, typed_values

_BATCH_ROWS = 2**15
_DRIFT = 50_000  # In microseconds: what adding 1/24 in each of 200,000 rows can come to.


@contextmanager
def open_workbook(file: IO[bytes], data: Data, needs: Sequence[Need]) -> Iterator[Sheet]:
    content = file.read()
    with suppress(zipfile.BadZipFile, NotImplementedError, ValueError):  # .xls, or damaged.
        require_one_zip(file, zipfile.ZipFile(file))
    with _book(content) as ask:
        tops = {
            n: ask("top", n, HEADER_LINES) for n in _sheets_to_try(ask("visibility"), data.sheet)
        }
        name, header = _chosen(tops, needs)

        def jobs(positions: Sequence[int]) -> Iterator[Job]:
            lines, columns, uncalculated = ask("table", name, header.line, list(positions))
            if uncalculated:
                message = say("this row has a formula that was never calculated")
                hint = say(
                    "recalculate and save the workbook in a spreadsheet, or write values into it"
                )
                at = Rows(len(uncalculated), tuple(uncalculated[:PLACES_SHOWN]))
                raise unreadable(message, hint, at)
            for start in range(0, len(lines), _BATCH_ROWS):
                rows = slice(start, start + _BATCH_ROWS)
                yield partial(
                    Batch, np.array(lines[rows]), [_column(cells[rows]) for cells in columns]
                )

        yield Sheet(header, jobs, name)


def _sheets_to_try(visibility: dict[str, bool], wanted: str | None) -> list[str]:
    if not wanted:
        return [name for name, is_visible in visibility.items() if is_visible]
    if matching := [name for name in visibility if name_key(name) == name_key(wanted)]:
        return matching
    message = say("the workbook has no sheet {wanted}", wanted=quoted(wanted))
    raise Refusal(
        fault("invalid-field", ("data", "sheet"), message, say("write the name on its tab"))
    )


def _chosen(tops: dict[str, list[list[str]]], needs: Sequence[Need]) -> tuple[str, Header]:
    found = [
        (name, header)
        for name, rows in tops.items()
        if (header := best_header((Header(n, tuple(row)) for n, row in enumerate(rows, 1)), needs))
    ]
    if not found:
        raise empty_file()
    fitting = [name for name, header in found if not header.lacks(needs)]
    if len(fitting) > 1:
        message = say(
            "the sheets {names} all hold the journal's columns",
            names=listing([*map(Excerpt, fitting)]),
        )
        raise Refusal(
            fault("missing-field", ("data", "sheet"), message, say("name one in data.sheet"))
        )
    return min(found, key=lambda pair: len(pair[1].lacks(needs)))


def _column(cells: list[Any]) -> pa.Array:
    """Each cell keeps its own type, whatever its neighbours are."""
    numbers = pa.array([float(c) if type(c) in (int, float) else None for c in cells], pa.float64())
    times = pa.array(
        [_moment(c) if isinstance(c, date) else None for c in cells], pa.timestamp("us")
    )
    words = pa.array([c if type(c) is str else _word(c) for c in cells], pa.string())
    text = pc.if_else(numbers.is_valid(), as_text(numbers), words)
    text = pc.if_else(times.is_valid(), as_text(times), text)
    seconds = pc.round_temporal(times, unit="second")
    has_drifted = pc.less_equal(pc.abs(pc.microseconds_between(times, seconds)), _DRIFT)
    return typed_values(text, number=numbers, time=pc.if_else(has_drifted, seconds, times))


def _moment(day: date) -> datetime:
    return day if isinstance(day, datetime) else datetime.combine(day, time())


def _word(cell: object) -> str:
    if isinstance(cell, tuple):  # An error cell is one whatever its text is.
        is_known = re.match(SPREADSHEET_ERROR, cell[0]) or cell[0].lower() in NOT_AVAILABLE
        return cell[0] if is_known else "#ERROR!"
    return "" if type(cell) is float else str(cell)


@contextmanager
def _book(content: bytes) -> Iterator[Callable[..., Any]]:
    """Gives a function that calls a method of `book_process.Book`."""
    process: Any = subprocess.Popen(
        [sys.executable, "-P", "-m", book_process.__name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
    )

    def send(value: object) -> None:
        with suppress(OSError):  # It has died, which the next answer will show.
            pickle.dump(value, process.stdin)
            process.stdin.flush()

    def ask(*question: object) -> Any:
        send(question)
        try:
            return pickle.load(process.stdout)
        except EOFError, pickle.UnpicklingError:
            raise _failure(process.wait(), question[1:2]) from None

    try:
        send(content)
        yield ask
    finally:
        process.kill()
        with suppress(OSError), process:
            pass


def _failure(status: int, sheet: tuple[object, ...]) -> Refusal:
    if status == 1:
        message = say("the data file is cut off, damaged, locked with a password or too large")
        return unreadable(message, say("save it again, with no stray far cell"))
    message = say(
        "{part} is too large: it spans over 30 million cells, or takes over 2 GB to load",
        part=say("the sheet {name}", name=Excerpt(str(sheet[0]))) if sheet else say("the workbook"),
    )
    hint = say(
        "delete any stray far cell, name the sheet of cases in data.sheet, or export it as CSV"
    )
    return unreadable(message, hint)
