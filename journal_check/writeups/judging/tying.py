"""Which of a sentence's names belongs to which of its figures."""

from collections.abc import Sequence
from itertools import pairwise

from journal_check.writeups.grammar.kinds import CueKind, Kind
from journal_check.writeups.grammar.readings import NamedFigure
from journal_check.writeups.grammar.sentences import Sentence
from journal_check.writeups.judging.mentions import PREPOSITIONS, Mention
from journal_check.writeups.judging.model import Aside

_WORDS = (Kind.WORD, Kind.CYRILLIC_WORD)
_PARTING = (Kind.AND, Kind.VERSUS, Kind.SLASH, Kind.THAN)


class Tying:
    """For the mentions of one axis, in the order of the sentence."""

    def __init__(self, sentence: Sentence, mentions: Sequence[Mention]) -> None:
        self.sentence, self.tokens, self.figures = sentence, sentence.tokens, sentence.figures
        self.mentions = self._merged(mentions)
        self.followers = {figure.number.start: self._right_after(figure) for figure in self.figures}

    def mention_of(self, figure: NamedFigure) -> Mention | None:
        if figure.change == "from":  # What the sentence is about is where the change ends.
            return self.followers.get(figure.number.start)
        return (
            self._in_order(figure)
            or self.followers.get(figure.number.start)
            or self._before(figure)
            or self._later_in_clause(figure)
            or self._in_an_earlier_clause(figure)
            or self._foreign_further_on(figure)
        )

    def _kinds(self, start: int, end: int) -> list[Kind]:
        return [token.kind for token in self.tokens.between(start, end)]

    def _has_figure(self, start: int, end: int) -> bool:
        return any(start <= figure.number.start < end for figure in self.figures)

    def _merged(self, mentions: Sequence[Mention]) -> list[Mention]:
        """The narrowest speaks for a phrase such as "smokers in the test set"."""
        merged: list[Mention] = []
        for mention in mentions:
            if not merged or not self._is_one_phrase(merged[-1], mention):
                merged.append(mention)
                continue
            first = merged.pop()
            narrowest = max(
                (mention, first), key=lambda each: (each.name is None, not each.is_weak)
            )
            merged.append(
                narrowest._replace(start=first.start, end=mention.end, is_passing=first.is_passing)
            )
        return merged

    def _is_one_phrase(self, first: Mention, second: Mention) -> bool:
        kinds = self._kinds(first.end, second.start)
        if second.is_passing != first.is_passing or self._has_figure(first.end, second.start):
            return False
        follows_a_figure = self._has_figure(0, first.start)
        is_parted = any(
            kind in _PARTING or (kind is Kind.COMMA and follows_a_figure) for kind in kinds
        )
        # "Although the baseline is simple, our recall is ..."
        is_contrast = Kind.COMMA in kinds and second.is_weak and first.aside is Aside.OTHER_MODEL
        is_list = (
            None not in (first.name, second.name)
            and Kind.COMMA in kinds
            and not (first.is_weak or second.is_weak)
        )
        return (
            len(kinds) <= 4
            and not (is_parted or is_list or is_contrast)
            and self.sentence.reach.in_one_clause(first.end, second.start)
        )

    def _in_order(self, figure: NamedFigure) -> Mention | None:
        """As in "A is better than B (x vs y)" and "x and y on A and B"."""
        series = [
            other
            for other in self.figures
            if (other.name, other.metrics) == (figure.name, figure.metrics)
        ]
        if len(series) < 2 or figure not in series or figure.change:
            return None
        start, end = series[0].number.start, series[-1].number.end
        if any(start < mention.start < end for mention in self.mentions):
            return None
        before = [mention for mention in self.mentions if mention.end <= start]
        after = [mention for mention in self.mentions if mention.start >= end]
        for listed in (before[-len(series) :], after[: len(series)]):
            is_list = not any(self._has_figure(a.end, b.start) for a, b in pairwise(listed))
            if len(listed) == len(series) and is_list:
                # In "compared with B, A is better (x vs y)", A comes first all the same.
                return sorted(listed, key=lambda each: each.is_passing)[series.index(figure)]
        # "It beats the baseline (x vs y)": the first is of whatever the sentence is about.
        if len(series) == 2 and before and before[-1].is_passing:
            return before[-1] if figure is series[1] else None
        return None

    def _right_after(self, figure: NamedFigure) -> Mention | None:
        """As in "60% on train" and "60% (train)"."""
        mention = next((each for each in self.mentions if each.start >= figure.number.end), None)
        if not mention or mention.is_passing:
            return None
        kinds = self._kinds(figure.end, mention.start)
        if self._has_figure(figure.end, mention.start) or len(kinds) > 3:
            return None
        following = self.tokens.between(mention.end, mention.end + 20)[:1]
        if kinds == [Kind.OPEN]:
            return mention if [token.kind for token in following] != [Kind.EQUALS] else None
        is_attached = not kinds or (
            kinds[0] in PREPOSITIONS
            and all(kind in (*PREPOSITIONS, *_WORDS, Kind.COUNT) for kind in kinds)
        )
        return mention if is_attached else None

    def _before(self, figure: NamedFigure) -> Mention | None:
        at = figure.number.start
        for mention in reversed([each for each in self.mentions if each.start < at]):
            if mention.is_passing and not self._leads_straight_to(mention, figure):
                continue
            if mention in self.followers.values():
                return None
            return mention if self._reaches(mention, at) else None
        return None

    def _reaches(self, mention: Mention, at: int) -> bool:
        """A comparison that is over, as in "A beats B with a recall of x", does not stop it."""
        passed = [
            each for each in self.mentions if each.is_passing and mention.end <= each.start < at
        ]
        return self.sentence.reach.in_one_clause(passed[-1].end if passed else mention.end, at)

    def _leads_straight_to(self, mention: Mention, figure: NamedFigure) -> bool:
        """As in "than the baseline (60%)" and "unlike the baseline, whose recall is"."""
        start = (
            figure.name.start
            if mention.end <= figure.name.start < figure.number.start
            else figure.number.start
        )
        kinds = [kind for kind in self._kinds(mention.end, start) if kind not in _WORDS]
        if kinds == [Kind.OPEN] and self._is_first_of_two(figure):
            return False
        return Kind.BREAKS in kinds[:2] or all(
            kind in (Kind.OPEN, Kind.EQUALS, Kind.DASH) for kind in kinds
        )

    def _is_first_of_two(self, figure: NamedFigure) -> bool:
        return any(
            other.name == figure.name and other.number.start > figure.number.start
            for other in self.figures
        )

    def _later_in_clause(self, figure: NamedFigure) -> Mention | None:
        """As in "a recall of x and a precision of y on the test set"."""
        for other in self.figures:
            mention = self.followers[other.number.start]
            if mention and other.number.start > figure.number.start:
                is_rival = any(
                    each.metrics == figure.metrics
                    and figure.number.start < each.number.start <= other.number.start
                    for each in self.figures
                )
                is_near = self.sentence.reach.in_one_clause(figure.end, other.number.start)
                return mention if is_near and (other.change == "to" or not is_rival) else None
        return None

    def _foreign_further_on(self, figure: NamedFigure) -> Mention | None:
        """As in "99% accuracy can be had by doing nothing"."""
        for mention in (each for each in self.mentions if each.start >= figure.end):
            is_parted = not {*_PARTING, Kind.COMMA, Kind.OPEN}.isdisjoint(
                self._kinds(figure.end, mention.start)
            )
            is_near = not is_parted and self.sentence.reach.in_one_clause(figure.end, mention.start)
            # People who are named this late are more often the study's own than some of them.
            is_foreign = mention.name is None and mention.aside is not Aside.SUBGROUP
            if is_near and is_foreign and not mention.is_passing:
                return mention._replace(is_sure=False)
        return None

    def _in_an_earlier_clause(self, figure: NamedFigure) -> Mention | None:
        at = figure.number.start
        earlier = [each for each in self.mentions if each.start < at and not each.is_passing]
        if not earlier:
            return None
        mention = earlier[-1]
        cues = [cue.kind for cue in self.sentence.cues if mention.end <= cue.start < at]
        if mention.name is None and CueKind.OWN in cues:
            return None
        return mention._replace(is_sure=False) if mention.name is None else mention
