"""Brings each catalogue up to date with the source, and compiles it. It needs Babel.

python -m journal_check.base.locales.refresh [NEW_LANGUAGE]
"""

import io
import sys
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml
from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import extract_from_dir
from jinja2.ext import babel_extract

from journal_check.base.voice import CATALOGUES, WORDINGS, vocabulary

_KEYWORDS: Any = {
    "say": None,
    "say_n": (1, 2),
    "say_as": ((1, "c"), 2),
    "say_n_as": ((1, "c"), 2, 3),
}
_METHODS: Any = [("**.py", "python"), ("**.jinja", babel_extract)]


def template() -> Catalog:
    """Every message that a report can show."""
    found = Catalog()
    marked = extract_from_dir(CATALOGUES.parents[1], _METHODS, None, _KEYWORDS, ["Translators:"])
    for _, _, text, comments, context in marked:
        found.add(text, context=context, auto_comments=comments)
    for file in files("journal_check.schemas").iterdir():
        for text in _descriptions(
            file.name.endswith(".yaml") and yaml.safe_load(file.read_bytes())
        ):
            found.add(text)
    for words in map(vocabulary, WORDINGS):
        for message in [entry for entry in found if entry.id and not entry.context]:
            if message.pluralizable and message.id[0] in words:
                found.add((words[message.id[0]], words[message.id[1]]))
            elif message.id in words:
                found.add(words[str(message.id)])
    return found


def _descriptions(node: object) -> Iterator[str]:
    if isinstance(node, dict):
        yield from [node["description"]] if "description" in node else ()
        node = list(node.values())
    for item in node if isinstance(node, list) else ():
        yield from _descriptions(item)


def refreshed(file: Path) -> tuple[bytes, bytes]:
    """A catalogue's text, and its compiled form."""
    known = Catalog(file.stem, project="journal-check", fuzzy=False, header_comment="")
    if file.exists():
        known = pofile.read_po(io.BytesIO(file.read_bytes()))
    known.update(template(), no_fuzzy_matching=True, update_creation_date=False)
    text, compiled = io.BytesIO(), io.BytesIO()
    pofile.write_po(
        text, known, width=100, no_location=True, ignore_obsolete=True, sort_output=True
    )
    mofile.write_mo(compiled, pofile.read_po(io.BytesIO(text.getvalue())))
    # Babel takes any percent sign for a printf directive, and then msgfmt refuses the file.
    source = text.getvalue().replace(b"#, python-format\n", b"").replace(b", python-format", b"")
    return source, compiled.getvalue()


if __name__ == "__main__":
    for each in {*CATALOGUES.glob("*.po"), *(CATALOGUES / f"{name}.po" for name in sys.argv[1:])}:
        for file, content in zip((each, each.with_suffix(".mo")), refreshed(each), strict=True):
            file.write_bytes(content)
