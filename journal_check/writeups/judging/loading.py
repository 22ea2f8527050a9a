"""From `quoted_in`, and from the title, to write-ups. With neither, no grammar is loaded."""

import re

from journal_check.base.messages import say
from journal_check.base.paths import shown
from journal_check.base.problems import Fault, Invalid
from journal_check.base.text import visible
lazy from journal_check.journal.model import Journal
lazy from journal_check.writeups.judging.model import Writeup
lazy from journal_check.writeups.judging.reading import read_title, read_writeup

# A title with none of these quotes nothing.
_MAY_QUOTE = re.compile(
    r"(?i)%|\d[.,/]\d|=|\b(?:tp|fn|fp|tn|false|true|percent|half|right|correct|wrong|finds|catches|detects)\b"
    r"|процент|ложн|верн|истинн|\bиз\b|\w (?:in|of) (?:\d|ten\b)"
)


def read_writeups(journal: Journal) -> tuple[tuple[Writeup, ...], list[Fault]]:
    has_title = journal.title and _MAY_QUOTE.search(journal.title)
    if not (has_title or journal.writeups):
        return (), []

    writeups, faults = [read_title(journal)] if has_title else [], []
    for entry in (entry for entry in journal.writeups if journal.intact(*entry.key)):
        file = journal.files.get(entry.key)
        try:
            if file is None:
                hint = say("name the file of the write-up")
                raise Invalid(say("{key} has no path"), hint, "missing-field")
            writeup, refused_exceptions = read_writeup(file, entry, journal.path)
            writeups.append(writeup)
            faults += refused_exceptions
        except Invalid as cause:
            message = cause.message.given(file=visible(shown(file.path)) if file else "")
            faults.append(Invalid(message, cause.hint, cause.check).at(entry.key))
    return tuple(writeups), faults
