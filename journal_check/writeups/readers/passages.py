"""Gives each block what a reader has just seen: its headings, its caption and its lead-in."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from journal_check.base.text import name_key
from journal_check.writeups.readers.document import Block, Heading, Paragraph, Tabular
from journal_check.writeups.readers.marks import tidy

_CAPTION = re.compile(
    r"(?i)\W*(?:(?:supplementary )?(?:table|tab\.|таблица|табл\.)"
    r"\s*(?:[a-z]?[\d.]+|[ivx]+\b|:))|\s*: "
)
_LAST_SENTENCE = re.compile(r"(?s).*[.!?]\s+(?=[A-ZА-Я])")
_LONGEST_LABEL = 60


class Passage(NamedTuple):
    block: Paragraph | Tabular
    headings: tuple[str, ...] = ()  # The nearest first.
    caption: str = ""
    lead_ins: tuple[str, ...] = ()  # The lines that lead into its list or table, the nearest first.


def passages_of(blocks: Sequence[Block]) -> Iterator[Passage]:
    """A heading is a passage too, as it may hold a figure."""
    headings: list[Heading] = []
    titles: tuple[str, ...] = ()
    leaders: list[Paragraph] = []  # The last paragraph at each depth of list.
    captions = _captions(blocks)
    for number, block in enumerate(blocks):
        if isinstance(block, Heading):
            headings = [outer for outer in headings if outer.level < block.level]
            headings.append(block)
            titles, leaders = _titles(headings), []
            yield Passage(Paragraph(block.text), titles)
        elif isinstance(block, Tabular) or block.is_printed:
            yield Passage(block, titles, captions.get(number, ""), _lead_ins(leaders))
        elif block.is_caption:
            yield Passage(block, titles)
        else:
            leaders = [
                leader
                for leader in leaders
                if leader.depth < block.depth
                or (leader is leaders[-1] and _is_label(leader, block))
            ]
            yield Passage(block, titles, "", _lead_ins(leaders))
            leaders = [*(outer for outer in leaders if outer.depth < block.depth), block]


def _titles(headings: Sequence[Heading]) -> tuple[str, ...]:
    return tuple(tidy(heading.text.text[:1000]) for heading in reversed(headings))


def _lead_ins(leaders: Sequence[Paragraph]) -> tuple[str, ...]:
    endings = (tidy(leader.text.text[-500:]) for leader in reversed(leaders[-4:]))
    return tuple(_LAST_SENTENCE.sub("", ending, count=1) for ending in endings)


def _is_label(earlier: Paragraph, later: Paragraph) -> bool:
    """Such as "Test set:", or those words in bold, above a plain paragraph."""
    text = earlier.text.text.rstrip()
    if earlier.depth or later.depth:
        return False
    return text.endswith(":") or (len(text) <= _LONGEST_LABEL and text[-1:].isalpha())


def _captions(blocks: Sequence[Block]) -> dict[int, str]:
    """By their tables' places. A caption stands above its table, unless all of them stand below."""

    def caption_at(number: int) -> str:
        block = blocks[number] if 0 <= number < len(blocks) else None
        if isinstance(block, Paragraph) and (block.is_caption or _CAPTION.match(block.text.text)):
            return tidy(block.text.text[:1000])
        return ""

    captions, taken = {}, -1
    for number, block in enumerate(blocks):
        if not isinstance(block, Tabular):
            continue
        is_table_next = any(isinstance(later, Tabular) for later in blocks[number + 2 : number + 3])
        if number - 1 != taken and caption_at(number - 1):
            captions[number] = caption_at(number - 1)
        elif caption_at(number + 1) and (not is_table_next or caption_at(number + 3)):
            captions[number], taken = caption_at(number + 1), number + 1
    return captions


def section(passages: Sequence[Passage], title: str) -> list[Passage]:
    """What stands under each heading of this title, with its subsections."""
    wanted = _title_key(title)
    headings = {heading for passage in passages for heading in passage.headings}
    keys = {heading: _title_key(heading) for heading in headings}
    return [passage for passage in passages if wanted in map(keys.get, passage.headings)]


def _title_key(title: str) -> str:
    """The same for "3. Main results" and for the link "main-results"."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"^[\d.\s]+(?=\D)", "", name_key(title))))
