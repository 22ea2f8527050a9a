"""Plain text."""

from journal_check.writeups.readers.document import Document, Fragment, decoded, require_short


def read(content: bytes) -> Document:
    text = decoded(content)
    require_short(len(text))
    return Document(text, list(Fragment(text).paragraphs()))
