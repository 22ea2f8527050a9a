"""How far a cue reaches in its sentence, and so which figures it sets aside."""

from collections.abc import Sequence
from enum import StrEnum

from journal_check.writeups.grammar.cues import Cue
from journal_check.writeups.grammar.kinds import CueKind, Kind
from journal_check.writeups.grammar.readings import NamedFigure
from journal_check.writeups.grammar.tokens import Token, Tokens


class Elsewhere(StrEnum):
    """Where the words alone put a figure that is not this study's result."""

    OTHER_WORK = "other-work"
    AIM = "aim"
    ASSUMED = "assumed"
    EARLIER = "earlier"
    AVERAGE = "average"


PUTS = {
    CueKind.OTHER_WORK: Elsewhere.OTHER_WORK,
    CueKind.CITATION: Elsewhere.OTHER_WORK,
    CueKind.AIM: Elsewhere.AIM,
    CueKind.EARLIER: Elsewhere.EARLIER,
    CueKind.BEFORE: Elsewhere.EARLIER,
    CueKind.AVERAGE: Elsewhere.AVERAGE,
    CueKind.MEAN: Elsewhere.AVERAGE,
    CueKind.ASSUMED: Elsewhere.ASSUMED,
    CueKind.CONDITION: Elsewhere.ASSUMED,
}
_OWN = (CueKind.OWN, CueKind.OURS)
_SEPARATORS = (Kind.COMMA, Kind.AND)


class Reach:
    def __init__(
        self, sentence: Tokens, cues: Sequence[Cue], figures: Sequence[NamedFigure]
    ) -> None:
        self.sentence, self.cues, self.figures = sentence, cues, figures

    def elsewhere(self, figure: NamedFigure) -> Elsewhere | None:
        if figure.number.is_average or figure.name.is_average:
            return Elsewhere.AVERAGE
        reasons = {
            PUTS[cue.kind] for cue in self.cues if cue.kind in PUTS and self._reaches(cue, figure)
        }
        return next((reason for reason in Elsewhere if reason in reasons), None)

    def in_one_clause(self, start: int, end: int) -> bool:
        """A comparison opens a clause too, and what is in brackets stays in them."""
        depth = 0
        for token in self.sentence.between(start, end):
            if token.kind in (Kind.OPEN, Kind.CLOSE):
                depth += 1 if token.kind is Kind.OPEN else -1
            if depth < 0 or (depth == 0 and token.kind in (Kind.CLAUSE, Kind.SEMICOLON)):
                return False
        return not self._comparisons(start, end)

    def _comparisons(self, start: int, end: int) -> list[Cue]:
        """But for the "above" of a bound, which is a part of its number."""
        compared = self._cues_between(start, end, CueKind.COMPARED)
        numbers = [figure.number for figure in self.figures] if compared else []
        return [cue for cue in compared if not any(n.start <= cue.start < n.end for n in numbers)]

    def _cues_between(self, start: int, end: int, *kinds: CueKind) -> list[Cue]:
        return [cue for cue in self.cues if cue.kind in kinds and start <= cue.start < end]

    def _reaches(self, cue: Cue, figure: NamedFigure) -> bool:
        if cue.kind is CueKind.CITATION:
            return self._is_cited(cue, figure)
        if cue.kind is CueKind.MEAN:
            following = self.sentence.between(cue.end, figure.name.start)
            return cue.start < figure.name.start and all(
                _is_of_a_list(token) for token in following
            )
        if cue.start < figure.number.start:
            return self._reaches_forward(cue, figure)
        return cue.kind not in (CueKind.CONDITION, CueKind.BEFORE) and self._reaches_back(
            cue, figure
        )

    def _is_cited(self, citation: Cue, figure: NamedFigure) -> bool:
        """It covers its sentence, but for "our" figures and the other side of a comparison."""
        at = figure.number.start
        for cue in self.cues:
            if cue.kind in _OWN and cue.start < at and self.in_one_clause(cue.end, at):
                return False
        if citation.start > at:
            return not self._comparisons(figure.end, citation.start)
        compared = self._comparisons(0, citation.start)
        pauses = self.sentence.between(citation.end, at)
        return not (compared and any(token.kind is Kind.COMMA for token in pauses))

    def _reaches_forward(self, cue: Cue, figure: NamedFigure) -> bool:
        at = figure.number.start
        if not self.in_one_clause(cue.end, at):
            return False
        is_compared_with = bool(self._comparisons(max(cue.start - 20, 0), cue.start))
        # "This meets the target: recall is ..."
        if cue.kind is CueKind.AIM and is_compared_with and self._has_verb(figure):
            return False
        between = self.sentence.between(cue.end, at)
        separators = [token for token in between if token.kind in _SEPARATORS]
        if not separators:
            return True
        if (
            self._cues_between(separators[0].end, at, *_OWN, CueKind.ACHIEVED)
            and cue.kind is not CueKind.AVERAGE
        ):
            # "Last year, we saw" is still of last year.
            is_opening = cue.kind in (
                CueKind.EARLIER,
                CueKind.BEFORE,
            ) and not self._figures_between(0, at)
            return is_opening and not self._comparisons(0, cue.start)
        if cue.kind is CueKind.CONDITION or is_compared_with:
            return all(token.kind is Kind.AND for token in separators)
        is_reported = any(token.kind is Kind.THAT for token in between)
        return cue.kind is not CueKind.AIM or is_reported or not self._has_verb(figure)

    def _reaches_back(self, cue: Cue, figure: NamedFigure) -> bool:
        """As in "a recall of 90% and a precision of 50% would be needed"."""
        later = self._figures_between(figure.number.end, cue.start)
        if not self.in_one_clause(figure.end, cue.start):
            return False
        if later and self._has_verb(figure) and cue.kind is CueKind.AIM:
            return False
        if self._cues_between(figure.end, cue.start, *_OWN) and self._has_verb(figure):
            return False
        last = max(other.end for other in (figure, *later))
        between = [token.kind for token in self.sentence.between(last, cue.start)]
        if between == [Kind.OPEN]:  # "50% (target)"
            return self.sentence.text[cue.end :].lstrip().startswith((")", "]"))
        stops = {*_SEPARATORS, Kind.OPEN, Kind.BREAKS, Kind.THAT, Kind.FROM, Kind.DASH}
        is_verb_of_its_own = cue.kind in (CueKind.AIM, CueKind.ASSUMED) and self._has_verb(figure)
        return stops.isdisjoint(between) and not is_verb_of_its_own

    def _figures_between(self, start: int, end: int) -> list[NamedFigure]:
        return [figure for figure in self.figures if start <= figure.number.start < end]

    def _has_verb(self, figure: NamedFigure) -> bool:
        link = self.sentence.between(figure.name.end, figure.number.start)
        return any(token.kind is Kind.IS for token in link)


def _is_of_a_list(token: Token) -> bool:
    return token.kind in (Kind.METRIC, Kind.OTHER_MEASURE, *_SEPARATORS)
