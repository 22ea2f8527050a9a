"""Opens a write-up, and the files that it includes, with the reader for its extension."""

import os
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from journal_check.base.messages import say
from journal_check.base.paths import real
from journal_check.base.problems import Invalid
from journal_check.journal.includes import MAX_INCLUDES, includes_in
from journal_check.writeups.readers.document import Block, too_deep
from journal_check.writeups.readers.fragment import Fragment, Snippet, line_starts
from journal_check.writeups.readers.passages import Passage, passages_of

MAX_FILE_BYTES = 100 * 10**6

_READERS = {
    **dict.fromkeys((".md", ".markdown", ".qmd", ".rmd"), "markdown"),
    ".tex": "latex",
    ".ipynb": "notebook",
}
_NOT_READ = (".pdf", ".doc", ".odt", ".rtf", ".html", ".htm", ".pptx", ".xlsx")


class Manuscript(NamedTuple):
    """One file of a write-up."""

    path: Path
    content: bytes
    text: str
    start: int  # Of its text, in the texts of all the files.
    lines: Sequence[int]  # Where each starts in its text.
    is_editable: bool = True


@dataclass
class Document:
    manuscripts: list[Manuscript] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    left_out: list[tuple[int, int]] = field(default_factory=list)  # Includes that were not read.

    def manuscript_at(self, place: int) -> Manuscript:
        return self.manuscripts[bisect_right(self.manuscripts, place, key=lambda m: m.start) - 1]

    def line_at(self, place: int) -> int:
        manuscript = self.manuscript_at(place)
        return bisect_right(manuscript.lines, place - manuscript.start)

    def typed(self, start: int, end: int) -> str:
        manuscript = self.manuscript_at(start)
        return manuscript.text[start - manuscript.start : end - manuscript.start]


def read_document(path: Path, journal: Path) -> Document:
    """Raises `Invalid`, with a message that is yet to be given the `file`."""
    extension, document = path.suffix.lower(), Document()
    if extension in _NOT_READ:
        hint = say("name its source, in Markdown, LaTeX, plain text, a notebook or .docx")
        raise Invalid(say("{file} is in a format that is not read"), hint)
    # By name, so that a format's library is imported only for a file of that format.
    name = "word" if extension == ".docx" else _READERS.get(extension, "plain")
    reader = import_module(f"journal_check.writeups.readers.{name}")
    try:
        if name == "word":
            content = _content(path)
            text, lines, blocks = reader.read(content)
            document.manuscripts.append(
                Manuscript(
                    path=path, content=content, text=text, start=0, lines=lines, is_editable=False
                )
            )
        else:
            pieces = list(_with_includes(document, path, journal, name in ("markdown", "latex")))
            blocks = reader.blocks_of(Fragment("").assembled(pieces))
    except RecursionError:
        raise too_deep() from None
    return _with_passages(document, blocks)


def document_of(text: str, path: Path, blocks: Sequence[Block]) -> Document:
    """For a text that is no file of its own, such as a journal's title."""
    manuscript = Manuscript(
        path=path, content=b"", text=text, start=0, lines=[0], is_editable=False
    )
    return _with_passages(Document([manuscript]), blocks)


def _with_passages(document: Document, blocks: Sequence[Block]) -> Document:
    document.passages = list(passages_of(blocks))
    return document


def _with_includes(
    document: Document, path: Path, journal: Path, may_include: bool, around: Sequence[Path] = ()
) -> Iterator[Snippet]:
    """The file's text, with each included file's in its place."""
    content = _content(path)
    text, last = _decoded(content), document.manuscripts[-1:]
    start = last[0].start + len(last[0].text) + 1 if last else 0
    if len(document.manuscripts) > MAX_INCLUDES or start > MAX_FILE_BYTES:
        raise Invalid(say("{file} includes over 1,000 files, or over 100 MB"), say("split it"))
    document.manuscripts.append(
        Manuscript(path=path, content=content, text=text, start=start, lines=line_starts(text))
    )
    around, end = (*around, real(path)), 0
    main = document.manuscripts[0].path
    for include in includes_in(text, path, main, journal) if may_include else ():
        yield start + end, text[end : include.start]
        if include.path and real(include.path) not in around:
            yield from _with_includes(document, include.path, journal, True, around)
        else:
            document.left_out.append((start + include.start, start + include.end))
        end = include.end
    yield start + end, text[end:]


def _content(path: Path) -> bytes:
    if not os.path.isfile(path):
        raise Invalid(say("{file} is not there"), say("give the path relative to the journal"))
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise Invalid(say("{file} is over 100 MB"), say("split it"))
        return path.read_bytes()
    except OSError as error:
        message = say("{file} cannot be read: {cause}", cause=error.strerror)
        raise Invalid(message, say("check the file and its permissions")) from None


def _decoded(content: bytes) -> str:
    refusal = Invalid(say("{file} is not UTF-8 text"), say("save it as UTF-8"))
    if b"\0" in content[:4096]:  # UTF-16 of plain letters would decode.
        raise refusal
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise refusal from None
