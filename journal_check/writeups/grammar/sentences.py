"""The sentences of a passage, and the figures that each one asserts."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from journal_check.times.spelling import MONTHS
from journal_check.writeups.grammar.kinds import Kind
from journal_check.writeups.grammar.lexicon import is_telling
from journal_check.writeups.grammar.names import simplified
from journal_check.writeups.grammar.naming import Naming
from journal_check.writeups.grammar.parts import FIGURE, NAME
from journal_check.writeups.grammar.phrases import (
    Phrase,
    after,
    anything_but,
    before,
    maybe,
    up_to,
)
from journal_check.writeups.grammar.plain_words import last_noun, plain_figures
from journal_check.writeups.grammar.readings import NamedFigure
from journal_check.writeups.grammar.tokens import Tokens, tokens_of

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
DENIAL = Phrase(
    "a denial, to the end of its clause",
    parts=(
        Kind.DENIES,
        up_to(
            200,
            anything_but(Kind.COMMA, Kind.SEMICOLON, Kind.CLAUSE, Kind.EQUALS),
            (Kind.COMMA, before(Kind.THAT)),
            (after(NAME), Kind.EQUALS),
        ),
    ),
    examples={"That does not mean that precision is 90%.": ""},
)
AIM = Phrase(
    "an aim",
    parts=(
        Kind.AIMS,
        up_to(8, anything_but(Kind.COMMA, Kind.SEMICOLON, Kind.CLAUSE, Kind.IS)),
        maybe(Kind.IS),
        maybe(FIGURE),
    ),
    examples={"We aim for a recall of 95%.": "?recall 95%"},
)


class Sentence(NamedTuple):
    start: int
    end: int
    ties: list[NamedFigure]
    unchecked: set[int]  # Where the numbers start that are about other work, one class or an aim.


def may_quote(text: str) -> bool:
    return any(map(is_telling, set(_WORD.findall(text))))


def sentences_of(text: str) -> Iterator[Sentence]:
    if not may_quote(text):
        return
    edges = [0, *(found.end() for found in _END.finditer(text)), len(text)]
    previous = (0, 0)
    for start, end in pairwise(edges):
        if may_quote(text[start:end]):
            tokens = tokens_of(text, start, end)
            if tokens.has(Kind.NUMBER, Kind.COUNT, Kind.FRACTION):
                them = (
                    last_noun(tokens_of(text, *previous).items) if tokens.has(Kind.THEM) else None
                )
                yield _sentence(text, start, end, simplified(tokens), them)
        previous = start, end


def _sentence(text: str, start: int, end: int, tokens: Tokens, them: Kind | None) -> Sentence:
    taken: set[int] = set()
    if tokens.kinds.rstrip(Kind.CLOSE).endswith(Kind.QUESTION_MARK):
        return Sentence(start, end, [], set())
    figures = [*plain_figures(tokens, them, taken), *Naming(tokens, taken).figures()]
    denied, aimed = (
        {token.start for found in phrase.everywhere(tokens) for token in found.tokens}
        for phrase in (DENIAL, AIM)
    )
    figures = [
        figure
        for figure in figures
        if figure.number.start not in denied and not _means_something_else(figure, tokens)
    ]
    is_foreign = figures and (tokens.has(Kind.CLASSES) or cites(text, start, end, tokens))
    unchecked = {
        figure.number.start
        for figure in figures
        if is_foreign or {figure.number.start, figure.name.start} & aimed
    }
    return Sentence(start, end, figures, unchecked)


def _means_something_else(figure: NamedFigure, tokens: Tokens) -> bool:
    if tokens.has(Kind.ASSAY) and {"precision", "accuracy"} & {*figure.metrics}:
        return True
    if tokens.has(Kind.RATERS) and "kappa" in figure.metrics:
        return True
    # "FDR < 0.05" is a level of significance.
    is_fdr = figure.metrics == ("false_discovery_rate",) and figure.name.kind is Kind.METRIC
    return is_fdr and figure.number.relation == "<="


def cites(text: str, start: int, end: int, tokens: Tokens) -> bool:
    intervals = {token.end for token in tokens.items if token.ends}
    return any(found.end() not in intervals for found in _CITATION.finditer(text, start, end))
