"""Plain text."""

from journal_check.writeups.document import Document, Passage, decoded, require_short


def read(content: bytes) -> Document:
    text = decoded(content)
    require_short(len(text))
    return Document(text, list(Passage(text).paragraphs()))
