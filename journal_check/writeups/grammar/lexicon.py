"""The words of each language, from its file: one tree of tokens, and one of cues."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

import yaml

from journal_check.writeups.grammar.kinds import CueKind, Kind

_LONGEST_ENDING = 4
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NAMING_SECTIONS = {
    "metrics": Kind.METRIC,
    "adjectives": Kind.ADJECTIVE,
    "cells": Kind.CELL,
    "halves": Kind.HALF,
    "pairs": Kind.PAIR,
    "none of": Kind.NONE_OF,
    "numbers": Kind.COUNT,
}
# A text with no word of these kinds holds no quote.
_TELLING_KINDS = frozenset(
    (
        Kind.METRIC,
        Kind.ADJECTIVE,
        Kind.CELL,
        Kind.PAIR,
        Kind.RIGHT,
        Kind.WRONG,
        Kind.FINDS,
        Kind.MISSES,
        Kind.NONE_OF,
        Kind.PROFITABLE,
        Kind.OF_WHOM,
        Kind.PEOPLE,
    )
)


_SMALL_KINDS = frozenset((Kind.OF, Kind.IS, Kind.IGNORED))


class Meaning(NamedTuple):
    kind: Kind
    names: tuple[str, ...] = ()  # The metrics that it may be; or for a number, its digits.


@dataclass
class WordTree[T]:
    """Each node is an entry's words so far."""

    meaning: T | None = None
    branches: dict[str, WordTree[T]] = field(default_factory=dict)

    def add_all(self, entries: str, meaning: T) -> None:
        for entry in entries.split(","):
            nodes = [self]
            for words in entry.split():
                nodes = [node._branch(word) for node in nodes for word in words.split("|")]
            for node in nodes:
                if node is not self:
                    node.meaning = node.meaning or meaning

    def _branch(self, word: str) -> WordTree[T]:
        if word not in self.branches:
            self.branches[word] = WordTree()
        return self.branches[word]

    def meanings(self) -> Iterator[T]:
        if self.meaning:
            yield self.meaning
        for branch in self.branches.values():
            yield from branch.meanings()

    def longest(self, words: Sequence[str], start: int) -> tuple[int, T] | None:
        """Where the longest entry that starts here ends, and what it means."""
        best = (start, self.meaning) if self.meaning else None
        if start < len(words) and self.branches:
            for form in _forms(words[start]):
                found = form in self.branches and self.branches[form].longest(words, start + 1)
                if found and (best is None or found[0] > best[0]):
                    best = found
        return best


@lru_cache(2**16)
def _forms(word: str) -> list[str]:
    """The word as typed, in lower case, and as each stem that it may have."""
    lower = word.lower().replace("ё", "е").replace("’", "'").replace("−", "-").replace("–", "-")
    cuts = () if lower.isascii() else range(min(_LONGEST_ENDING + 1, len(lower) - 2))
    return [*dict.fromkeys((word, lower)), *(f"{lower[: len(lower) - cut]}*" for cut in cuts)]


def has_telling_words(words: Sequence[str]) -> bool:
    for place, word in enumerate(words):
        if is_telling(word):
            # "Of" starts "of whom", but seldom goes on so. An entry with a sign is not seen here.
            entry = lexicon().longest(words, place)
            if entry is None or entry[1].kind not in _SMALL_KINDS:
                return True
    return False


@lru_cache(2**16)
def is_telling(word: str) -> bool:
    """Whether it may start the name of a metric, or a verdict in plain words."""
    branches = lexicon().branches
    for form in (*_forms(word), *_forms(word + "+")):
        meanings = branches[form].meanings() if form in branches else ()
        if any(meaning.kind in _TELLING_KINDS for meaning in meanings):
            return True
    return False


@cache
def _languages() -> list[Any]:
    sources = (file for file in files(__package__).iterdir() if file.name.endswith(".yaml"))
    ordered = sorted(sources, key=lambda file: file.name)
    return [yaml.load(file.read_text("utf-8"), _LOADER) for file in ordered]


@cache
def lexicon() -> WordTree[Meaning]:
    root = WordTree[Meaning]()
    for language in _languages():
        for entries, meaning in _entries(language):
            root.add_all(entries, meaning)
    return root


@cache
def cue_words(section: str) -> WordTree[CueKind]:
    """Those of `cues`, or of `sides`."""
    root = WordTree[CueKind]()
    for language in _languages():
        for name, entries in language[section].items():
            root.add_all(entries, CueKind[name.upper().replace(" ", "_")])
    return root


@cache
def column_words() -> WordTree[str]:
    """What a heading that names no metric may head."""
    root = WordTree[str]()
    for language in _languages():
        for role, entries in language["columns"].items():
            root.add_all(entries, role)
    return root


@lru_cache(2**16)
def stem_of(word: str) -> str:
    """The same for every inflection of a word, as far as its ending tells."""
    word = word.casefold().replace("ё", "е").replace("’", "'")
    for language in _languages():
        for ending, replacement in language["endings"].items():
            word = re.sub(ending, replacement, word)
    return word


def _entries(language: Mapping[str, Mapping[str, str]]) -> Iterator[tuple[str, Meaning]]:
    for section, kind in _NAMING_SECTIONS.items():
        for names, entries in language[section].items():
            yield entries, Meaning(kind, tuple(names.split()))
    for metric, entries in language["runs"].items():
        yield (
            entries,
            Meaning(Kind.EVENTS if metric == "episode_recall" else Kind.WARNINGS, (metric,)),
        )
    for name, entries in language["words"].items():
        yield entries, Meaning(Kind[name.upper().replace(" ", "_")])
