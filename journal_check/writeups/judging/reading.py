"""Reads one write-up into statements, and finds those that `except` covers."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from journal_check.base.messages import say
from journal_check.base.problems import Fault, Invalid
from journal_check.base.text import name_key, quoted
from journal_check.journal.files import NamedFile
from journal_check.journal.model import Journal, WriteupEntry
from journal_check.writeups.grammar.statements import Statement, statements_of
from journal_check.writeups.judging.model import ReadPassage, Writeup
from journal_check.writeups.readers.document import Paragraph
from journal_check.writeups.readers.files import Document, document_of, read_document
from journal_check.writeups.readers.fragment import Fragment
from journal_check.writeups.readers.passages import Passage, section

MAX_QUOTES = 10_000


def read_title(journal: Journal) -> Writeup:
    title = (journal.title or "")[:10_000]
    document = document_of(title, journal.path, [Paragraph(Fragment(title))])
    passages = list(_read(document.passages))
    return Writeup(file=None, entry=None, document=document, passages=passages)


def read_writeup(
    file: NamedFile, entry: WriteupEntry, journal: Path
) -> tuple[Writeup, list[Fault]]:
    """With a fault for each `except` that does not cover exactly one sentence or row."""
    document = read_document(file.path, journal)
    passages = (
        document.passages if file.section is None else section(document.passages, file.section)
    )
    if file.section is not None and not passages:
        message = say("{file} has no heading {title}", title=quoted(file.section))
        raise Invalid(
            message, say("write the heading as it stands in the file, or name the whole file")
        )
    read = list(_read(passages))
    excepted, faults = set(), []
    finder = _Finder(document, read if entry.exceptions else [], only_whole=file.is_external)
    for exception in entry.exceptions:
        try:
            excepted |= finder.covered_by(exception)
        except Invalid as cause:
            message = cause.message.given(passage=quoted(exception))
            faults.append(Invalid(message, cause.hint).at((*entry.key, "except")))
    writeup = Writeup(
        file=file, entry=entry, document=document, passages=read, excepted=frozenset(excepted)
    )
    return writeup, faults


def _read(passages: Sequence[Passage]) -> Iterator[ReadPassage]:
    quotes = 0
    for passage in passages:
        statements = []
        for statement in statements_of(passage.block):
            quotes += len(statement.quotes)
            if quotes > MAX_QUOTES:
                raise Invalid(say("{file} has over 10,000 quotes"), say("split it"))
            statements.append(statement)
        yield ReadPassage(passage, statements)


def _gist(text: str) -> str:
    """The same however it is spaced, marked up or ended."""
    return re.sub(r"[^\w%.,]+|_", "", name_key(text)).strip(".,")


class _Finder:
    def __init__(
        self, document: Document, passages: Sequence[ReadPassage], only_whole: bool
    ) -> None:
        self.document, self.only_whole = document, only_whole
        self.statements: dict[str, list[Statement]] = {}
        for statement in (statement for passage in passages for statement in passage.statements):
            self.statements.setdefault(_gist(statement.text), []).append(statement)

    def covered_by(self, exception: str) -> set[str]:
        wanted, hint = _gist(exception), say("copy the passage again, or delete it")
        if wanted in self.statements:
            return {statement.text for statement in self.statements[wanted]}
        if self.only_whole:
            raise Invalid(
                say("{key} has {passage}, which is no whole sentence or row of a file outside"),
                hint,
            )
        gists = [gist for gist in self.statements if wanted in gist] or self._as_typed(exception)
        if not gists:
            raise Invalid(say("{key} has {passage}, which is not in the write-up"), hint)
        quoting = [gist for gist in gists if any(each.quotes for each in self.statements[gist])]
        if len(quoting) > 1:
            message = say(
                "{key} has {passage}, which matches {count} different sentences or rows",
                count=len(quoting),
            )
            raise Invalid(
                message,
                say("copy more of the one that you mean, and list each other one by itself"),
            )
        return {statement.text for gist in quoting for statement in self.statements[gist]}

    def _as_typed(self, exception: str) -> list[str]:
        """For a passage that was copied from the source, with its markup."""
        pattern = r"\s+".join(map(re.escape, exception.split()))
        spans = [
            range(manuscript.start + found.start(), manuscript.start + found.end())
            for manuscript in self.document.manuscripts
            for found in re.finditer(pattern, manuscript.text)
        ][:100]
        return [
            gist
            for gist, statements in self.statements.items()
            if any(
                quote.place in span
                for each in statements
                for quote in each.quotes
                for span in spans
            )
        ]
