"""The sentences of a passage, and the figures that each one asserts."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from journal_check.times.spelling import MONTHS
from journal_check.writeups.grammar.joining import joined_up
from journal_check.writeups.grammar.lexicon import may_start_a_name
from journal_check.writeups.grammar.naming import Naming
from journal_check.writeups.grammar.plain_words import plain_ties
from journal_check.writeups.grammar.ties import Tie
from journal_check.writeups.grammar.tokens import Token, kinds_of, tokens_of

_END = re.compile(
    r"(?=[.!?…])(?<!\bvs)(?<!\bal)(?<!\be\.g)(?<!\bi\.e)(?<!\bFig)(?<!\bapprox)(?<!\bсоавт)(?<!\bдр)(?<!\bсм)(?<!\bрис)"
    r"(?<!\b[A-ZА-Я])[.!?…][\"»”)]?(?: ?\[[@\d][^\[\]]{0,40}\]|[¹²³⁰⁴-⁹]{1,9})*+"
    r"(?=\s++[^\sa-zа-яё]|\s*+$)"
    r"|(?<=[\d%)])[ \t]*+\r?\n(?=\s*+[A-ZА-ЯЁ])"
)
_NAME = rf"(?!(?i:{'|'.join([*MONTHS, *(own[:3] for own in MONTHS)])})\b)[A-ZА-Я][\w'’-]{{1,30}}"
_YEAR = r"(?:1[89]|20)\d\d[a-z]?"
_CITATION = re.compile(
    r"\[-?@|(?<![\w.])@[A-Za-z]+\d{4}|\[\d{1,3}(?:\s?[,;–-]\s?\d{1,3}){0,30}\]"
    r"|\bet al\b|\bи соавт|[%.,][¹²³⁰⁴-⁹]"
    rf"|[(\[;] ?(?:see |e\.g\.,? )?{_NAME}(?: [\w&.]{{1,30}}){{0,4}}, {_YEAR}[)\];,]"
    rf"|\b{_NAME} \({_YEAR}\) [a-zа-я]"
)
_WORD = re.compile(r"[^\W_]+(?:['’]s)?")
# A denial reaches to the end of its clause, which a comma before "that" does not end.
_DENIED = re.compile(r"n(?:[^,;b=]|,(?=q)|(?<=[MK])=)*+")
_AIMED = re.compile(r"g[^,;bv]{0,8}+v?[NQC]?")


class Sentence(NamedTuple):
    start: int
    end: int
    ties: list[Tie]
    unchecked: set[int]  # Where the numbers start that are about other work, one class or an aim.


def may_quote(text: str) -> bool:
    return any(map(may_start_a_name, set(_WORD.findall(text))))


def sentences_of(text: str) -> Iterator[Sentence]:
    if not may_quote(text):
        return
    edges = [0, *(found.end() for found in _END.finditer(text)), len(text)]
    before = (0, 0)
    for start, end in pairwise(edges):
        if may_quote(text[start:end]):
            tokens = tokens_of(text, start, end)
            if not {"N", "C", "Q"}.isdisjoint(kinds := kinds_of(tokens)):
                nouns = (
                    re.findall("[WEh]", kinds_of(tokens_of(text, *before))) if "T" in kinds else []
                )
                yield _sentence(text, start, end, joined_up(tokens), "".join(nouns[-1:]))
        before = start, end


def _sentence(text: str, start: int, end: int, tokens: list[Token], last_noun: str) -> Sentence:
    kinds, taken = kinds_of(tokens), set[int]()
    if kinds.rstrip(")").endswith("?"):
        return Sentence(start, end, [], set())
    ties = [*plain_ties(tokens, last_noun, taken), *Naming(tokens, taken).ties()]
    denied, aimed = (
        {own.start for found in pattern.finditer(kinds) for own in tokens[slice(*found.span())]}
        for pattern in (_DENIED, _AIMED)
    )
    others = {"precision", "accuracy"} if "Y" in kinds else set()
    others |= {"kappa"} if "Z" in kinds else set()
    ties = [
        tie
        for tie in ties
        if tie.number.start not in denied
        and others.isdisjoint(tie.metrics)
        # "FDR < 0.05" is a level of significance.
        and (
            tie.metrics != ("false_discovery_rate",)
            or tie.name.kind != "M"
            or tie.number.relation != "<="
        )
    ]
    is_foreign = ties and ("k" in kinds or cites(text, start, end, tokens))
    unchecked = {
        tie.number.start for tie in ties if is_foreign or {tie.number.start, tie.name.start} & aimed
    }
    return Sentence(start, end, ties, unchecked)


def cites(text: str, start: int, end: int, tokens: list[Token]) -> bool:
    intervals = {own.end for own in tokens if own.ends}
    return any(found.end() not in intervals for found in _CITATION.finditer(text, start, end))
