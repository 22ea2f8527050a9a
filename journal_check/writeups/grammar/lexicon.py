"""The words of each language, from its file, as one tree."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

import yaml

from journal_check.writeups.grammar.kinds import Kind

_LONGEST_ENDING = 4
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NAMING_SECTIONS = {
    "metrics": Kind.METRIC,
    "adjectives": Kind.ADJECTIVE,
    "cells": Kind.CELL,
    "halves": Kind.HALF,
    "pairs": Kind.PAIR,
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
    )
)


class Meaning(NamedTuple):
    kind: Kind
    names: tuple[str, ...] = ()  # The metrics that it may be; or for a number, its digits.


@dataclass
class WordTree:
    """Each node is an entry's words so far."""

    meaning: Meaning | None = None
    branches: dict[str, "WordTree"] = field(default_factory=dict)

    def add(self, words: Sequence[str], meaning: Meaning) -> None:
        if not words:
            self.meaning = self.meaning or meaning
            return
        for word in words[0].split("|"):
            self.branches.setdefault(word, WordTree()).add(words[1:], meaning)

    def leads_to(self, kinds: frozenset[Kind]) -> bool:
        is_here = self.meaning is not None and self.meaning.kind in kinds
        return is_here or any(branch.leads_to(kinds) for branch in self.branches.values())

    def longest(self, words: Sequence[str], start: int) -> tuple[int, Meaning] | None:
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


@lru_cache(2**16)
def is_telling(word: str) -> bool:
    """Whether it may start the name of a metric, or a verdict in plain words."""
    branches = lexicon().branches
    forms = (*_forms(word), *_forms(word + "+"))
    return any(branches[form].leads_to(_TELLING_KINDS) for form in forms if form in branches)


@cache
def lexicon() -> WordTree:
    root = WordTree()
    for file in sorted(files(__package__).iterdir(), key=lambda file: file.name):
        if file.name.endswith(".yaml"):
            for entries, meaning in _entries(yaml.load(file.read_text("utf-8"), _LOADER)):
                for entry in entries.split(","):
                    root.add(entry.split(), meaning)
    return root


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
