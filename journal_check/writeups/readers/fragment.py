"""Text in which each character knows where it was typed."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

Snippet = tuple[int, str]  # A text, after the position that it stands for.

_BLANK_LINES = r"(?:\r\n?+|\n)(?:[^\S\r\n]*+(?:\r\n?+|\n))++"


class Fragment(NamedTuple):
    text: str
    parent: Fragment | None = None
    starts: Sequence[int] = (0,)  # Of each piece of the text,
    origins: Sequence[int] = (0,)  # and where it starts in the parent.

    def origin(self, position: int) -> int:
        """Its place in the whole source."""
        piece = bisect_right(self.starts, position) - 1
        place = self.origins[piece] + position - self.starts[piece]
        return self.parent.origin(place) if self.parent else place

    def part(self, start: int, end: int) -> Fragment:
        return Fragment(self.text[start:end], self, (0,), (start,))

    def assembled(self, pieces: Iterable[Snippet]) -> Fragment:
        origins, texts = [*zip(*pieces, strict=True)] or [(0,), ("",)]
        starts = list(accumulate(map(len, texts[:-1]), initial=0))
        return Fragment("".join(texts), self, starts, origins)

    def rewritten(
        self, pattern: re.Pattern[str], by: Callable[[re.Match[str]], str | list[Snippet]]
    ) -> Fragment:
        pieces: list[Snippet] = []
        end = 0
        for found in pattern.finditer(self.text):
            new = by(found)
            pieces.append((end, self.text[end : found.start()]))
            pieces += [(found.start(), new)] if isinstance(new, str) else new
            end = found.end()
        return self.assembled([*pieces, (end, self.text[end:])]) if pieces else self

    def paragraphs(self) -> list[Fragment]:
        edges = [edge for found in re.finditer(_BLANK_LINES, self.text) for edge in found.span()]
        spans = zip([0, *edges[1::2]], [*edges[0::2], len(self.text)], strict=True)
        return [self.part(start, end) for start, end in spans if self.text[start:end].strip()]


NOTHING = Fragment("")


def line_starts(text: str) -> list[int]:
    return [0, *(found.end() for found in re.finditer(r"\r\n?|\n", text))]
