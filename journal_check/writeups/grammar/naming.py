"""Gives numbers the names that stand beside them, one name or a list at a time."""

from collections.abc import Iterator, Sequence

from journal_check.writeups.grammar.kinds import Kind
from journal_check.writeups.grammar.links import ARROW, DIRECT, FROM_AND_TO, LINKS, MORE_THAN
from journal_check.writeups.grammar.parts import (
    ANY_NAME,
    ANY_NUMBER,
    ANY_WORD,
    DIGITS,
    NOUN,
    PAUSE,
    SHARE,
    WHERE,
)
from journal_check.writeups.grammar.phrases import (
    END,
    Found,
    Phrase,
    Shape,
    after,
    anything_but,
    before,
    either,
    maybe,
    named,
    not_after,
    not_before,
    up_to,
)
from journal_check.writeups.grammar.readings import NamedFigure, is_ratio, named_figure
from journal_check.writeups.grammar.tokens import Token, Tokens

_NEXT_NAME = either((Kind.COMMA, maybe(Kind.AND)), Kind.AND, Kind.SLASH)
_NEXT_VALUE = either((PAUSE, maybe(Kind.AND)), Kind.AND, Kind.SLASH)
_MEASURE = either(Kind.METRIC, Kind.OTHER_MEASURE)
_NAMES = Shape(named("names", ANY_NAME, up_to(11, (_NEXT_NAME, ANY_NAME))))
# In "recall 90%, 15% precision", the second number is not of the first one's list.
_VALUES = Shape(
    named(
        "values",
        ANY_NUMBER,
        up_to(11, (_NEXT_VALUE, ANY_NUMBER, not_before(ANY_NAME, Kind.ADJECTIVE))),
    )
)
_SEPARATORS = (Kind.COMMA, Kind.SEMICOLON, Kind.AND, Kind.SLASH)
_HAS_ITS_OWN_FIGURE = Shape(
    either(
        (
            up_to(2, Kind.IS, Kind.EQUALS, Kind.OF, least=1),
            Kind.NUMBER,
            not_before(Kind.METRIC, Kind.ADJECTIVE),
        ),
        (Kind.EQUALS, either(Kind.COUNT, Kind.FRACTION)),
    )
)
_ENDS_AN_ITEM = Shape(
    maybe(Kind.EACH),
    either(
        (WHERE, not_before(Kind.METRIC, Kind.CELL)),
        (Kind.PREPOSITION, Kind.METRIC, Kind.OF),
        (up_to(2, ANY_WORD, least=1), either(Kind.STOP, PAUSE, END)),  # "70% out of sample"
        Kind.BY,
        PAUSE,
        Kind.AND,
        Kind.VERSUS,
        Kind.OPEN,
        Kind.CLOSE,
        Kind.STOP,
        END,
    ),
)
_ENDS_A_CLAUSE = Shape(either(PAUSE, Kind.OPEN, Kind.CLOSE, Kind.STOP, END))
_COUNTS_SOMETHING = Shape(
    either(Kind.WARNINGS, Kind.EVENTS, (Kind.CELL, not_before(Kind.EQUALS, Kind.COUNT)))
)

FIGURE_FIRST = Phrase(
    "a figure, then its name",
    parts=(
        either(
            (not_after(Kind.PREPOSITION), Kind.NUMBER, before(Kind.ADJECTIVE)),
            (SHARE, before(Kind.METRIC)),
            (after(Kind.PREPOSITION), Kind.NUMBER, Kind.OF, before(Kind.METRIC)),
            (
                not_after(Kind.OF, Kind.OTHER_MEASURE),
                DIGITS,
                maybe((Kind.OPEN, Kind.NUMBER, Kind.CLOSE)),
                maybe(Kind.IS, (Kind.CASES, Kind.OF)),
                before((Kind.CELL, not_before(Kind.PER, Kind.METRIC))),
            ),
        ),
        named("name", either(Kind.METRIC, Kind.ADJECTIVE, Kind.CELL)),
    ),
    examples={"It is 91% sensitive, with 495 false positives.": "recall 91%, fp 495"},
)
FIGURE_FOR_NAME = Phrase(
    "figures, then what they are for",
    parts=(
        *_VALUES.parts,
        Kind.FOR,
        named("names", _MEASURE, up_to(11, (_NEXT_NAME, _MEASURE))),
        not_before(Kind.IS, Kind.EQUALS, Kind.OF, Kind.NUMBER, Kind.OPEN),
    ),
    examples={"We get 0.15 for precision.": "precision 0.15"},
)
MORE_FIGURES = Phrase(
    "another figure for the same names",
    parts=(
        maybe(Kind.EACH),
        maybe(
            (
                maybe(Kind.OPEN),
                WHERE,
                up_to(
                    8,
                    either(NOUN, Kind.CASES, Kind.EVENTS, Kind.COUNT, Kind.UNIT, Kind.OTHER_NUMBER),
                    either(Kind.OTHER_MEASURE, Kind.AT_LEAST, Kind.AT_MOST, Kind.EACH),
                    (
                        after(Kind.PREPOSITION, Kind.OTHER_MEASURE, Kind.OF),
                        Kind.NUMBER,
                        maybe(Kind.METRIC),
                    ),
                    (after(Kind.PREPOSITION), Kind.METRIC, Kind.OF),  # "at a prevalence of"
                    either(Kind.BY, Kind.AND, Kind.PREPOSITION, Kind.IN, Kind.OF),
                    least=1,
                    shortest=True,
                ),
                maybe(Kind.CLOSE),
            ),
            (Kind.OPEN, up_to(3, NOUN, least=1), Kind.CLOSE),
            up_to(2, ANY_WORD, least=1),  # "90% out of sample"
        ),
        either(
            (
                either(
                    (maybe(PAUSE), either(Kind.AND, Kind.VERSUS, Kind.CLAUSE)),
                    PAUSE,
                    (Kind.OPEN, Kind.VERSUS),
                ),
                maybe(
                    # «для женщин — 80%»
                    (maybe(WHERE, Kind.BY), up_to(4, NOUN, least=1), Kind.DASH),
                    (
                        maybe(Kind.CLAUSE, Kind.AND),
                        either(WHERE, Kind.BY),
                        up_to(2, Kind.CYRILLIC_WORD, least=1),
                    ),
                ),
            ),
            # "Higher (92%) than MRI (69%)"
            (
                Kind.CLOSE,
                either(Kind.THAN, Kind.VERSUS),
                up_to(4, NOUN, Kind.AND, WHERE),
                Kind.OPEN,
            ),
        ),
        before(SHARE, (Kind.COUNT, either(Kind.AND, Kind.COMMA), Kind.NUMBER)),
    ),
    examples={"Recall was 91% in May and 84% in June.": "recall 91%, recall 84%"},
)
ONE_FIGURE_FIRST = Phrase(
    "one figure, then two names",
    parts=(
        Kind.METRIC,
        Kind.AND,
        named("name", Kind.METRIC),
        before(
            Kind.STOP,
            Kind.CLOSE,
            END,
            (either(WHERE, Kind.WORD), up_to(9, NOUN, WHERE), either(Kind.STOP, END)),
        ),
    ),
    examples={"It had 100% precision and recall.": "precision 100%, recall 100%"},
)
A_DIFFERENCE = Phrase(
    "a difference in a metric",
    parts=(
        after(
            Kind.DIFFERENCE,
            (Kind.DIFFERENCE, either(Kind.IN, Kind.OF, Kind.FOR, Kind.CYRILLIC_WORD)),
            (Kind.DIFFERENCE, either(Kind.IN, Kind.OF), ANY_WORD),
        ),
        ANY_NAME,
    ),
    examples={"The gain in recall was 5%.": ""},
)
NOT_A_RESULT = Phrase(
    "a share of people, a rate or a sum, after a number",
    parts=(
        either(
            (Kind.OF, anything_but(Kind.EVENTS)),
            either(Kind.PEOPLE, Kind.CASES, Kind.PER),
            (either(Kind.PLUS, Kind.SIGN, Kind.SLASH), either(DIGITS, Kind.OPEN)),
        ),
    ),
    examples={"Recall: 20% of rows are kept.": "", "FP: 3 per day": ""},
)


class Naming:
    """The places in `taken` have a name already, and it adds to them."""

    def __init__(self, sentence: Tokens, taken: set[int]) -> None:
        self.sentence, self.tokens, self.taken = sentence, sentence.items, taken
        self.tells_of_change = sentence.has(Kind.CHANGE) and not sentence.has(Kind.RANGE)
        self.number_before = {
            found.place("name"): found.start for found in FIGURE_FIRST.everywhere(sentence)
        }

    def figures(self) -> Iterator[NamedFigure]:
        for found in _NAMES.everywhere(self.sentence):
            names = self._listed(found, "names")
            if A_DIFFERENCE.at(self.sentence, names[0]) and not self.tells_of_change:
                continue
            if backward := self._backward(names[0]):
                yield from (*backward, *self._after_backward(names, backward[0].number))
                names = names[1:]
            if names:
                yield from self._forward(names)
        for place in self.number_before:
            if self.tokens[place].kind is Kind.ADJECTIVE:
                yield from self._backward(place)
        for found in MORE_THAN.everywhere(self.sentence):
            yield from self._paired(
                [found.place("name")] * 2, [found.place("first"), found.place("last")]
            )
        for found in FIGURE_FOR_NAME.everywhere(self.sentence):
            names = self._listed(found, "names")
            yield from self._paired(names, self._listed(found, "values")[-len(names) :])

    def _after_backward(self, names: list[int], number: Token) -> Iterator[NamedFigure]:
        """The rest of "100% precision and recall", and of "60% recall versus 40%"."""
        if both := ONE_FIGURE_FIRST.at(self.sentence, names[0]):
            yield from filter(None, [named_figure(both["name"], number)])
        if len(names) == 1 and self.sentence.kind_at(names[0] + 1) is Kind.VERSUS:
            yield from self._paired(names, self._more(names[0], number, 1))

    def _listed(self, found: Found | None, part: str) -> list[int]:
        """The places of a list's items."""
        places = found.places(part) if found else ()
        return [place for place in places if self.tokens[place].kind not in _SEPARATORS]

    def _backward(self, place: int) -> list[NamedFigure]:
        name, number = self.tokens[place], self.number_before.get(place)
        if number is None or name.follows_article:
            return []
        later = _HAS_ITS_OWN_FIGURE.at(self.sentence, place + 1)
        if later and later.end - 1 not in self.taken:
            return []
        if self.tokens[number].is_in_words and name.kind is not Kind.CELL:
            return []
        return self._paired([place], [number])

    def _forward(self, names: list[int]) -> list[NamedFigure]:
        last = names[-1]
        change = ARROW.at(self.sentence, last + 1)
        if self.tells_of_change:
            change = FROM_AND_TO.at(self.sentence, last + 1) or change
        if change and self.tokens[last].kind is Kind.METRIC:
            ends = self._paired([last, last], [change.place("first"), change.place("last")])
            return [
                end._replace(change="from" if end.number.start == change["first"].start else "to")
                for end in ends
            ]
        for phrase in LINKS:
            link = phrase.at(self.sentence, last + 1)
            if link and (figures := self._linked(names, link, is_direct=phrase is DIRECT)):
                return figures
        return []

    def _linked(self, names: list[int], link: Found, is_direct: bool) -> list[NamedFigure]:
        places = self._listed(_VALUES.at(self.sentence, link.end), "values")
        around = self.sentence.kinds[max(names[0] - 1, 0) : places[0] + 2]
        # "Recall and precision were all 100%."
        is_plural = any(self.sentence.typed(token) in ("were", "are") for token in link.tokens)
        is_for_each = len(places) == 1 and (Kind.EACH in around or is_plural)
        # "At this cut-off, recall and precision were x and y": the list starts after the comma.
        opens_with_an_aside = self.sentence.kinds.startswith(
            Kind.OTHER_MEASURE + Kind.COMMA, names[0]
        )
        if opens_with_an_aside and len(places) == len(names) - 1:
            names = names[1:]
        if len(places) < len(names) and not is_for_each:
            # In "a good recall and a precision of 15%", the figure is the last name's alone.
            is_apart = not link.tokens or link.is_only(Kind.EQUALS, Kind.OPEN, Kind.DASH)
            if len(places) > 1 or not (self.tokens[names[-1]].follows_article or is_apart):
                return []
            names = names[-1:]
        has_sign, places = self.tokens[places[-1]].is_percent, places[: len(names)]
        if not self._can_follow(self.tokens[names[-1]], link, is_direct, places[-1], has_sign):
            return []
        has_sign |= is_direct and self._is_bare_percentage(places[-1])
        figures: list[NamedFigure] = []
        while paired := self._paired(names, places * (len(names) // len(places)), has_sign):
            figures += paired
            has_sign |= paired[0].number.is_percent
            if not (places := self._more(places[-1], paired[0].number, len(names))):
                break
        return figures

    def _is_bare_percentage(self, place: int) -> bool:
        """An F1 of 90.2 can only be one, unless a unit follows."""
        number = self.tokens[place]
        return number.kind is Kind.NUMBER and number.size > 20 and not self._is_word(place + 1)

    def _is_word(self, place: int) -> bool:
        return self.sentence.kind_at(place) in (Kind.WORD, Kind.CYRILLIC_WORD)

    def _can_follow(
        self, name: Token, link: Found, is_direct: bool, place: int, has_sign: bool
    ) -> bool:
        number = self.tokens[place]
        if NOT_A_RESULT.at(self.sentence, place + 1):
            return False
        if link.is_only(Kind.COMMA) and not _ENDS_A_CLAUSE.at(self.sentence, place + 1):
            return False
        if number.kind is not Kind.COUNT or name.kind is Kind.OTHER_MEASURE or has_sign:
            return not link.is_only(Kind.IN) or name.kind is Kind.METRIC
        # A whole number may count anything, so it must stand right beside its name.
        if not is_direct or link.is_only(Kind.IN) or _COUNTS_SOMETHING.at(self.sentence, place + 1):
            return False
        if name.kind is Kind.CELL:
            return not link.is_only(Kind.OF) and bool(link.tokens or not number.is_in_words)
        is_loose = not link.tokens or link.is_only(Kind.OPEN, Kind.COMMA)
        is_loose &= number.digits[0].text != "1,000"  # With a decimal comma.
        return not self._is_word(place + 1) and (is_ratio(name) or not is_loose)

    def _more(self, last: int, like: Token, count: int) -> list[int]:
        """The places of the next `count` figures for the same names."""
        more = MORE_FIGURES.at(self.sentence, last + 1)
        listed = self._listed(more and _VALUES.at(self.sentence, more.end), "values")
        if not (places := listed[:count]):
            return []
        number = self.tokens[places[-1]]
        is_for_each = len(places) == 1 and self.sentence.kind_at(places[0] + 1) is Kind.EACH
        is_alike = (number.kind, number.is_percent) == (like.kind, like.is_percent)
        if like.is_percent and number.kind is not Kind.OTHER_NUMBER and number.size > 1:
            is_alike |= self.tokens[listed[-1]].is_percent or not self.tokens[last].is_percent
        if (len(places) == count or is_for_each) and is_alike:
            return places if _ENDS_AN_ITEM.at(self.sentence, places[-1] + 1) else []
        return []

    def _paired(
        self, names: Sequence[int], places: Sequence[int], has_sign: bool = False
    ) -> list[NamedFigure]:
        if len(names) != len(places) or not self.taken.isdisjoint(places):
            return []
        has_sign |= self.tokens[places[-1]].is_percent  # In "90 and 95%", one sign serves both.
        figures = []
        for name, place in zip(names, places, strict=True):
            number = self.tokens[place]
            as_percent = has_sign and number.kind is not Kind.OTHER_NUMBER and number.size > 1
            if figure := named_figure(self.tokens[name], number, as_percent):
                figures.append(figure)
        if figures or any(self.tokens[name].kind is Kind.OTHER_MEASURE for name in names):
            self.taken.update(places)
        return figures
