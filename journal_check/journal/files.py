"""The one reading of the files that a journal names. It needs none of the slow imports."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from journal_check.base.paths import beside, is_outside
from journal_check.base.problems import Refusal
from journal_check.base.text import KeyPath
from journal_check.journal.tree import Node, parse_tree, read_source

TRUE_WORDS = ("true", "yes", "on", "1")
FALSE_WORDS = ("false", "no", "off", "0")

DATA_KEY, CALENDAR_KEY = ("data",), ("coverage", "calendar")


class NamedFile(NamedTuple):
    key: KeyPath
    path: Path
    is_external: bool = False
    section: str | None = None  # Of a write-up.


def files_named_by(journal: Path, source: bytes | None = None) -> list[NamedFile]:
    try:
        return named_files(journal, parse_tree(read_source(journal) if source is None else source))
    except Refusal:
        return []


def named_files(journal: Path, tree: Node) -> list[NamedFile]:
    def text(*key: str | int) -> str:
        node = tree.find(key)
        return node.value.strip() if node and isinstance(node.value, str) else ""

    files = []
    if data := text("data") or text("data", "path"):
        external = text("data", "external").lower() in TRUE_WORDS
        files.append(NamedFile(DATA_KEY, beside(journal, data), external))
    if (calendar := text(*CALENDAR_KEY)) and calendar.lower() != "weekdays":
        # A name with no extension is an exchange's code, unless such a file is there.
        path = beside(journal, calendar)
        files += [NamedFile(CALENDAR_KEY, path)] if path.suffix or os.path.isfile(path) else []
    listed = tree.find(("quoted_in",))
    for number in range(len(listed.value) if listed and isinstance(listed.value, list) else 1):
        key = ("quoted_in", number)
        if written := text(*key) or text(*key, "path") or text("quoted_in"):
            # A # in the name of a file or a folder starts no heading.
            parts = re.fullmatch(r"(?s)(.*?\.\w+)\s*#\s*(.+)", written)
            name, section = (
                parts.groups()
                if parts and not os.path.isfile(beside(journal, written))
                else (written, None)
            )
            path = beside(journal, name)
            files.append(NamedFile(key, path, is_outside(path, journal), section))
    return files
