"""Reads an .xlsx workbook. A row's line is its number in the sheet."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, time
from functools import partial
from itertools import islice
from typing import IO

import numpy as np
import pyarrow as pa
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError

from journal_check.cases.sheet import (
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
from journal_check.journal.shape import Data
from journal_check.problems import Refusal, fault
from journal_check.wording import listing, name_key, quoted

_BATCH_ROWS = 2**15


def open_workbook(file: IO[bytes], data: Data, needs: Sequence[Need]) -> Sheet:
    with _refusing_damage(), CalamineWorkbook.from_filelike(file) as book:
        names = _sheets_to_try(book.sheet_names, data.sheet)
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in names]
    found = [(sheet, header) for sheet in sheets if (header := best_header(_top(sheet), needs))]
    if not found:
        raise empty_file()
    fitting = [sheet.name for sheet, header in found if not header.lacks(needs)]
    if len(fitting) > 1:
        message = f"the sheets {listing([*map(quoted, fitting)])} all hold the journal's columns"
        raise Refusal(fault("missing-field", ("data", "sheet"), message, "name one in data.sheet"))
    sheet, header = min(found, key=lambda pair: len(pair[1].lacks(needs)))

    def jobs(positions: Sequence[int]) -> Iterator[Job]:
        below = islice(_numbered_rows(sheet), header.line, None)
        cases = ((number, row) for number, row in below if any(map(_is_filled, row)))
        while batch := list(islice(cases, _BATCH_ROWS)):
            columns = [_column([row[position] for _, row in batch]) for position in positions]
            yield partial(Batch, np.array([number for number, _ in batch]), columns)

    return Sheet(header, jobs)


def _sheets_to_try(names: list[str], wanted: str | None) -> list[str]:
    if not wanted:
        return names
    if matching := [name for name in names if name_key(name) == name_key(wanted)]:
        return matching
    message = f"the workbook has no sheet {quoted(wanted)}"
    raise Refusal(fault("invalid-field", ("data", "sheet"), message, "write the name on its tab"))


def _numbered_rows(sheet: CalamineSheet) -> Iterator[tuple[int, Sequence[object]]]:
    return enumerate(sheet.iter_rows(preserve_errors=True) if sheet.start else (), 1)


def _top(sheet: CalamineSheet) -> Iterator[Header]:
    rows = islice(_numbered_rows(sheet), HEADER_LINES)
    return (Header(number, tuple(map(_text, row))) for number, row in rows)


def _is_filled(cell: object) -> bool:
    return not isinstance(cell, str) or bool(cell.strip())


def _column(cells: list[object]) -> pa.Array:
    kinds = set(map(type, cells))
    if kinds <= {date, datetime}:
        # Dates stay dates, so that `time_format` is not applied to them.
        times = [c if isinstance(c, datetime) else _midnight(c) for c in cells]
        return pa.array(times, pa.timestamp("us"))
    return pa.array(cells if kinds == {str} else [*map(_text, cells)], pa.string())


def _midnight(day: object) -> datetime | None:
    return datetime.combine(day, time()) if isinstance(day, date) else None


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return cell.value if isinstance(cell, CellError) else str(cell)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except CalamineError:
        message = "the data file is cut off, damaged, locked with a password or too large"
        raise unreadable(message, "save it again as .xlsx, with no stray far cell") from None
