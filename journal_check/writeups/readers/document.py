"""What every reader gives: plain text in blocks, where each character knows where it was typed."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from journal_check.base.messages import say
from journal_check.base.problems import Invalid
from journal_check.base.text import name_key

MAX_CHARACTERS = 5_000_000


class Fragment(NamedTuple):
    text: str
    parent: "Fragment | None" = None
    starts: Sequence[int] = (0,)  # Of each piece of the text,
    origins: Sequence[int] = (0,)  # and where it starts in the parent.

    def origin(self, position: int) -> int:
        """Its place in the whole source."""
        piece = bisect_right(self.starts, position) - 1
        place = self.origins[piece] + position - self.starts[piece]
        return self.parent.origin(place) if self.parent else place

    def part(self, start: int, end: int) -> "Fragment":
        return Fragment(self.text[start:end], self, (0,), (start,))

    def assembled(self, pieces: Iterable[tuple[int, str]]) -> "Fragment":
        """From texts that each stand for what is at some position here."""
        origins, texts = [*zip(*pieces, strict=True)] or [(0,), ("",)]
        starts = list(accumulate(map(len, texts[:-1]), initial=0))
        return Fragment("".join(texts), self, starts, origins)

    def rewritten(self, pattern: re.Pattern[str], by: Callable[[re.Match[str]], str]) -> "Fragment":
        pieces, end = [], 0
        for found in pattern.finditer(self.text):
            pieces += [(end, self.text[end : found.start()]), (found.start(), by(found))]
            end = found.end()
        return self.assembled([*pieces, (end, self.text[end:])]) if pieces else self

    def split(self, pattern: str) -> list["Fragment"]:
        edges = [edge for found in re.finditer(pattern, self.text) for edge in found.span()]
        ends = zip([0, *edges[1::2]], [*edges[0::2], len(self.text)], strict=True)
        return [self.part(start, end) for start, end in ends]

    def paragraphs(self) -> list["Fragment"]:
        return [
            own for own in self.split(r"(?:\r\n?+|\n)(?:[^\S\r\n]*+(?:\r\n?+|\n))++") if own.text
        ]


class Heading(NamedTuple):
    level: int
    title: Fragment


class Tabular(NamedTuple):
    rows: list[list[Fragment]]


Block = Fragment | Heading | Tabular


class Document(NamedTuple):
    source: str
    blocks: list[Block]
    is_editable: bool = True


def line_starts(text: str) -> list[int]:
    return [0, *(found.end() for found in re.finditer(r"\r\n?|\n", text))]


def decoded(content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Invalid(say("{file} is not UTF-8 text"), say("save it as UTF-8")) from None


def require_short(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise Invalid(say("{file} has over 5 million characters"), say("split it"))


def section(blocks: list[Block], title: str) -> list[Block] | None:
    """What stands under each heading of this title, with its subsections."""
    kept, level, wanted = [], None, _title_key(title)
    for block in blocks:
        if isinstance(block, Heading) and (level is None or block.level <= level):
            level = block.level if _title_key(block.title.text) == wanted else None
        if level is not None:
            kept.append(block)
    return kept or None


def _title_key(title: str) -> str:
    """The same for "3. Main results" and for the link "main-results"."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"^[\d.\s]+(?=\D)", "", name_key(title))))
