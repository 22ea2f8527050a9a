"""The files that a journal names, found without the slow imports that checking it needs."""

from pathlib import Path
from typing import NamedTuple

from journal_check.journal.tree import Node, parse_tree, read_source
from journal_check.paths import beside
from journal_check.problems import KeyPath, Refusal

TRUE_WORDS = ("true", "yes", "on", "1")
FALSE_WORDS = ("false", "no", "off", "0")


class NamedFile(NamedTuple):
    key: KeyPath
    path: Path
    is_external: bool = False
    may_be_a_code: bool = False


def files_named_by(journal: Path, source: bytes | None = None) -> list[NamedFile]:
    try:
        return named_files(journal, parse_tree(read_source(journal) if source is None else source))
    except Refusal:
        return []


def named_files(journal: Path, tree: Node) -> list[NamedFile]:
    def text(*key: str) -> str:
        node = tree.find(key)
        return node.value.strip() if node and isinstance(node.value, str) else ""

    files = []
    if data := text("data") or text("data", "path"):
        external = text("data", "external").lower() in TRUE_WORDS
        files.append(NamedFile(("data",), beside(journal, data), external))
    if calendar := text("coverage", "calendar"):
        # A name with no extension and no folder may be an exchange code.
        path = beside(journal, calendar)
        maybe_code = not path.suffix and not path.is_file()
        files.append(NamedFile(("coverage", "calendar"), path, may_be_a_code=maybe_code))
    return files
