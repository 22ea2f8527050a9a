"""A sentence, a heading or a cell: its figures, and the words beside them."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import pairwise

from journal_check.stats.metrics import PREVALENCE_DEPENDENT
from journal_check.writeups.grammar.cues import Cue, cues_of
from journal_check.writeups.grammar.kinds import CueKind, Kind
from journal_check.writeups.grammar.lexicon import has_telling_words
from journal_check.writeups.grammar.names import simplified
from journal_check.writeups.grammar.naming import Naming
from journal_check.writeups.grammar.plain_words import last_noun, plain_figures
from journal_check.writeups.grammar.reach import Elsewhere, Reach
from journal_check.writeups.grammar.readings import NamedFigure
from journal_check.writeups.grammar.sifting import sifted
from journal_check.writeups.grammar.tokens import RAISED, Tokens, Word, tokens_of, words_of

LONGEST_SENTENCE = 2000  # A longer one is read in parts, so that time stays linear.

_END = re.compile(
    rf"""
    (?=[.!?…])
      (?<!\bvs) (?<!\bal) (?<!\be\.g) (?<!\bi\.e) (?<!\bFig) (?<!\bapprox) (?<!\bPrec) (?<!\bAcc)
      (?<!\bсоавт) (?<!\bдр) (?<!\bсм) (?<!\bрис) (?<!\b[A-ZА-Яс]) (?<!\bp) (?<!\bpp)
      [.!?…] ["»”)]?
      (?: \ ?\[[@\d][^\[\]]{{0,40}}\] | [{RAISED}][{RAISED},]{{0,20}} | \u200b )*+  # Its citations
      (?= \s++[^\sa-zа-яё] | \s*+$ )
    | (?<=[\d%)]) [ \t]*+\r?\n (?=\s*+[A-ZА-ЯЁ'])                             # A line of results
    """,
    re.VERBOSE,
)
_WORD = re.compile(r"[^\W_]+(?:['’]s)?")


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    edges = [0, *(found.end() for found in _END.finditer(text)), len(text)]
    for start, end in pairwise(edges):
        while end - start > LONGEST_SENTENCE:
            window = start + LONGEST_SENTENCE // 2, start + LONGEST_SENTENCE
            cuts = (text.rfind(pause, *window) for pause in ("\n", "; ", ", ", " "))
            cut = next((cut + 1 for cut in cuts if cut > 0), window[1])
            yield start, cut
            start = cut
        if text[start:end].strip():
            yield start, end


def may_quote(text: str) -> bool:
    return has_telling_words(_WORD.findall(text))


@lru_cache(2**12)
def sentence_of(text: str, previous: str = "") -> Sentence:
    """`previous` is the sentence before it, for "of them"."""
    return Sentence(text, previous)


class Sentence:
    """Each part is worked out only if it is asked for."""

    def __init__(self, text: str, previous: str) -> None:
        self.text, self.previous = text, previous

    @cached_property
    def words(self) -> list[Word]:
        return words_of(self.text)

    @cached_property
    def tokens(self) -> Tokens:
        return simplified(tokens_of(self.text, self.words))

    @cached_property
    def cues(self) -> list[Cue]:
        return cues_of(self.words, self.tokens)

    def has_cue(self, *kinds: CueKind) -> bool:
        return any(cue.kind in kinds for cue in self.cues)

    def is_after_at(self, figure: NamedFigure, most_between: int) -> bool:
        """As in "at a prevalence of 1%" and "at 99% recall"."""
        return any(
            cue.kind is CueKind.SUPPOSES
            and cue.end <= figure.start
            and len(self.tokens.between(cue.end, figure.start)) <= most_between
            for cue in self.cues
        )

    @cached_property
    def named_figures(self) -> list[NamedFigure]:
        if not may_quote(self.text):
            return []
        tokens, taken = self.tokens, set[int]()
        if not tokens.has(Kind.NUMBER, Kind.COUNT, Kind.FRACTION, Kind.NONE_OF):
            return []
        them = last_noun(sentence_of(self.previous).tokens.items) if tokens.has(Kind.THEM) else None
        found = [*plain_figures(tokens, them, taken), *Naming(tokens, taken).figures()]
        return (
            sorted(sifted(found, tokens), key=lambda figure: figure.number.start) if found else []
        )

    @cached_property
    def supposed(self) -> list[NamedFigure]:
        """The prevalences at which its other figures are given."""
        prevalences = [figure for figure in self.named_figures if figure.metrics == ("prevalence",)]
        if not prevalences:
            return []
        metrics = {name for token in self.tokens.items for name in token.names}
        metrics |= {name for figure in self.named_figures for name in figure.metrics}
        if not metrics & (PREVALENCE_DEPENDENT - {"prevalence"}):
            return []
        first = prevalences[0]
        is_after_at = self.is_after_at(first, most_between=1)
        if not (is_after_at or self.has_cue(CueKind.ASSUMED, CueKind.CONDITION)):
            return []
        # "15% at a prevalence of 1%, and 67% at 10%"
        named = {figure.number.start for figure in self.named_figures}
        bare = (
            first._replace(number=number, name=number)
            for before, number in pairwise(self.tokens.items)
            if before.kind is Kind.PREPOSITION and number.is_percent and number.start not in named
        )
        return sorted((*prevalences, *bare), key=lambda figure: figure.start)

    @cached_property
    def figures(self) -> list[NamedFigure]:
        """Those that it asserts."""
        return [figure for figure in self.named_figures if figure not in self.supposed]

    @cached_property
    def reach(self) -> Reach:
        return Reach(self.tokens, self.cues, self.named_figures)

    def elsewhere(self, figure: NamedFigure) -> Elsewhere | None:
        reason = self.reach.elsewhere(figure)
        if reason is Elsewhere.ASSUMED and self.supposed:
            # What follows from a prevalence can be judged, unless the test is assumed too.
            of_the_test = (
                other for other in self.figures if not PREVALENCE_DEPENDENT & {*other.metrics}
            )
            return reason if any(self._is_a_premise(other) for other in of_the_test) else None
        return reason

    def _is_a_premise(self, figure: NamedFigure) -> bool:
        results = (other.start for other in self.figures if PREVALENCE_DEPENDENT & {*other.metrics})
        return figure.start < min(results, default=len(self.text)) and bool(
            self.reach.elsewhere(figure)
        )
