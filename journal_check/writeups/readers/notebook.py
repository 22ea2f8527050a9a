"""The Markdown cells of a Jupyter notebook. A line is that of the file."""

import json
import re
from collections.abc import Iterator

from journal_check.base.messages import say
from journal_check.base.problems import Invalid
from journal_check.writeups.readers import markdown
from journal_check.writeups.readers.document import Block, require_short
from journal_check.writeups.readers.fragment import Fragment

_STRING = re.compile(r'"((?:[^"\\]++|\\.)*+)"(\s*+:)?')
_ESCAPE = re.compile(r"\\u[0-9a-fA-F]{4}|\\.")


def blocks_of(whole: Fragment) -> list[Block]:
    try:
        cells = [
            whole.assembled(lines).rewritten(_ESCAPE, lambda found: json.loads(f'"{found[0]}"'))
            for lines in _markdown_cells(whole.text)
        ]
    except ValueError, LookupError, TypeError, RecursionError:
        raise Invalid(say("{file} is damaged, or not a notebook"), say("save it again")) from None
    require_short("\n".join(cell.text for cell in cells))
    return [block for cell in cells for block in markdown.blocks_of(cell)]


def _markdown_cells(text: str) -> Iterator[list[tuple[int, str]]]:
    """Each cell's lines as they are typed in the file, with their places."""

    # JSON keeps no places, so each string that is not a key is parsed as its own place.
    def as_place(found: re.Match[str]) -> str:
        return found[0] if found[2] else f'"{found.start(1)} {found.end(1)}"'

    def typed(place: str) -> tuple[int, str]:
        start, end = map(int, str.split(place))
        return start, text[start:end]

    for cell in json.loads(_STRING.sub(as_place, text))["cells"] if json.loads(text) else ():
        if typed(cell["cell_type"])[1] == "markdown":
            lines = cell["source"]
            yield [typed(line) for line in (lines if isinstance(lines, list) else [lines])]
