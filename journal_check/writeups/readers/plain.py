"""Plain text, and a program's output inside any other format."""

import re
from collections.abc import Iterator

from journal_check.writeups.readers.document import Block, Paragraph, require_short
from journal_check.writeups.readers.fragment import Fragment
from journal_check.writeups.readers.text_tables import text_tables

# What knitr and reprex put before each line of output.
_OUTPUT_MARGIN = re.compile(r"(?m)^[ \t]*#{1,2}>?(?=\s)")


def blocks_of(whole: Fragment) -> list[Block]:
    require_short(whole.text)
    return list(_blocks(whole, is_printed=False))


def printed_blocks(output: Fragment) -> list[Block]:
    bare = output.rewritten(_OUTPUT_MARGIN, lambda margin: " " * len(margin[0]))
    return list(_blocks(bare, is_printed=True))


def _blocks(text: Fragment, is_printed: bool) -> Iterator[Block]:
    def paragraphs(start: int, end: int) -> Iterator[Block]:
        for paragraph in text.part(start, end).paragraphs():
            yield Paragraph(paragraph, is_printed=is_printed)

    end = 0
    for island in text_tables(text):
        yield from paragraphs(end, island.start)
        yield island.table._replace(is_printed=is_printed)
        end = island.end
    yield from paragraphs(end, len(text.text))
