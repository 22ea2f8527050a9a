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

MAX_MEMORY = 2 * 2**30
MAX_CELLS = 30_000_000
TOO_LARGE = 9  # An exit status.


class Book:
    def __init__(self, content: bytes) -> None:
        self.file = io.BytesIO(content)
        self.merges = True
        if zipfile.is_zipfile(self.file):
            parts = zipfile.ZipFile(self.file).infolist()
            if sum(part.file_size for part in parts) > MAX_MEMORY:
                raise MemoryError
            # calamine does not read the merged cells of an OpenDocument file.
            self.merges = all(part.filename != "content.xml" for part in parts)
        self.book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        self.sheets: dict[str, CalamineSheet] = {}

    def visibility(self) -> dict[str, bool]:
        sheets = self.book.sheets_metadata
        return {own.name: own.visible == SheetVisibleEnum.Visible for own in sheets}

    def top(self, name: str, rows: int) -> list[list[str]]:
        sheet = self.sheets[name] = self.book.get_sheet_by_name(name, load_merged_cells=self.merges)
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
        lines: list[int] = []
        kept: list[list[Any]] = []
        every_row: Iterator[list[Any]] = sheet.iter_rows(preserve_errors=True)
        for line, row in enumerate(every_row, 1):
            if line > header_line and any(map(_is_filled, row)):
                lines.append(line)
                kept.append([row[position] for position in positions])
        columns = [
            [(row[n].value,) if isinstance(row[n], CellError) else row[n] for row in kept]
            for n in range(len(positions))
        ]
        by_place = {left + position: own for position, own in zip(positions, columns, strict=True)}
        rows = {line: row for row, line in enumerate(lines)}
        for (top, column), (bottom, _) in sheet.merged_cell_ranges if self.merges else ():
            if column in by_place and top + 1 in rows:
                for line in range(top + 2, min(bottom + 1, lines[-1]) + 1):
                    by_place[column][rows.get(line, rows[top + 1])] = by_place[column][
                        rows[top + 1]
                    ]
        stale = uncalculated_cells(self.file, name)
        return lines, columns, sorted({n for n, c in stale if n > header_line and c in by_place})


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
