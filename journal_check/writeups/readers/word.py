"""A Word document. A line is the number of a paragraph, counting those in tables, then notes."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from itertools import accumulate
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from journal_check.base.messages import say
from journal_check.base.problems import Invalid
from journal_check.writeups.readers.document import (
    Block,
    Heading,
    Paragraph,
    WideCell,
    laid_out,
    require_short,
)
from journal_check.writeups.readers.fragment import NOTHING, Fragment
from journal_check.writeups.readers.plain import printed_blocks
from journal_check.writeups.readers.word_text import UNSEEN, WordText, attribute, name_of

MAX_UNPACKED = 100 * 2**20  # Of its text and markup.
MAX_TAGS = 2_000_000

_PARTS = ("document", "styles", "footnotes", "endnotes", "_rels/document")
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, ElementTree.ParseError, EOFError, OSError),
    *(LookupError, ValueError, NotImplementedError, RuntimeError),
)
_PRINTED_STYLES = ("source code", "html preformatted", "plain text")


def read(content: bytes) -> tuple[str, list[int], list[Block]]:
    """Its text, where each paragraph starts in it, and its blocks."""
    parts = _parts(content)
    notes = {
        (name_of(note), attribute(note, "id")): note
        for kind in ("footnotes", "endnotes")
        for note in parts.get(kind, ())
        if not attribute(note, "type")  # Else it is only the line above the notes.
    }
    links = {link.get("Id", ""): link.get("Target", "") for link in parts.get("_rels/document", ())}
    bodies, reader = [parts["body"], *notes.values()], WordText(links, notes)
    paragraphs = [paragraph for body in bodies for paragraph in _inside(body, "p", deep=True)]
    require_short("\n" * len(paragraphs))
    texts = [reader.of(paragraph) for paragraph in paragraphs]
    whole = Fragment("\n".join(texts))
    require_short(whole.text)
    starts = list(accumulate((len(text) + 1 for text in texts), initial=0))
    spans = {
        paragraph: (start, start + len(text))
        for paragraph, start, text in zip(paragraphs, starts, texts, strict=False)
    }
    styles = {
        attribute(style, "styleId"): (attribute(style.find("{*}name")) or "").lower()
        for style in parts.get("styles", ())
    }
    layout = _BodyReader(whole, spans, styles)
    return whole.text, starts, [block for body in bodies for block in layout.blocks(body)]


def _parts(content: bytes) -> dict[str, Element]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        names = {
            found[1]: member
            for member in archive.infolist()
            if (found := re.fullmatch(r"word/(\D+?)\d*\.xml(?:\.rels)?", member.filename))
            and found[1] in _PARTS
        }
        if sum(member.file_size for member in names.values()) > MAX_UNPACKED:
            raise Invalid(say("{file} is over 100 MB when unpacked"), say("split it"))
        sources = {name: archive.read(member) for name, member in names.items()}
        if sum(source.count(b"<") for source in sources.values()) > MAX_TAGS:
            raise Invalid(say("{file} has over 2 million tags of markup"), say("split it"))
        parts = {name: ElementTree.fromstring(source) for name, source in sources.items()}
        (parts["body"],) = parts["document"].findall("{*}body")
    except Invalid:
        raise
    except _DAMAGE:
        message = say("{file} is damaged, locked with a password or not a Word document")
        raise Invalid(message, say("save it again as .docx, with no password")) from None
    return parts


def _inside(parent: Element, *names: str, deep: bool = False) -> Iterator[Element]:
    """The elements of these names, through any wrapper; if `deep`, inside one another too."""
    for child in parent:
        name = name_of(child)
        if name in UNSEEN or (name == "tr" and child.find("{*}trPr/{*}del") is not None):
            continue
        if name in names:
            yield child
        if len(child) and (deep or name not in names):
            yield from _inside(child, *names, deep=deep)


def _number(element: Element, path: str, default: int) -> int:
    value = attribute(element.find(path)) or ""
    return int(value) if re.fullmatch(r"\d{1,9}", value) else default


class _BodyReader:
    def __init__(
        self,
        whole: Fragment,
        spans: Mapping[Element, tuple[int, int]],
        styles: Mapping[str | None, str],
    ) -> None:
        self.whole, self.spans, self.styles = whole, spans, styles

    def blocks(self, parent: Element) -> Iterator[Block]:
        for element in _inside(parent, "p", "tbl"):
            if name_of(element) == "tbl":
                yield from self._table(element)
            else:
                yield from self._paragraph(element)
                yield from self.blocks(element)  # Text boxes.

    def _paragraph(self, paragraph: Element) -> Iterator[Block]:
        text = self.whole.part(*self.spans[paragraph])
        style = self.styles.get(attribute(paragraph.find("{*}pPr/{*}pStyle")) or "", "")
        if not text.text.strip():
            return
        if level := re.fullmatch(r"heading (\d)", style):
            yield Heading(int(level[1]), text)
        elif style in _PRINTED_STYLES:
            marks = {attribute(mark) for mark in paragraph.iterfind(".//{*}rStyle")}
            if marks <= {"NormalTok", "VerbatimChar"}:  # Else Pandoc has highlighted it as code.
                yield from printed_blocks(text)
        elif paragraph.find("{*}pPr/{*}numPr") is not None or style.startswith("list"):
            yield Paragraph(text, 1 + _number(paragraph, "{*}pPr/{*}numPr/{*}ilvl", 0))
        else:
            yield Paragraph(text, is_caption=style.endswith("caption"))

    def _table(self, table: Element) -> Iterator[Block]:
        rows: list[list[WideCell]] = []
        inner: list[Element] = []
        merged_from: dict[int, Fragment] = {}  # For each column, the cell that is merged down it.
        for row in _inside(table, "tr"):
            column = _number(row, "{*}trPr/{*}gridBefore", 0)
            rows.append([WideCell(NOTHING, column)] if column else [])
            for cell in _inside(row, "tc"):
                text, width = self._cell(cell, inner), _number(cell, "{*}tcPr/{*}gridSpan", 1)
                if attribute(cell.find("{*}tcPr/{*}vMerge")) in ("", "continue"):
                    above = merged_from.get(column, NOTHING)
                    text = above if any(map(str.isalpha, above.text)) else NOTHING
                merged_from[column] = text
                rows[-1].append(WideCell(text, width))
                column += width
        yield laid_out(rows)
        for nested in inner:
            yield from self._table(nested)

    def _cell(self, cell: Element, inner: list[Element]) -> Fragment:
        pieces = []
        for element in _inside(cell, "p", "tbl"):
            if name_of(element) == "tbl":
                inner.append(element)
            else:
                start, end = self.spans[element]
                pieces.append((start, self.whole.text[start : end + 1]))
        return self.whole.assembled(pieces)
