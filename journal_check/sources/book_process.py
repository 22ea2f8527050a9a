"""Loads a workbook in a process of its own, and answers the questions that are piped to it.

A sheet of a few bytes can make calamine ask for gigabytes, and calamine aborts if it is refused.
"""

import io
import pickle
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, SheetVisibleEnum

from journal_check.sources.formulas import uncalculated_cells
from journal_check.sources.merges import merged_ranges

MAX_MEMORY = 2 * 2**30
MAX_CELLS = 30_000_000
TOO_LARGE = 9  # An exit status.


class Book:
    def __init__(self, content: bytes) -> None:
        self.file = io.BytesIO(content)
        self.is_open_document = False
        if zipfile.is_zipfile(self.file):
            parts = zipfile.ZipFile(self.file).infolist()
            if sum(part.file_size for part in parts) > MAX_MEMORY:
                raise MemoryError
            self.is_open_document = any(part.filename == "content.xml" for part in parts)
        self.book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        self.sheets: dict[str, CalamineSheet] = {}

    def visibility(self) -> dict[str, bool]:
        sheets = self.book.sheets_metadata
        return {sheet.name: sheet.visible == SheetVisibleEnum.Visible for sheet in sheets}

    def top(self, name: str, rows: int) -> list[list[str]]:
        sheet = self.book.get_sheet_by_name(name, load_merged_cells=not self.is_open_document)
        self.sheets[name] = sheet
        if sheet.end and (sheet.end[0] + 1) * sheet.width > MAX_CELLS:
            raise MemoryError
        first = islice(sheet.iter_rows() if sheet.start else (), rows)
        return [[_heading(cell) for cell in row] for row in first]

    def table(self, name: str, header_line: int, positions: list[int]) -> tuple[Any, ...]:
        """The lines of the filled rows, the columns, and the lines of uncalculated formulas.

        An error cell is a tuple of its text.
        """
        sheet = self.sheets[name]
        left = sheet.start[1] if sheet.start else 0
        merges = merged_ranges(self.file, name) if self.is_open_document else None
        merges_by_line: dict[int, list[tuple[int, int, int]]] = {}
        for (top, first), (bottom, last) in merges or sheet.merged_cell_ranges or ():
            if top >= header_line and first >= left:
                merges_by_line.setdefault(top + 1, []).append((bottom + 1, first, last))
        # Each used column's merged value, and the last line that it covers.
        covering: dict[int, tuple[Any, int]] = {}
        lines: list[int] = []
        columns: list[list[Any]] = [[] for _ in positions]
        every_row: Iterator[list[Any]] = sheet.iter_rows(preserve_errors=True)
        for line, row in enumerate(every_row, 1):
            for last_line, first, last in merges_by_line.get(line, ()):
                for position in positions:
                    if first <= left + position <= last:
                        covering[position] = row[first - left], last_line
            if line > header_line and any(map(_is_filled, row)):
                lines.append(line)
                for position, column in zip(positions, columns, strict=True):
                    merged, last_line = covering.get(position, (None, 0))
                    cell = merged if line <= last_line else row[position]
                    column.append((cell.value,) if isinstance(cell, CellError) else cell)
        used = {left + position for position in positions}
        formulas = uncalculated_cells(self.file, name)
        stale = {line for line, column in formulas if line > header_line and column in used}
        return lines, columns, sorted(stale)


def _heading(cell: object) -> str:
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _is_filled(cell: object) -> bool:
    return not isinstance(cell, str) or bool(cell.strip())


def serve() -> None:
    with suppress(ImportError, ValueError, OSError):  # Not every system can set it.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    try:
        book = Book(pickle.load(sys.stdin.buffer))
        while True:
            method, *arguments = pickle.load(sys.stdin.buffer)
            pickle.dump(getattr(book, method)(*arguments), sys.stdout.buffer)
            sys.stdout.buffer.flush()
    except MemoryError:
        sys.exit(TOO_LARGE)


if __name__ == "__main__":
    serve()
