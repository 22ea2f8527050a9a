"""A figure in a table, before it is given its place in the source."""

from typing import NamedTuple

from journal_check.writeups.grammar.readings import NamedFigure
from journal_check.writeups.grammar.tokens import Token

Square = tuple[int, int]  # A row and a column.


class Setting(NamedTuple):
    """What a table says about one of its figures."""

    labels: tuple[str, ...] = ()  # The headings of its row, then of its column.
    entry: str | None = None  # What tells its row, or its column, from the others: a model, say.
    is_of_a_class: bool = False  # As in a classification report, where `entry` is the class.
    is_unsure: bool = False  # A count that may be of something else.


class CellFigure(NamedTuple):
    square: Square
    figure: NamedFigure
    setting: Setting
    name: str  # Of its metric, as the table has it.
    ends: tuple[tuple[Square, Token], ...] = ()  # Of an interval that stands in other cells.
    level: str | None = None
