"""The words of each language, from its file, as one tree of phrases."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.resources import files

import yaml

# A token's kind is one character, so that a sentence's kinds can be matched as a string.
# Beside these: M a metric, A one as an adjective, K a cell; N a decimal or a percentage, C a
# count, Q a fraction, R a number that is no figure; @ a citation; w and x other Latin and
# Cyrillic words; and punctuation as itself.
# fmt: off
KINDS = {
    "other measure": "X", "spoils a name": "S", "assay": "Y", "raters": "Z", "is": "v",
    "equals": "=", "of": "o", "in": "i", "for": "z", "preposition": "p", "from": "f", "to": "t",
    "by": "y", "and": "&", "versus": "s", "ignored": "a", "each": "e", "about": "~",
    "at least": ">", "at most": "<", "or more": "}", "or less": "{", "interval": "I", "change": "c",
    "difference": "d", "range": "r", "clause": "b", "that": "q", "breaks": "j", "denies": "n",
    "plain": "w", "aims": "g", "averaged": "m", "classes": "k", "unit": "u", "percent": "%",
    "per": "l", "warnings": "W", "warns": "V", "events": "E", "cases": "H", "people": "h",
    "right": "G", "wrong": "B", "finds": "F", "misses": "L", "them": "T", "comparative": "U",
    "than": "J",
}
# fmt: on
_LONGEST_ENDING = 4
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)

Meaning = tuple[str, tuple[str, ...]]  # A kind; and the metrics that it may be, or its number.


@dataclass
class Phrases:
    meaning: Meaning | None = None
    after: dict[str, "Phrases"] = field(default_factory=dict)

    def add(self, words: Sequence[str], meaning: Meaning) -> None:
        if not words:
            self.meaning = self.meaning or meaning
        for word in words[0].split("|") if words else ():
            self.after.setdefault(word, Phrases()).add(words[1:], meaning)

    def leads_to(self, kinds: str) -> bool:
        is_here = self.meaning is not None and self.meaning[0] in kinds
        return is_here or any(own.leads_to(kinds) for own in self.after.values())

    def longest(self, words: Sequence[str], start: int) -> tuple[int, Meaning] | None:
        """Where the longest phrase that starts here ends, and what it means."""
        best = (start, self.meaning) if self.meaning else None
        for form in _forms(words[start]) if start < len(words) and self.after else ():
            found = form in self.after and self.after[form].longest(words, start + 1)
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
def may_start_a_name(word: str) -> bool:
    """Or a verdict in plain words. Text with no such word holds no quote."""
    after = lexicon().after
    forms = (form for own in (word, word + "+") for form in _forms(own) if form in after)
    return any(after[form].leads_to("MAKPGBFL") for form in forms)


@cache
def lexicon() -> Phrases:
    root = Phrases()
    for file in sorted(files(__package__).iterdir(), key=lambda own: own.name):
        if file.name.endswith(".yaml"):
            for phrases, meaning in _entries(yaml.load(file.read_text("utf-8"), _LOADER)):
                for phrase in phrases.split(","):
                    root.add(phrase.split(), meaning)
    return root


def _entries(language: Mapping[str, Mapping[str, str]]) -> Iterator[tuple[str, Meaning]]:
    named = {
        "metrics": "M",
        "adjectives": "A",
        "cells": "K",
        "halves": "D",
        "pairs": "P",
        "numbers": "#",
    }
    for part, kind in named.items():
        yield from ((own, (kind, tuple(key.split()))) for key, own in language[part].items())
    for key, own in language["runs"].items():
        yield own, ("E" if key == "episode_recall" else "W", (key,))
    yield from ((own, (KINDS[key], ())) for key, own in language["words"].items())
