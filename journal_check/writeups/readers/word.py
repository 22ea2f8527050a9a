"""A Word document. A line is the number of a paragraph, counting those in tables."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any

import docx
from docx.oxml.ns import qn

from journal_check.base.messages import say
from journal_check.base.problems import Invalid
from journal_check.writeups.readers.document import (
    Block,
    Document,
    Fragment,
    Heading,
    Tabular,
    require_short,
)

MAX_UNPACKED = 500 * 2**20
MAX_TAGS = 2_000_000  # Each takes a few hundred bytes once it is parsed.

_PARAGRAPH, _TABLE, _ROW, _CELL, _RUN = map(qn, ("w:p", "w:tbl", "w:tr", "w:tc", "w:r"))
_SIGNS = {qn("w:tab"): "\t", qn("w:br"): " ", qn("w:cr"): " ", qn("w:noBreakHyphen"): "-"}
_TEXT, _VALUE = qn("w:t"), qn("w:val")
# Deleted text, and the second copy of a text box.
_UNREAD = ("{*}del", "{*}moveFrom", "{*}Fallback")


def read(content: bytes) -> Document:
    try:
        _require_small(zipfile.ZipFile(io.BytesIO(content)))
        document = docx.Document(io.BytesIO(content))
        names = {style.style_id: style.name or "" for style in document.styles}
        (body,) = document.element.iterchildren("{*}body")
    except Invalid:
        raise
    except Exception:  # zipfile, zlib, lxml and python-docx each have their own.
        message = say("{file} is damaged, locked with a password or not a Word document")
        raise Invalid(message, say("save it again as .docx, with no password")) from None
    for unread in list(body.iter(*_UNREAD)):
        unread.clear()
    paragraphs = list(body.iter(_PARAGRAPH))
    texts = [" ".join(_text(own).splitlines()) for own in paragraphs]
    require_short(sum(map(len, texts)))
    whole = Fragment("\n".join(texts))
    passages = dict(zip(paragraphs, whole.split("\n"), strict=False))
    return Document(whole.text, list(_blocks(body, passages, names)), is_editable=False)


def _require_small(archive: zipfile.ZipFile) -> None:
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
        raise Invalid(say("{file} is over 500 MB when unpacked"), say("split it"))
    parts = (archive.read(name) for name in archive.namelist() if name.endswith(".xml"))
    if sum(part.count(b"<") for part in parts) > MAX_TAGS:
        raise Invalid(say("{file} has over 2 million tags of markup"), say("split it"))


def _style(paragraph: Any) -> str:
    style = paragraph.find("{*}pPr/{*}pStyle")
    return "" if style is None else str(style.get(_VALUE, ""))


def _text(paragraph: Any) -> str:
    parts = []
    for run in paragraph.iter(_RUN):
        if next(run.iterancestors(_PARAGRAPH)) is paragraph:
            text = "".join(
                own.text or "" if own.tag == _TEXT else _SIGNS.get(own.tag, "") for own in run
            )
            position = run.find("{*}rPr/{*}vertAlign")
            is_raised = position is not None and position.get(_VALUE) == "superscript"
            parts.append(f"[{text}]" if is_raised and text[:1].isdigit() else text)
    return "".join(parts)


def _blocks(body: Any, passages: dict[Any, Fragment], styles: dict[str, str]) -> Iterator[Block]:
    for own in body.iter(_PARAGRAPH, _TABLE):
        if next(own.iterancestors(_TABLE), None) is not None:
            continue
        if own.tag == _TABLE:
            yield Tabular([list(_cells(row, passages)) for row in own.iterchildren(_ROW)])
        elif level := re.fullmatch(r"(?i)heading (\d)", styles.get(_style(own), "")):
            yield Heading(int(level[1]), passages[own])
        else:
            yield passages[own]


def _cells(row: Any, passages: dict[Any, Fragment]) -> Iterator[Fragment]:
    for cell in row.iter(_CELL):
        own = [passages[paragraph] for paragraph in cell.iter(_PARAGRAPH)] or [Fragment("")]
        whole = own[0].parent or own[0]
        yield whole.part(own[0].origin(0), own[-1].origin(len(own[-1].text)))
        span = cell.find("{*}tcPr/{*}gridSpan")
        width = "1" if span is None else span.get(_VALUE, "1")
        yield from [Fragment("")] * (int(width) - 1 if width.isdecimal() and len(width) < 3 else 0)
