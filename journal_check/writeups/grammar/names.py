"""The phrases that make one name of a metric, or take a name away."""

from journal_check.writeups.grammar.joining import Join, grown, joined_up
from journal_check.writeups.grammar.kinds import Kind
from journal_check.writeups.grammar.numbers import NUMBER_JOINS
from journal_check.writeups.grammar.parts import ANY_WORD, DIGITS, NAME
from journal_check.writeups.grammar.phrases import (
    Found,
    Phrase,
    anything_but,
    before,
    either,
    maybe,
    named,
    not_after,
    not_before,
    up_to,
)
from journal_check.writeups.grammar.tokens import Token, Tokens

_PAIRS = (("precision", "npv"), ("lr_plus", "lr_minus"))


def simplified(sentence: Tokens) -> Tokens:
    """With each number and each name as one token."""
    return joined_up(sentence, (*NUMBER_JOINS, *NAME_JOINS))


def _two_halves(found: Found) -> list[Token] | None:
    name = next(token for token in found.tokens if token.kind in (Kind.METRIC, Kind.PAIR))
    pair = next((pair for pair in _PAIRS if name.names[0] in pair), None)
    if pair is None:
        return None
    metric_of = {"positive": pair[:1], "negative": pair[1:]}
    return [
        token._replace(kind=Kind.METRIC, names=metric_of[token.names[0]])
        if token.kind is Kind.HALF
        else token
        for token in found.tokens
        if token.kind is not Kind.PAIR
    ]


def _other_measure(found: Found) -> list[Token]:
    return grown(found, kind=Kind.OTHER_MEASURE)


def _complement(found: Found) -> list[Token] | None:
    return _other_measure(found) if found.typed("one") == "1" else None


def _reaction(found: Found) -> list[Token] | None:
    return _other_measure(found) if found.typed("name").startswith("sensitiv") else None


def _plain_word(found: Found) -> list[Token]:
    return grown(found, kind=Kind.WORD)


def _glossed(found: Found) -> list[Token] | None:
    first, *others = (token for token in found.tokens if token.kind in (Kind.METRIC, Kind.CELL))
    shared = tuple(name for name in first.names if all(name in other.names for other in others))
    if not shared and "synonym" in found:
        return None
    return grown(found, names=shared or others[-1].names, is_percent=found.has(Kind.PERCENT))


def _averaged(found: Found) -> list[Token]:
    return grown(found, found.get("after") or found["before"], is_average=True)


_IN_BRACKETS = (Kind.OPEN, up_to(8, anything_but(Kind.OPEN, Kind.CLOSE), least=1), Kind.CLOSE)

NAME_JOINS = (
    Join(
        Phrase(
            "two names that share their words",
            parts=(
                either(
                    (
                        Kind.HALF,
                        maybe(_IN_BRACKETS),
                        either(Kind.AND, Kind.COMMA, Kind.SLASH),
                        maybe(Kind.HALF),
                        maybe(_IN_BRACKETS),
                        either(Kind.METRIC, Kind.PAIR),
                    ),
                    (Kind.METRIC, either(Kind.AND, Kind.SLASH), Kind.HALF),
                    (
                        Kind.METRIC,
                        up_to(8, anything_but(Kind.METRIC, Kind.CELL, Kind.HALF), least=1),
                        Kind.COMMA,
                        Kind.HALF,
                        before(Kind.DASH, Kind.IS),
                    ),
                ),
            ),
            examples={
                "Positive and negative predictive values: 31% and 99%": "precision 31%, npv 99%"
            },
        ),
        _two_halves,
    ),
    Join(
        Phrase(
            "a name that means something else",
            parts=(either((Kind.SPOILS_A_NAME, Kind.METRIC), Kind.PAIR),),
            examples={"Insulin sensitivity was 45%.": ""},
        ),
        _other_measure,
    ),
    Join(
        Phrase(
            "one minus a metric",
            parts=(named("one", Kind.COUNT), Kind.DASH, Kind.METRIC),
            examples={"Specificity = 1 − FPR": ""},
        ),
        _complement,
    ),
    Join(
        Phrase(
            "sensitivity to something that is no event",
            parts=(not_after(Kind.NUMBER), named("name", Kind.METRIC), Kind.TO, before(Kind.WORD)),
            examples={"Sensitivity to penicillin was 45%.": ""},
        ),
        _reaction,
    ),
    Join(
        Phrase(
            "a part of a name that stands alone",
            parts=(either(Kind.SPOILS_A_NAME, Kind.HALF),),
            examples={"Recall for mass screening was 90%.": "recall 90%"},
        ),
        _plain_word,
    ),
    Join(
        Phrase(
            "a name with its abbreviation, its unit or a narrower name",
            parts=(
                NAME,
                either(
                    up_to(
                        9,
                        (Kind.OPEN, up_to(2, NAME, ANY_WORD, least=1), Kind.CLOSE),
                        (either(Kind.COMMA, Kind.OPEN), Kind.PERCENT, maybe(Kind.CLOSE)),
                        (
                            maybe(Kind.OPEN, Kind.COMMA),
                            Kind.INTERVAL,
                            maybe(Kind.CLOSE),
                            not_before(DIGITS),
                        ),
                        least=1,
                    ),
                    (
                        named("synonym", NAME),
                        not_before(DIGITS, Kind.EQUALS, Kind.IS, Kind.OPEN, Kind.OF),
                    ),
                ),
            ),
            examples={
                "Точность (accuracy) равна 0,95.": "accuracy 0,95",
                "Recall (%): 9.5": "recall 9.5%",
            },
        ),
        _glossed,
    ),
    Join(
        Phrase(
            "an average over classes",
            parts=(
                either(
                    (Kind.AVERAGED, named("after", NAME)),
                    (
                        named("before", NAME),
                        either(
                            (Kind.AVERAGED, not_before(NAME)),
                            (Kind.OPEN, Kind.AVERAGED, Kind.CLOSE),
                        ),
                    ),
                ),
            ),
            examples={"Weighted F1 is 0.6.": "?f1 0.6"},
        ),
        _averaged,
    ),
)
