"""Joins the tokens that make one number or one name, so that the sentence's shape shows."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from journal_check.writeups.grammar.phrases import Found, Phrase
from journal_check.writeups.grammar.tokens import Token, Tokens


class Join(NamedTuple):
    phrase: Phrase
    make: Callable[[Found], list[Token] | None]  # What takes its place; None to leave it.


def joined_up(sentence: Tokens, joins: Sequence[Join]) -> Tokens:
    """Each join sees what those before it have made."""
    for phrase, make in joins:
        result: list[Token] = []
        end = 0
        for found in phrase.everywhere(sentence):
            if (made := make(found)) is not None:
                result += [*sentence.items[end : found.start], *made]
                end = found.end
        if end:
            sentence = Tokens(sentence.text, [*result, *sentence.items[end:]])
    return sentence


def grown(found: Found, token: Token | None = None, **changes: Any) -> list[Token]:
    """One token of the phrase, by default its first, grown to cover them all."""
    tokens = found.tokens
    return [(token or tokens[0])._replace(start=tokens[0].start, end=tokens[-1].end, **changes)]
