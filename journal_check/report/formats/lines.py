"""Lines of styled text that fit 80 columns, whatever the terminal."""

import re
from collections.abc import Iterable, Iterator, Sequence

lazy from rich.cells import cell_len, chop_cells

from journal_check.base.messages import Text, worded
from journal_check.base.text import one_line

WIDTH = 80

Styled = tuple[str, str]  # Text, and its style in rich's words.
Line = list[Styled]

_MOST_CHARACTERS = 4000


def defused(text: str) -> str:
    """A CI runner acts on `##[` anywhere in a line, and on `::` at its start."""
    return re.sub(r"(?m)^([^\S\n]*)::", r"\1:\\:", text.replace("##[", "##\\["))


def plain(lines: Iterable[Line]) -> str:
    return "".join(defused("".join(text for text, _ in line)).rstrip() + "\n" for line in lines)


def width_of(text: str) -> int:
    if text.isascii():
        return len(text)

    return cell_len(text)


def wrapped(
    text: Text,
    first: Styled = ("", ""),
    style: str = "",
    indent: int | None = None,
    width: int = WIDTH,
) -> Iterator[Line]:
    """The text after `first`, and its later lines under its own start or at `indent`."""
    margin, line = first, ""
    later = " " * (width_of(first[0]) if indent is None else indent)
    room = width - max(width_of(first[0]), len(later))
    for word in _words(one_line(str(text), _MOST_CHARACTERS), room):
        if line and width_of(f"{margin[0]}{line} {word}") > width:
            yield [margin, (line, style)]
            margin, line = (later, ""), ""
        line = f"{line} {word}" if line else word
    yield [margin, (line, style)]


def _words(text: str, room: int) -> Iterator[str]:
    for word in map(defused, text.split(" ")):
        if width_of(word) <= room:
            yield word
        else:
            yield from map(defused, chop_cells(word, room - 1))


def fits(cells: Sequence[Sequence[tuple[object, str]]]) -> bool:
    """Whether `columns` can give each row one line."""
    return sum(2 + width for width in _widths(cells)) <= WIDTH


def _widths(cells: Sequence[Sequence[tuple[object, str]]]) -> list[int]:
    return [max(width_of(worded(c)) for c, _ in column) for column in zip(*cells, strict=True)]


def columns(cells: Sequence[Sequence[tuple[object, str]]], aligns: str) -> Iterator[Line]:
    """`aligns` has < or > for each column. A cell that does not fit goes on to the next line."""
    rows = [[(worded(cell), style) for cell, style in row] for row in cells]
    widths = _widths(rows)
    for row in rows:
        line: Line = []
        used = 0
        for (text, style), width, align in zip(row, widths, aligns, strict=True):
            if text and used + 2 + (width if align == ">" else width_of(text)) > WIDTH:
                yield line
                line, used = [(" " * 4, "")], 4
            padding = " " * (width - width_of(text))
            line.append(("  " + (text + padding if align == "<" else padding + text), style))
            used += 2 + width
        yield line
