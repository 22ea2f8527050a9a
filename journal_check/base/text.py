"""Users' text: compared as a name, and shown so that it stays text."""

import difflib
import json
import re
import unicodedata
from collections.abc import Iterable

KeyPath = tuple[str | int, ...]

# Control characters, line separators, overrides of text direction, and what is not text at all.
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_QUOTED_LENGTH = 40


def visible(text: str) -> str:
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def one_line(text: str, length: int = 10_000) -> str:
    """A no-break space stays: it holds a number such as 3 507 together."""
    return visible(clipped(re.sub(r"[^\S\xa0]+", " ", text).strip(), length))


def clipped(text: str, length: int = _QUOTED_LENGTH) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def quoted(text: str) -> str:
    return f'"{visible(clipped(text))}"'


def yaml_text(text: str) -> str:
    """As a YAML scalar that reads back as this very text, inside braces too."""
    is_plain = re.fullmatch(r"\w(?:[\w./-]| (?=\w))*", text) and text.lower() != "null"
    return text if is_plain else json_escaped(json.dumps(text, ensure_ascii=False))


def json_escaped(source: str) -> str:
    """JSON that means the same, and that no terminal or CI runner takes for a command."""
    source = source.replace("##[", "##\\u005b")
    return _UNPRINTABLE.sub(lambda c: c[0] if c[0] == "\n" else f"\\u{ord(c[0]):04x}", source)


def dotted(path: KeyPath) -> str:
    """A key as messages name it; list items count from 1."""
    steps = (f"[{step + 1}]" if isinstance(step, int) else f".{clipped(step)}" for step in path)
    return visible("".join(steps).removeprefix("."))


def name_key(name: str) -> str:
    """The form in which two names of a key or a column are the same name."""
    return unicodedata.normalize("NFC", name.strip()).casefold()


def nearest(name: str, names: Iterable[str], cutoff: float = 0.6) -> str | None:
    by_key = {name_key(other): other for other in names}
    matches = difflib.get_close_matches(name_key(name[:100]), by_key, n=1, cutoff=cutoff)
    return by_key[matches[0]] if matches else None
