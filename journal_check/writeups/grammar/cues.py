"""The words of a sentence that say whose its figures are."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from journal_check.writeups.grammar.citations import citations_in
from journal_check.writeups.grammar.kinds import CueKind, Kind
from journal_check.writeups.grammar.lexicon import WordTree, cue_words
from journal_check.writeups.grammar.parts import ANY_WORD
from journal_check.writeups.grammar.phrases import Shape, either, maybe, named, not_before, up_to
from journal_check.writeups.grammar.tokens import Tokens, Word

SPLITS = (CueKind.TRAINING, CueKind.VALIDATION, CueKind.TEST)

_VERSION = re.compile(r"(?i)v\d+(?:\.\d+)*")
_YEAR = re.compile(r"(?:19|20)\d\d")
_PLURAL = re.compile(r"[^sui]s$")
_BEFORE_A_YEAR = ("in", "for", "during", "в", "за")
_MODIFIERS = up_to(3, ANY_WORD, Kind.COUNT, Kind.EVENTS)
_RESTRICTION = (  # "with diabetes", "over 65"
    either(Kind.PREPOSITION, Kind.FROM, ANY_WORD, Kind.OTHER_NUMBER, Kind.COUNT),
    up_to(4, ANY_WORD, Kind.EVENTS, Kind.COUNT, Kind.OTHER_NUMBER),
)
_SUBGROUP = Shape(
    either(
        (
            Kind.AMONG,
            not_before((up_to(2, ANY_WORD), either(Kind.WARNINGS, Kind.EVENTS, Kind.NON_EVENTS))),
            named(
                "among",
                up_to(4, ANY_WORD, Kind.COUNT, Kind.PEOPLE, Kind.GROUP, Kind.CASES, least=1),
            ),
        ),
        (
            either(Kind.IN, Kind.FOR, Kind.PREPOSITION),
            named(
                "part",
                _MODIFIERS,
                either((Kind.PEOPLE, maybe(_RESTRICTION)), (Kind.GROUP, up_to(2, ANY_WORD))),
            ),
        ),
    )
)


# "For small tumours, ...". One thing alone may be the author's name for the model.
_OPENING_FOR = Shape(
    Kind.FOR, named("things", up_to(4, ANY_WORD, Kind.EVENTS, Kind.COUNT, least=1)), Kind.COMMA
)


class Cue(NamedTuple):
    kind: CueKind
    start: int
    end: int
    is_bare: bool = False  # One word, such as "test", that is often meant otherwise.


def listed_cues(words: Sequence[Word], tree: WordTree[CueKind]) -> Iterator[Cue]:
    typed, index = [word[0] for word in words], 0
    while index < len(words):
        end, kind = tree.longest(typed, index) or (index + 1, None)
        if kind:
            yield Cue(kind, words[index].start(), words[end - 1].end(), end == index + 1)
        index = end


def cues_of(words: Sequence[Word], sentence: Tokens) -> list[Cue]:
    cues = [cue for cue in listed_cues(words, cue_words("cues")) if _counts(cue, words, sentence)]
    intervals = {token.end for token in sentence.items if token.ends}
    cues += [
        Cue(CueKind.CITATION, *span)
        for span in citations_in(sentence.text)
        if span[1] not in intervals
    ]
    for number, word in enumerate(words):
        if word[0][0] in "vV" and _VERSION.fullmatch(word[0]):
            cues.append(Cue(CueKind.EARLIER, *word.span()))
        elif _YEAR.fullmatch(word[0]) and number and words[number - 1][0].lower() in _BEFORE_A_YEAR:
            cues.append(Cue(CueKind.YEAR, *word.span()))
    for found in _SUBGROUP.everywhere(sentence):
        cues.append(Cue(CueKind.SUBGROUP, found.tokens[0].end, found.tokens[-1].end))
    if opening := _OPENING_FOR.at(sentence, 0):
        things = opening.part("things")
        is_a_purpose = sentence.typed(things[0]).endswith("ing")  # "For finding tumours"
        if _PLURAL.search(sentence.typed(things[-1])) and not is_a_purpose:
            cues.append(Cue(CueKind.SUBGROUP, opening.tokens[0].end, things[-1].end))
    return sorted(cues, key=lambda cue: cue.start)


def _counts(cue: Cue, words: Sequence[Word], sentence: Tokens) -> bool:
    if cue.kind is CueKind.BEFORE:
        return cue.start == words[0].start()
    if cue.kind is CueKind.MEAN:
        following = sentence.between(cue.end, cue.end + 40)[:1]
        return len(words) <= 3 or any(token.kind is Kind.METRIC for token in following)
    return True
