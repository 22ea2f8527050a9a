"""The phrases that make one number: with its sign, its interval, its bound and its other forms."""

from journal_check.writeups.grammar.joining import Join, grown
from journal_check.writeups.grammar.kinds import Kind
from journal_check.writeups.grammar.parts import DIGITS, FIGURE, PAUSE, SHARE
from journal_check.writeups.grammar.phrases import (
    Found,
    Phrase,
    before,
    either,
    maybe,
    named,
    not_after,
    not_before,
    up_to,
)
from journal_check.writeups.grammar.tokens import Digits, Token

LEVELS = ("80", "90", "95", "97.5", "97,5", "99")


def is_round(denominator: int) -> bool:
    """Whether "k in n" is a way of speaking, and not a count."""
    return denominator <= 20 or str(denominator).rstrip("0") == "1"


def _compound(found: Found) -> list[Token] | None:
    tens, units = found["tens"], found["units"]
    if not (tens.is_in_words and units.is_in_words):
        return None
    if tens.whole_number < 20 or units.whole_number >= 10:
        return None
    total = str(tens.whole_number + units.whole_number)
    return grown(found, digits=(Digits(total, tens.start, units.end),))


def _percentage(found: Found) -> list[Token]:
    return grown(found, kind=Kind.NUMBER, is_percent=True)


def _average(found: Found) -> list[Token]:
    is_percent = any(token.is_percent for token in found.tokens)
    return grown(found, kind=Kind.NUMBER, is_percent=is_percent, is_average=True)


def _level(found: Found) -> list[Token] | None:
    level = found["level"]
    if level.digits[0].text not in LEVELS or not level.is_percent:
        return None
    return grown(found, found["label"], level=level.digits[0].text)


def _with_interval(found: Found) -> list[Token] | None:
    figure, low, high, label = found["figure"], found["low"], found["high"], found.get("label")
    if not label:  # Then only brackets round the figure itself make it an interval.
        is_around = any(low.size <= figure.size * scale <= high.size for scale in (1, 100, 0.01))
        is_range = found["between"].kind in (Kind.DASH, Kind.TO) and Kind.NUMBER in (
            low.kind,
            high.kind,
        )
        if not ("opening" in found and "closing" in found and (is_around or is_range)):
            return None
    is_closed = "closing" in found and ("opening" in found or "inner_opening" in found)
    whole = figure._replace(
        end=found["closing"].end if is_closed else high.end,
        ends=(low, high),
        level=label.level if label else "95",
        restatements=tuple(token for token in found.tokens[1:] if token.kind is Kind.FRACTION),
    )
    return [whole, *found.part("name"), *([] if is_closed else found.part("closing"))]


def _no_figure(found: Found) -> list[Token]:
    return grown(found, kind=Kind.OTHER_NUMBER)


def _k_in_n(found: Found) -> list[Token] | None:
    top, bottom = found["top"], found["bottom"]
    if not 0 < bottom.whole_number >= top.whole_number or "cell" in found:
        return None
    if found["joiner"].kind is Kind.IN and not is_round(bottom.whole_number):
        return None
    share = top._replace(
        kind=Kind.FRACTION,
        end=bottom.end,
        digits=(*top.digits, *bottom.digits),
        restatements=(*found.part("early"), *found.part("late")),
        # "900 of 1,000" counts cases, where "9 out of 10" is a way of speaking.
        is_k_in_n=is_round(bottom.whole_number)
        and (found.typed("joiner") != "of" or bottom.whole_number <= 20),
        is_in_words=top.is_in_words or bottom.is_in_words,
    )
    return [share, *found.part("first_noun"), *found.part("last_noun")]


def _qualified(found: Found) -> list[Token] | None:
    if "the" in found["figure"].skipped:  # "Above the 2% base rate" is no bound on it.
        return None
    relation = "="
    if found.has(Kind.AT_LEAST, Kind.OR_MORE):
        relation = ">="
    elif found.has(Kind.AT_MOST, Kind.OR_LESS):
        relation = "<="
    is_about, is_nearly = found.has(Kind.ABOUT, Kind.NEARLY), found.has(Kind.NEARLY)
    return grown(found, found["figure"], relation=relation, is_about=is_about, is_nearly=is_nearly)


def _restated(found: Found) -> list[Token] | None:
    first, *others = (token for token in found.tokens if token.digits)
    if "loosely" in found and not others[-1].is_about:
        return None
    return grown(found, restatements=(*first.restatements, *others))


_COUNTED_THINGS = either(Kind.WARNINGS, Kind.EVENTS, Kind.CASES, Kind.TRADES, Kind.PEOPLE)
_QUALIFIERS = either(Kind.ABOUT, Kind.NEARLY, Kind.AT_LEAST, Kind.AT_MOST)
_AFTERTHOUGHT = either(Kind.OR_MORE, Kind.OR_LESS)
_P_VALUE = (Kind.OTHER_MEASURE, either(Kind.AT_MOST, Kind.EQUALS), Kind.NUMBER)
_INTERVAL_LABEL = (
    maybe(Kind.PREPOSITION, Kind.FROM),
    named("label", Kind.INTERVAL),
    maybe(
        (Kind.OPEN, Kind.INTERVAL, Kind.CLOSE),  # "confidence interval [CI]"
        (Kind.NUMBER, before(Kind.EQUALS, Kind.COMMA, Kind.OPEN, DIGITS, Kind.RANGE)),  # "CI 95%"
    ),
    up_to(2, Kind.EQUALS, Kind.COMMA, Kind.OF, Kind.FROM, Kind.DASH, Kind.RANGE),
    maybe(named("inner_opening", Kind.OPEN)),
)

NUMBER_JOINS = (
    Join(
        Phrase(
            "tens and units in words",
            parts=(named("tens", Kind.COUNT), named("units", Kind.COUNT)),
            examples={"There were twenty-three false positives.": "fp 23"},
        ),
        _compound,
    ),
    Join(
        Phrase(
            "a number, then the word per cent",
            parts=(DIGITS, Kind.PERCENT),
            examples={"Recall was 90 percent.": "recall 90%"},
        ),
        _percentage,
    ),
    Join(
        Phrase(
            "a mean with its spread",
            parts=(
                DIGITS,
                either((Kind.PLUS_MINUS, DIGITS), (Kind.OPEN, Kind.PLUS_MINUS, DIGITS, Kind.CLOSE)),
            ),
            examples={"Accuracy was 0.95 ± 0.01.": "?accuracy 0.95"},
        ),
        _average,
    ),
    Join(
        Phrase(
            "the level of an interval",
            parts=(named("level", DIGITS), maybe(Kind.DASH), named("label", Kind.INTERVAL)),
            examples={"PPV was 40% (90% CI 31-49).": "precision 40% [31% 49%]"},
        ),
        _level,
    ),
    Join(
        Phrase(
            "a figure with its interval",
            parts=(
                named("figure", FIGURE),
                maybe(
                    (Kind.OPEN, Kind.FRACTION, Kind.CLOSE),
                    (
                        named("name", either(Kind.METRIC, Kind.ADJECTIVE)),
                        before((either(Kind.COMMA, Kind.OPEN), Kind.INTERVAL)),
                    ),
                ),
                maybe(PAUSE),
                maybe((_P_VALUE, PAUSE, before(Kind.INTERVAL))),
                maybe((named("opening", Kind.OPEN), maybe((Kind.FRACTION, PAUSE)))),
                maybe(_INTERVAL_LABEL),
                named("low", DIGITS),
                named("between", either(Kind.DASH, Kind.TO, PAUSE)),
                named("high", DIGITS),
                maybe(named("closing", Kind.CLOSE)),
            ),
            examples={
                "NPV was 0.99 [0.97, 1.00].": "npv 0.99 [0.97 1.00]",
                "It had 90% recall (95% CI: 83 to 94).": "recall 90% [83% 94%]",
            },
        ),
        _with_interval,
    ),
    Join(
        Phrase(
            "a range in words",
            parts=(
                Kind.RANGE,
                maybe(Kind.PREPOSITION, Kind.FROM),
                DIGITS,
                either(Kind.AND, Kind.TO),
                DIGITS,
            ),
            examples={"We saw between 70% and 95% sensitivity.": ""},
        ),
        _no_figure,
    ),
    Join(
        Phrase(
            "a range with a dash",
            parts=(
                not_after(Kind.FROM, (either(Kind.FROM, Kind.OPEN), _QUALIFIERS)),
                DIGITS,
                either(Kind.DASH, Kind.TO),
                DIGITS,
                not_before(Kind.SLASH),
            ),
            examples={"Recall was 70%-95%.": ""},
        ),
        _no_figure,
    ),
    Join(
        Phrase(
            "a measurement",
            parts=(DIGITS, Kind.UNIT),
            examples={"The probe has a precision of 0.1 mm.": ""},
        ),
        _no_figure,
    ),
    Join(
        Phrase(
            "a difference",
            parts=(
                either(
                    (either(Kind.PLUS_MINUS, Kind.PLUS, Kind.SIGN), DIGITS),
                    # In «с 1% на 10%», it is the end of a change.
                    (not_after((Kind.FROM, DIGITS)), Kind.BY, maybe(Kind.ABOUT), DIGITS),
                    (Kind.NUMBER, before(Kind.DIFFERENCE, Kind.COMPARATIVE)),
                ),
            ),
            examples={"Recall was 12% higher.": "", "It gained +5% recall.": ""},
        ),
        _no_figure,
    ),
    Join(
        Phrase(
            "so many out of so many",
            parts=(
                named("top", Kind.COUNT),
                maybe((Kind.OPEN, named("early", Kind.NUMBER), Kind.CLOSE)),
                either(
                    named(
                        "first_noun",
                        maybe(Kind.RIGHT, Kind.WRONG, Kind.PROFITABLE),
                        maybe(_COUNTED_THINGS),
                    ),
                    named("cell", Kind.CELL),
                ),
                named("joiner", either(Kind.IN, Kind.OF)),
                named("bottom", Kind.COUNT),
                maybe(
                    (
                        maybe(named("last_noun", _COUNTED_THINGS)),
                        Kind.OPEN,
                        named("late", Kind.NUMBER),
                        Kind.CLOSE,
                    )
                ),
            ),
            examples={"It finds nine events in ten.": "recall 9/10"},
        ),
        _k_in_n,
    ),
    Join(
        Phrase(
            "a bound, or a rough figure",
            parts=(
                either(up_to(2, _QUALIFIERS, least=1), before((FIGURE, _AFTERTHOUGHT))),
                named("figure", FIGURE),
                maybe(_AFTERTHOUGHT),
            ),
            examples={
                "Recall is over 85%.": "recall >=85%",
                "PPV is 20% or less.": "precision <=20%",
            },
        ),
        _qualified,
    ),
    Join(
        Phrase(
            "one figure in several forms",
            parts=(
                either(
                    (
                        Kind.FRACTION,
                        up_to(
                            3,
                            (Kind.EQUALS, SHARE),
                            (
                                maybe(Kind.COMMA),
                                maybe(Kind.AND),
                                named("loosely", Kind.NUMBER),
                                not_before(
                                    Kind.METRIC,
                                    Kind.ADJECTIVE,
                                    Kind.CELL,
                                    Kind.OTHER_MEASURE,
                                    Kind.WARNINGS,
                                    Kind.EVENTS,
                                ),
                            ),
                            (Kind.OPEN, Kind.NUMBER, Kind.CLOSE),
                            least=1,
                        ),
                    ),
                    (Kind.NUMBER, Kind.OPEN, Kind.FRACTION, Kind.CLOSE),
                    (Kind.NUMBER, Kind.EQUALS, Kind.FRACTION),
                ),
            ),
            examples={"PPV is 2/13, or about 15.4%.": "precision 2/13, precision 15.4%"},
        ),
        _restated,
    ),
)
