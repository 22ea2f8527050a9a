"""A sentence as tokens, each with a kind from the lexicon."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from journal_check.writeups.grammar.lexicon import Meaning, lexicon

_THOUSAND = r"[, \u00a0\u202f\u2009][0-9]{3}"
_GROUPED = rf"[1-9][0-9]{{0,2}}(?:{_THOUSAND}){{1,5}}(?![0-9]|[.,][0-9]|\s?%)"
_DIGITS = rf"(?:{_GROUPED}|[0-9]{{1,20}})"
_PIECE = re.compile(
    rf"(?P<fraction>(?P<top>{_DIGITS}) ?/ ?(?P<bottom>{_DIGITS})(?![\w/]|[.,][0-9]|\s?%))"
    rf"|(?P<number>(?:[0-9]{{1,20}}\.[0-9]{{1,20}}|(?<![\w.)%])\.[0-9]{{1,20}}|0,[0-9]{{1,20}}"
    rf"|{_GROUPED}"
    r"|[0-9]{1,20}(?:,[0-9]{1,20}(?!,[0-9]))?)(?![\w]|\.[0-9]|-[^\W\d]))"
    r"(?P<percent>\s?%(?:-[а-я]{1,4}\b)?)?"
    r"|(?P<word>(?i:lr|оп)[-+−–](?![^\W\d])|\+LR|[^\W_]++(?:[.'’@][^\W_]++(?<=[0-9st])|@k)*+"
    r"(?:-[0-9]++(?![.,][0-9]|\s?%))?)"
    r"|(?P<sign>[<>]=|\+/?-|->|[^\s\u200b\"'«»“”„‘’_*`])"
)
# fmt: off
_SIGNS = {
    ":": "=", "=": "=", "—": "-", "–": "-", "-": "-", "−": "-", "‑": "-", "≈": "~", "~": "~",
    ">": ">", "≥": ">", ">=": ">", "⩾": ">", "<": "<", "≤": "<", "<=": "<", "⩽": "<", "[": "(",
    "]": ")", "(": "(", ")": ")", ",": ",", ";": ";", "/": "/", "&": "&", "%": "%", "±": "±",
    "+/-": "±", "+-": "±", "+": "+", "→": "→", "->": "→", "|": ";", ".": ".", "?": "?", "!": ".",
    "∼": "~", "@": "p",
}
# fmt: on


class Numerals(NamedTuple):
    """One number as it is typed."""

    text: str
    start: int
    end: int


@dataclass(slots=True)
class Token:
    kind: str
    start: int
    end: int
    names: tuple[str, ...] = ()  # The metrics that a name may mean.
    follows_article: bool = False
    # The rest is for a number.
    digits: tuple[Numerals, ...] = ()  # Two, for a fraction.
    is_percent: bool = False
    is_in_words: bool = False
    is_k_in_n: bool = False
    is_about: bool = False
    is_average: bool = False
    relation: str = "="
    ends: "tuple[Token, Token] | None" = None
    level: str = "95"
    echoes: "tuple[Token, ...]" = ()  # The same figure in other forms, as in 2/13 (15%).


def kinds_of(tokens: Sequence[Token]) -> str:
    return "".join([token.kind for token in tokens])


def tokens_of(text: str, start: int, end: int) -> list[Token]:
    pieces = [
        found
        for found in _PIECE.finditer(text, start, end)
        # A hyphen between two words is a space.
        if found[0] not in "-‑"
        or not re.fullmatch(r"\w.[^\W\d]", text[found.start() - 1 : found.end() + 1])
    ]
    words, tokens = [found[0] for found in pieces], []
    index, follows_article, phrases = 0, False, lexicon()
    while index < len(pieces):
        found = pieces[index]
        index, meaning = (found["word"] and phrases.longest(words, index)) or (index + 1, None)
        if meaning and meaning[0] == "a":
            follows_article |= found[0].lower() in ("a", "an", "the")
            continue
        token = (
            _meant(meaning, found.start(), pieces[index - 1].end()) if meaning else _unlisted(found)
        )
        token.follows_article, follows_article = follows_article, False
        tokens.append(token)
    return tokens


def _meant(meaning: Meaning, start: int, end: int) -> Token:
    kind, names = meaning
    if kind != "#":
        return Token(kind, start, end, names)
    digits = tuple(Numerals(part, start, end) for part in names[0].split("/"))
    is_share = len(digits) > 1
    return Token("CQ"[is_share], start, end, digits=digits, is_in_words=True, is_k_in_n=is_share)


def _unlisted(found: re.Match[str]) -> Token:
    token = Token("w" if found[0].isascii() else "x", *found.span())
    parts = ("top", "bottom") if found["fraction"] else ("number",) if found["number"] else ()
    token.digits = tuple(Numerals(found[part], *found.span(part)) for part in parts)
    if found["number"]:
        token.is_percent = bool(found["percent"])
        token.kind = "N" if token.is_percent or not is_count(found["number"]) else "C"
    elif found["fraction"] or found["sign"]:
        token.kind = "Q" if found["fraction"] else _SIGNS.get(found[0], "*")
    return token


def is_count(text: str) -> bool:
    """In a count, a comma or a space before three digits groups thousands."""
    return re.fullmatch(r"[0-9]+|[1-9][0-9]{0,2}(?:[,\s][0-9]{3})+", text) is not None


def count_of(digits: Numerals) -> int:
    return int(re.sub(r"\D", "", digits.text))


def size_of(token: Token) -> float:
    """Roughly, and with no regard to a percent sign."""
    if token.kind == "Q":
        return count_of(token.digits[0]) / max(count_of(token.digits[1]), 1)
    text = token.digits[0].text
    return (
        count_of(token.digits[0]) if re.search(r"\s|,.*,", text) else float(text.replace(",", "."))
    )
