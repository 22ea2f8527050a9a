"""What a rule of the grammar is, and the parts that it is written with.

A part is a kind of token, a tuple of parts that follow one another, or what one of the functions
here returns. A phrase compiles to a regular expression, which nobody needs to read.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from journal_check.writeups.grammar.kinds import Kind
from journal_check.writeups.grammar.tokens import Token, Tokens


class Pattern(NamedTuple):
    source: str


Part = Kind | Pattern | tuple["Part", ...]

END = Pattern(r"\Z")


def either(*choices: Part) -> Pattern:
    """The first of these that lets the phrase match."""
    if all(isinstance(choice, Kind) for choice in choices):
        return Pattern(f"[{_source(choices)}]")
    return Pattern(f"(?:{'|'.join(map(_source, choices))})")


def anything_but(*kinds: Kind) -> Pattern:
    return Pattern(f"[^{_source(kinds)}]")


def maybe(*choices: Part) -> Pattern:
    return up_to(1, *choices)


def up_to(most: int, *choices: Part, least: int = 0, shortest: bool = False) -> Pattern:
    """Any of these, several times over: as often as possible, unless `shortest`."""
    return Pattern(f"{either(*choices).source}{{{least},{most}}}{'?' if shortest else ''}")


def named(name: str, *parts: Part) -> Pattern:
    return Pattern(f"(?P<{name}>{_source(parts)})")


def before(*choices: Part) -> Pattern:
    """One of these comes next, and is no part of the phrase."""
    return Pattern(f"(?={either(*choices).source})")


def not_before(*choices: Part) -> Pattern:
    return Pattern(f"(?!{either(*choices).source})")


def after(*choices: Part) -> Pattern:
    """One of these came last. Each must have a fixed length."""
    return Pattern(f"(?:{'|'.join(f'(?<={_source(choice)})' for choice in choices)})")


def not_after(*choices: Part) -> Pattern:
    return Pattern("".join(f"(?<!{_source(choice)})" for choice in choices))


def _source(part: Part) -> str:
    if isinstance(part, Kind):
        return re.escape(part)
    if isinstance(part, Pattern):
        return part.source
    return "".join(map(_source, part))


class Found:
    """A place where a phrase stands. Its parts are asked for by their names."""

    __slots__ = ("_match", "_sentence", "end", "start")

    def __init__(self, sentence: Tokens, match: re.Match[str]) -> None:
        self._sentence, self._match = sentence, match
        self.start, self.end = match.span()

    def __contains__(self, name: str) -> bool:
        return name in self._match.re.groupindex and bool(self._match[name])

    def __getitem__(self, name: str) -> Token:
        """The first token of that part."""
        return self._sentence.items[self.place(name)]

    def get(self, name: str) -> Token | None:
        return next(iter(self.part(name)), None)

    def place(self, name: str) -> int:
        return self._match.start(name)

    def places(self, name: str) -> range:
        return range(*self._match.span(name))

    def part(self, name: str) -> list[Token]:
        return self._sentence.items[slice(*self._match.span(name))] if name in self else []

    @property
    def tokens(self) -> list[Token]:
        return self._sentence.items[self.start : self.end]

    def typed(self, name: str) -> str:
        return self._sentence.typed(self[name])

    def has(self, *kinds: Kind) -> bool:
        return any(kind in self._match[0] for kind in kinds)

    def is_only(self, *kinds: Kind) -> bool:
        """Whether it is one token, of one of these kinds."""
        return self._match[0] in kinds


class Shape:
    """Parts that code looks for. One that reads figures is a `Phrase`."""

    def __init__(self, *parts: Part) -> None:
        self.parts = parts

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(_source(self.parts))

    def at(self, sentence: Tokens, place: int) -> Found | None:
        match = self._pattern.match(sentence.kinds, place)
        return match and Found(sentence, match)

    def everywhere(self, sentence: Tokens) -> Iterator[Found]:
        for match in self._pattern.finditer(sentence.kinds):
            yield Found(sentence, match)

    def is_all_of(self, sentence: Tokens) -> bool:
        return self._pattern.fullmatch(sentence.kinds) is not None


@dataclass(eq=False)
class Phrase(Shape):
    """A rule of the grammar. The tests read each example, and again without the rule."""

    name: str
    parts: tuple[Part, ...]
    examples: Mapping[str, str]  # A text, and the quotes that it must give.

    def __post_init__(self) -> None:
        EVERY_PHRASE.append(self)


EVERY_PHRASE: list[Phrase] = []
