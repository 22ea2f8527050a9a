"""The one reading of the files that a journal names. It needs none of the slow imports."""

import os
import re
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from journal_check.base.paths import beside, is_outside
from journal_check.base.problems import Refusal
from journal_check.base.text import KeyPath
from journal_check.journal.tree import Node, parse_tree, read_source

TRUE_WORDS = ("true", "yes", "on", "1")
FALSE_WORDS = ("false", "no", "off", "0")

# The keys that name files. `shape.py`, which is slow to import, takes their names from here.
DATA, COVERAGE, CALENDAR, QUOTED_IN = "data", "coverage", "calendar", "quoted_in"
PATH, EXTERNAL = "path", "external"

REPRODUCE, RUN, INPUT, USES = "reproduce", "run", "input", "uses"

DATA_KEY, CALENDAR_KEY, INPUT_KEY = (DATA,), (COVERAGE, CALENDAR), (REPRODUCE, INPUT)


class NamedFile(NamedTuple):
    key: KeyPath
    path: Path
    is_external: bool = False
    section: str | None = None  # Of a write-up.


def paths_run_by(journal: Path, source: bytes | None = None) -> list[Path]:
    try:
        content = read_source(journal) if source is None else source
        return (
            paths_in_command(journal, parse_tree(content))
            if REPRODUCE.encode() in content.lower()
            else []
        )
    except Refusal:
        return []


def files_named_by(journal: Path, source: bytes | None = None) -> list[NamedFile]:
    try:
        return named_files(journal, parse_tree(read_source(journal) if source is None else source))
    except Refusal:
        return []


def named_files(journal: Path, tree: Node) -> list[NamedFile]:
    return [
        *_data(journal, tree, DATA_KEY),
        *_calendar(journal, tree),
        *_writeups(journal, tree),
        *_data(journal, tree, INPUT_KEY),
        *_used(journal, tree),
    ]


def words_of_command(command: str) -> list[str]:
    """As a shell would split it, but a backslash is an ordinary character. Raises `ValueError`."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""
    return list(lexer)


def paths_in_command(journal: Path, tree: Node) -> list[Path]:
    """Each word of `reproduce.run` as a path; most are no file."""
    try:
        words = words_of_command(_text(tree, REPRODUCE, RUN))
    except ValueError:
        return []
    names = dict.fromkeys(name for word in words for name in (word, word.rpartition("=")[2]))
    return [
        beside(journal, name)
        for name in names
        if name.strip("./") and "\0" not in name and len(name) < 256
    ]


def _used(journal: Path, tree: Node) -> Iterator[NamedFile]:
    listed = tree.find((REPRODUCE, USES))
    numbers = range(len(listed.value)) if listed and isinstance(listed.value, list) else None
    for key in [(REPRODUCE, USES)] if numbers is None else [(REPRODUCE, USES, n) for n in numbers]:
        if written := _text(tree, *key):
            yield NamedFile(key, beside(journal, written))


def _text(tree: Node, *key: str | int) -> str:
    node = tree.find(key)
    return node.value.strip() if node and isinstance(node.value, str) else ""


def _data(journal: Path, tree: Node, key: KeyPath) -> Iterator[NamedFile]:
    if written := _text(tree, *key) or _text(tree, *key, PATH):
        # The raw input of private cases is private too, unless it says otherwise.
        external = _text(tree, *key, EXTERNAL) or _text(tree, *DATA_KEY, EXTERNAL)
        is_external = external.lower() in TRUE_WORDS
        yield NamedFile(key, beside(journal, written), is_external)


def _calendar(journal: Path, tree: Node) -> Iterator[NamedFile]:
    written = _text(tree, *CALENDAR_KEY)
    if written and written.lower() != "weekdays":
        path = beside(journal, written)
        # A name with no extension is an exchange's code, unless such a file is there.
        if path.suffix or os.path.isfile(path):
            yield NamedFile(CALENDAR_KEY, path)


def _writeups(journal: Path, tree: Node) -> Iterator[NamedFile]:
    listed = tree.child(QUOTED_IN)
    for number in range(len(listed.value) if listed and isinstance(listed.value, list) else 1):
        key = (QUOTED_IN, number)
        written = _text(tree, *key) or _text(tree, *key, PATH) or _text(tree, QUOTED_IN)
        if not written:
            continue
        path, section = beside(journal, written), None
        # A # in the name of a file or a folder starts no heading.
        parts = re.fullmatch(r"(?s)(?P<file>.*?\.\w+)\s*#\s*(?P<heading>.+)", written)
        if parts and not os.path.isfile(path):
            path, section = beside(journal, parts["file"]), parts["heading"]
        yield NamedFile(key, path, is_outside(path, journal), section)
