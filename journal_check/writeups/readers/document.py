"""What every reader gives: paragraphs, headings and tables, in the order of the text."""

from collections.abc import Iterable
from typing import NamedTuple

from journal_check.base.messages import say
from journal_check.base.problems import Invalid
from journal_check.writeups.readers.fragment import NOTHING, Fragment

MAX_CHARACTERS = 5_000_000
MAX_LINES = 100_000
MAX_CELLS = 100_000  # In one table.


class Paragraph(NamedTuple):
    text: Fragment
    depth: int = 0  # In how many lists it lies.
    is_caption: bool = False
    is_printed: bool = False  # As a program's output is.


class Heading(NamedTuple):
    level: int
    text: Fragment


class Tabular(NamedTuple):
    rows: list[list[Fragment]]  # A heading that spans several cells stands in each.
    is_printed: bool = False


Block = Paragraph | Heading | Tabular


class WideCell(NamedTuple):
    text: Fragment
    columns: int = 1
    rows: int = 1


def laid_out(rows: Iterable[list[WideCell]], has_blanks_below: bool = False) -> Tabular:
    """With each cell in its column. LaTeX has a blank under a tall cell, and HTML has nothing."""
    table: list[list[Fragment]] = []
    hanging: dict[int, tuple[Fragment, int]] = {}  # For a column: a cell above, and its last row.
    size = 0
    for number, cells in enumerate(rows):
        above = {column: text for column, (text, last) in hanging.items() if last >= number}
        row: list[Fragment] = []
        for cell in cells:
            while len(row) in above and not has_blanks_below:
                row.append(above[len(row)])
            _require_few_cells(size + len(row) + cell.columns)
            repeated = _repeated(cell.text)
            for column in range(len(row), len(row) + max(cell.columns, 1)):
                if cell.rows > 1:
                    hanging[column] = repeated, number + cell.rows - 1
            if cell.text.text.strip():
                row += [cell.text, *[repeated] * (cell.columns - 1)]
            else:
                row += [above.get(len(row) + step, NOTHING) for step in range(max(cell.columns, 1))]
        while len(row) in above:
            row.append(above[len(row)])
        size += len(row) + len(hanging)
        table.append(row)
    return Tabular(table)


def _repeated(cell: Fragment) -> Fragment:
    """A heading heads every cell that it spans, but a figure is stated only once."""
    return cell if any(map(str.isalpha, cell.text)) else NOTHING


def _require_few_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise Invalid(say("{file} has a table of over 100,000 cells"), say("keep data out of it"))


def require_short(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise Invalid(say("{file} has over 5 million characters"), say("split it"))
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise Invalid(say("{file} has over 100,000 lines"), say("split it"))


def too_deep() -> Invalid:
    return Invalid(
        say("{file} is nested too deeply to be read"), say("flatten its lists or braces")
    )
