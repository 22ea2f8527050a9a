"""Where a text names a rule or a group: one of the journal's, or one that it does not have."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from journal_check.journal.model import Journal
from journal_check.writeups.grammar.cues import SPLITS, Cue
from journal_check.writeups.grammar.kinds import CueKind, Kind
from journal_check.writeups.grammar.lexicon import cue_words, stem_of
from journal_check.writeups.grammar.sentences import Sentence, sentence_of
from journal_check.writeups.grammar.tokens import Token
from journal_check.writeups.judging.model import ALL_CASES, MAIN_RULE, Aside

PREPOSITIONS = (Kind.IN, Kind.FOR, Kind.AMONG, Kind.PREPOSITION, Kind.BY, Kind.OF)

_WORD = re.compile(r"\d+(?:[.,]\d+)?|[^\W\d_]+(?:['’]s\b)?|[<>≤≥]")
_NUMBERS = (Kind.NUMBER, Kind.COUNT, Kind.OTHER_NUMBER)
_THRESHOLDS = (CueKind.THRESHOLD, CueKind.OTHER_THRESHOLD)
_PLAIN_WORDS = (Kind.WORD, Kind.CYRILLIC_WORD)
_AT_LEVEL = re.compile(r"(?:[<>≤≥@]=?|\bτ ?=|\bt ?=) ?(-?\d+(?:[.,]\d+)?)(?![\d.,]*\s?%)")


class Axis(Enum):
    RULE = auto()
    GROUP = auto()


class Mention(NamedTuple):
    axis: Axis
    start: int
    end: int
    name: str | None = None  # None for one that the journal does not have.
    aside: Aside | None = None  # What such a one is.
    is_sure: bool = True  # Else a figure that holds without it is taken to hold.
    is_weak: bool = False  # As "our" and "overall" are: any name beside it says more.
    is_passing: bool = False  # It is only compared with, or mentioned.


def stems_of(text: str) -> tuple[str, ...]:
    return tuple(stem_of(word.replace(",", ".")) for word in _WORD.findall(text))


class Names:
    """The names of one journal's rules and groups."""

    def __init__(self, journal: Journal) -> None:
        labels = journal.answer_labels
        groups = [group for group in journal.groups[1:] if not group.where.naming(labels)]
        self.has_groups = bool(groups)
        self.names: dict[tuple[str, ...], tuple[Axis, str]] = {}
        self.splits: dict[CueKind, set[str]] = {}
        self.thresholds: dict[float, set[str]] = {}
        for rule in journal.rules:
            self._add(Axis.RULE, rule.name or MAIN_RULE, (rule.name or "", *rule.called))
            for label in rule.answer.labels:
                if label.threshold:
                    self.thresholds.setdefault(label.threshold.level, set()).add(
                        rule.name or MAIN_RULE
                    )
        for group in groups:
            self._add(Axis.GROUP, group.name, (group.name, *group.called))
        self.first_stems = {stems[0] for stems in self.names}
        self.lengths = sorted({len(stems) for stems in self.names}, reverse=True)
        period = {
            str(end.text)[:4] for end in (journal.coverage.start, journal.coverage.end) if end
        }
        described = (
            journal.title,
            journal.coverage.population,
            journal.event.written.definition,
            journal.event.label.column,
        )
        self.study_stems = {
            *stems_of(" ".join(filter(None, described))),
            *(period if len(period) == 1 else ()),
        }
        self._found: dict[str, list[Mention]] = {}

    def _add(self, axis: Axis, name: str, spellings: Sequence[str]) -> None:
        for spelling in filter(stems_of, spellings):
            self.names.setdefault(stems_of(spelling), (axis, name))
            words = _WORD.findall(spelling)
            end, kind = cue_words("cues").longest(words, 0) or (0, None)
            if axis is Axis.GROUP and end == len(words) and kind and kind in SPLITS:
                self.splits.setdefault(kind, set()).add(name)

    def in_text(self, text: str) -> list[Mention]:
        if text not in self._found:
            sentence = sentence_of(text)
            named = list(self._by_name(sentence))
            named += [each for each in self._by_threshold(sentence) if not _overlaps(each, named)]
            usual = (self._by_cue(cue, sentence) for cue in sentence.cues)
            mentions = [*named, *(each for each in usual if each and not _overlaps(each, named))]
            mentions = [each._replace(is_passing=_is_passing(each, sentence)) for each in mentions]
            self._found[text] = sorted(mentions, key=lambda mention: mention.start)
        return self._found[text]

    def is_of_the_study(self, text: str) -> bool:
        """Whether these words say no more than the journal says of all its cases."""
        generic = [
            cue
            for cue in sentence_of(text).cues
            if cue.kind in (CueKind.GENERIC, CueKind.ALL, CueKind.OWN, CueKind.OURS)
        ]
        return all(
            stem_of(word[0]) in self.study_stems
            or any(cue.start <= word.start() < cue.end for cue in generic)
            for word in _WORD.finditer(text)
            if not word[0][0].isdigit()
        )

    def has_other_words(self, label: str) -> bool:
        """Whether it says more than which of the journal's tables it is."""
        for mention in reversed(self.in_text(label)):
            label = f"{label[: mention.start]} {label[mention.end :]}"
        parts = [cue for cue in sentence_of(label).cues if cue.kind is CueKind.PART]
        for cue in reversed(parts):
            label = f"{label[: cue.start]} {label[cue.end :]}"
        is_a_number = re.fullmatch(r"[\d.\s]+", label) and label.strip()
        return bool(is_a_number) or not self.is_of_the_study(label)

    def _by_name(self, sentence: Sentence) -> Iterator[Mention]:
        stems = stems_of(sentence.text) if self.names else ()
        if self.first_stems.isdisjoint(stems):
            return
        words, index = list(_WORD.finditer(sentence.text)), 0
        while index < len(words):
            keys = (stems[index : index + length] for length in self.lengths)
            key = next((key for key in keys if key in self.names), ())
            if key:
                axis, name = self.names[key]
                mention = Mention(
                    axis, words[index].start(), words[index + len(key) - 1].end(), name
                )
                if len(key) > 1 or _is_a_name(mention, sentence):
                    yield mention
            index += max(len(key), 1)

    def _by_threshold(self, sentence: Sentence) -> Iterator[Mention]:
        """As in "at a cut-off of 0.5", and as in "score ≥ 0.5" if a rule has that level."""
        figures = [figure.number for figure in sentence.figures]
        for cue in (cue for cue in sentence.cues if cue.kind in _THRESHOLDS):
            near = [
                *sentence.tokens.between(cue.end, cue.end + 40)[:4],
                *sentence.tokens.between(max(cue.start - 16, 0), cue.start)[-1:],
            ]
            levels = (
                token
                for token in near
                if token.kind in _NUMBERS and token.digits and token not in figures
            )
            if level := next(levels, None):
                yield self._of_level(level, min(cue.start, level.start), max(cue.end, level.end))
        for found in _AT_LEVEL.finditer(sentence.text) if len(self.thresholds) > 1 else ():
            rules = self.thresholds.get(float(found[1].replace(",", ".")), set())
            if len(rules) == 1 and not any(n.start <= found.start(1) < n.end for n in figures):
                yield Mention(Axis.RULE, *found.span(), next(iter(rules)))

    def _of_level(self, level: Token, start: int, end: int) -> Mention:
        rules = self.thresholds.get(level.size) or (
            level.is_percent and self.thresholds.get(level.size / 100)
        )
        if not rules:
            # A journal with no threshold may have been labelled at this one.
            return Mention(
                Axis.RULE, start, end, aside=Aside.OTHER_THRESHOLD, is_sure=bool(self.thresholds)
            )
        if len(rules) == 1:
            return Mention(Axis.RULE, start, end, next(iter(rules)))
        return Mention(
            Axis.RULE, start, end, MAIN_RULE if MAIN_RULE in rules else min(rules), is_weak=True
        )

    def _by_cue(self, cue: Cue, sentence: Sentence) -> Mention | None:
        text, of_group = sentence.text[cue.start : cue.end], Mention(Axis.GROUP, cue.start, cue.end)
        if cue.kind is CueKind.OURS:
            return Mention(Axis.RULE, cue.start, cue.end, MAIN_RULE, is_weak=True)
        if cue.kind is CueKind.OTHER_MODEL:
            return Mention(Axis.RULE, cue.start, cue.end, aside=Aside.OTHER_MODEL)
        if cue.kind is CueKind.RIVAL:
            return Mention(Axis.RULE, cue.start, cue.end, aside=Aside.OTHER_MODEL, is_sure=False)
        if cue.kind is CueKind.OTHER_THRESHOLD and not any(self._by_threshold(sentence)):
            return Mention(
                Axis.RULE, cue.start, cue.end, aside=Aside.OTHER_THRESHOLD, is_sure=False
            )
        if cue.kind is CueKind.ALL and _means_all_cases(cue, sentence):
            return of_group._replace(name=ALL_CASES, is_weak=True)
        if cue.kind in SPLITS:
            return self._split(cue, of_group, sentence)
        if cue.kind is CueKind.YEAR and text not in self.study_stems:
            return of_group._replace(aside=Aside.EARLIER, is_sure=False)
        if cue.kind is CueKind.SUBGROUP and not self.is_of_the_study(text):
            return of_group._replace(aside=Aside.SUBGROUP, is_sure=False)
        return None

    def _split(self, cue: Cue, mention: Mention, sentence: Sentence) -> Mention | None:
        # The first of "the training and test sets".
        is_listed = any(
            other.kind in SPLITS and 0 < other.start - cue.end <= 5 for other in sentence.cues
        )
        if cue.is_bare and not (is_listed or _is_a_name(mention, sentence)):
            return None
        groups = self.splits.get(cue.kind, set())
        if len(groups) == 1:
            return mention._replace(name=next(iter(groups)))
        if cue.kind is CueKind.TEST and not self.has_groups:
            return None if cue.is_bare else mention._replace(name=ALL_CASES)
        if groups or (cue.is_bare and cue.kind is CueKind.TEST):
            return None
        # All of a journal's cases may be what its author calls the test or the validation set.
        return mention._replace(aside=Aside.OTHER_SPLIT, is_sure=cue.kind is CueKind.TRAINING)


def _overlaps(mention: Mention, others: Sequence[Mention]) -> bool:
    return any(other.start < mention.end and mention.start < other.end for other in others)


def _is_a_name(mention: Mention, sentence: Sentence) -> bool:
    """A letter, a number or a word such as "test" is one only where it is used as one."""
    word, tokens = sentence.text[mention.start : mention.end], sentence.tokens
    if any(figure.number.start <= mention.start < figure.number.end for figure in sentence.figures):
        return False
    kinds = [token.kind for token in sentence_of(word).tokens.items]
    is_ordinary = (
        len(word) <= 2
        or not kinds
        or kinds[0] in _NUMBERS
        or word.lower().startswith(("train", "тест", "обучени", "valid"))
    )
    if not is_ordinary or not any(
        token.kind in _PLAIN_WORDS for token in tokens.items if token.start != mention.start
    ):
        return word != "a" or len(sentence.words) == 1
    parts = [
        cue
        for cue in sentence.cues
        if cue.kind is CueKind.PART or (cue.kind in SPLITS and not cue.is_bare)
    ]
    if any(cue.start - 1 <= mention.end and mention.start <= cue.end + 1 for cue in parts):
        return word != "a"
    before, after = (
        sentence.text[: mention.start].rstrip(),
        tokens.between(mention.end, mention.end + 3)[:1],
    )
    previous = tokens.between(max(mention.start - 12, 0), mention.start)[-1:]
    if word == "a" or (word == "A" and not before):
        return False
    follows_preposition = any(
        token.kind in (Kind.IN, Kind.FOR, Kind.BY, Kind.PREPOSITION, Kind.OPEN)
        for token in previous
    )
    # "For the test" and "the test's recall" are of a diagnostic test.
    if word.lower() == "test" and before.lower().endswith(("the", "this", "our", " a")):
        return any(token.kind is Kind.METRIC for token in after)
    # The second of "on train and test".
    follows_a_name = word.lower() == "test" and any(
        cue.kind in SPLITS and 0 < mention.start - cue.end <= len(" and the ")
        for cue in sentence.cues
    )
    leads = follows_a_name or any(token.kind in (Kind.METRIC, Kind.EQUALS) for token in after)
    return follows_preposition or leads or (word.isupper() and word.isalpha())


def _means_all_cases(cue: Cue, sentence: Sentence) -> bool:
    """Not so in "all but one", "overall accuracy" or "the total number"."""
    word = sentence.text[cue.start : cue.end].lower()
    following = sentence.tokens.between(cue.end, cue.end + 3)[:1]
    if not cue.is_bare or not following:
        return True
    if word in ("all", "все", "всего", "total", "combined"):
        return following[0].kind in (Kind.COMMA, Kind.EQUALS, Kind.OPEN, Kind.CLOSE, Kind.STOP) or (
            following[0].kind is Kind.METRIC and word != "all"
        )
    return following[0].names != ("accuracy",)


def _is_passing(mention: Mention, sentence: Sentence) -> bool:
    for cue in sentence.cues:
        if cue.kind in (CueKind.COMPARED, CueKind.MENTIONED) and 0 <= mention.start - cue.end < 30:
            between = sentence.tokens.between(cue.end, mention.start)
            if len(between) <= 2 and all(
                token.kind in (*PREPOSITIONS, *_PLAIN_WORDS, Kind.THAT) for token in between
            ):
                return True
    return False
