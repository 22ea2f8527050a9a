"""An HTML table, as Markdown may hold one."""

import re
from collections.abc import Callable, Iterator

from journal_check.writeups.readers.document import Block, Paragraph, WideCell, laid_out
from journal_check.writeups.readers.fragment import Fragment

_TAG = re.compile(r"(?i)<(?P<closing>/?)(?P<name>table|tr|td|th|caption)\b(?P<rest>[^<>]{0,2000})>")


def html_table(
    whole: Fragment, start: int, plain: Callable[[Fragment], Fragment]
) -> tuple[list[Block], int]:
    """The table that opens at `start`, with its caption and any tables inside it; and its end."""
    blocks: list[Block] = []
    inner: list[Block] = []
    rows: list[list[WideCell]] = []
    opened: re.Match[str] | None = None  # A cell or a caption, whose closing tag may be left out.
    end = whole.text.find(">", start) + 1
    while tag := _TAG.search(whole.text, end):
        name, end = tag["name"].lower(), tag.end()
        if opened:
            text = plain(whole.part(opened.end(), tag.start()))
            if opened["name"].lower() == "caption":
                blocks.append(Paragraph(text, is_caption=True))
            else:
                rows = rows or [[]]
                rows[-1].append(WideCell(text, *_spans(opened["rest"])))
        opened = tag if name in ("td", "th", "caption") and not tag["closing"] else None
        if name == "table" and tag["closing"]:
            break
        if name == "table":
            nested, end = html_table(whole, tag.start(), plain)
            inner += nested
        elif name == "tr" and not tag["closing"]:
            rows.append([])
    return [*blocks, laid_out(rows), *inner], end


def _spans(attributes: str) -> Iterator[int]:
    for name in ("colspan", "rowspan"):
        found = re.search(rf"""(?i)\b{name}\s*=\s*["']?(\d{{1,9}})""", attributes)
        yield int(found[1]) if found else 1
