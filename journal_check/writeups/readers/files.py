"""Opens a write-up with the reader for its extension."""

import os
from importlib import import_module
from pathlib import Path

from journal_check.base.messages import say
from journal_check.base.problems import Invalid
from journal_check.writeups.readers.document import Document

MAX_FILE_BYTES = 100 * 10**6

_READERS = {
    **dict.fromkeys((".md", ".markdown", ".qmd", ".rmd"), "markdown"),
    ".tex": "latex",
    ".ipynb": "notebook",
    ".docx": "word",
}
_NOT_READ = (".pdf", ".doc", ".odt", ".rtf", ".html", ".htm", ".pptx", ".xlsx")


def read_writeup(path: Path) -> tuple[Document, bytes]:
    """Raises `Invalid`, with a message that is yet to be given the `file`."""
    extension = path.suffix.lower()
    if extension in _NOT_READ:
        hint = say("name its source, in Markdown, LaTeX, plain text, a notebook or .docx")
        raise Invalid(say("{file} is in a format that is not read"), hint)
    if not os.path.isfile(path):
        raise Invalid(say("{file} is not there"), say("give the path relative to the journal"))
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise Invalid(say("{file} is over 100 MB"), say("split it"))
        content = path.read_bytes()
    except OSError as error:
        message = say("{file} cannot be read: {cause}", cause=error.strerror)
        raise Invalid(message, say("check the file and its permissions")) from None
    if extension != ".docx" and b"\0" in content[:4096]:
        raise Invalid(say("{file} is not UTF-8 text"), say("save it as UTF-8"))
    # By name, so that a format's library is imported only for a file of that format.
    reader = import_module(f"journal_check.writeups.readers.{_READERS.get(extension, 'plain')}")
    return reader.read(content), content
