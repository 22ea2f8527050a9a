"""From `quoted_in`, and from the title, to quotes."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from journal_check.base.messages import say
from journal_check.base.paths import shown
from journal_check.base.problems import Fault, Invalid
from journal_check.base.text import KeyPath, quoted, visible

if TYPE_CHECKING:
    from journal_check.journal.files import NamedFile
    from journal_check.journal.model import Journal
    from journal_check.writeups.grammar.quotes import Quote

# A title with none of these quotes nothing, and the grammar need not be loaded for it.
_MAY_QUOTE = re.compile(
    r"(?i)%|\d[.,/]\d|=|\b(?:tp|fn|fp|tn|false|true|percent|half|right|correct|wrong|finds|catches|detects)\b"
    r"|процент|ложн|верн|истинн|\bиз\b|\w (?:in|of) (?:\d|ten\b)"
)


class Writeup(NamedTuple):
    entry: NamedFile | None  # None for the title.
    quotes: Sequence[Quote]
    unread: int = 0  # Other percentages.
    content: bytes = b""

    @property
    def is_secret(self) -> bool:
        """Outside the repository: whoever reads a log may not be meant to see it."""
        return bool(self.entry and self.entry.is_external)


def read_writeups(journal: Journal) -> tuple[tuple[Writeup, ...], list[Fault]]:
    writeups, faults = [], []
    if journal.title and _MAY_QUOTE.search(journal.title):
        from journal_check.writeups.grammar.quotes import read_quotes
        from journal_check.writeups.readers.document import Fragment

        title = journal.title[:10_000]
        writeups.append(Writeup(None, read_quotes(title, [Fragment(title)]).quotes))
    for key, exceptions in journal.writeups:
        entry = journal.files.get(key)
        try:
            if journal.intact(*key):
                writeup, unmatched = _read(entry, exceptions)
                writeups.append(writeup)
                faults += [_matches_nothing(key, own, writeup.is_secret) for own in unmatched]
        except Invalid as cause:
            name = visible(shown(entry.path)) if entry else ""
            faults.append(Invalid(cause.message.given(file=name), cause.hint, cause.check).at(key))
    return tuple(writeups), faults


def _read(entry: NamedFile | None, exceptions: tuple[str, ...]) -> tuple[Writeup, list[str]]:
    from journal_check.writeups.grammar.quotes import read_quotes
    from journal_check.writeups.readers.document import section
    from journal_check.writeups.readers.files import read_writeup

    if entry is None:
        raise Invalid(
            say("{key} has no path"), say("name the file of the write-up"), "missing-field"
        )
    document, content = read_writeup(entry.path)
    blocks = document.blocks if entry.section is None else section(document.blocks, entry.section)
    if blocks is None:
        message = say("{file} has no heading {title}", title=quoted(entry.section or ""))
        raise Invalid(
            message, say("write the heading as it stands in the file, or name the whole file")
        )
    reading = read_quotes(document.source, blocks, exceptions, only_whole=entry.is_external)
    return Writeup(entry, reading.quotes, reading.unread, content), reading.unmatched


def _matches_nothing(key: KeyPath, exception: str, is_outside: bool) -> Fault:
    message = say("{key} has {passage}, which is not in the write-up")
    if is_outside:
        message = say("{key} has {passage}, which is no whole sentence or row of a file outside")
    message = message.given(passage=quoted(exception))
    return Invalid(message, say("copy the passage again, or delete it")).at((*key, "except"))
