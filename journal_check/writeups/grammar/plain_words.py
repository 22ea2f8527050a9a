"""Shares that are put in plain words, such as "nine warnings in ten are right".

Each phrase has a `share` and a `verdict`. It may have a `noun` for what is counted, a `whole` of
which the share is a count, the same share `restated`, and a `topic` that must be the event.
"""

from collections.abc import Iterator

from journal_check.writeups.grammar.kinds import Kind
from journal_check.writeups.grammar.parts import ANY_WORD, FIGURE, PAUSE, SHARE, WHERE
from journal_check.writeups.grammar.phrases import (
    END,
    Found,
    Phrase,
    before,
    either,
    maybe,
    named,
    not_before,
    up_to,
)
from journal_check.writeups.grammar.readings import WIN_RATE, NamedFigure
from journal_check.writeups.grammar.tokens import Digits, Token, Tokens

_METRIC_OF_VERDICT = {
    Kind.RIGHT: "precision",
    Kind.WRONG: "false_discovery_rate",
    Kind.FINDS: "recall",
    Kind.MISSES: "false_negative_rate",
    Kind.PROFITABLE: WIN_RATE,
    Kind.TESTED_POSITIVE: "precision",
    Kind.SUFFERS: "prevalence",
}
_VERDICT_OF_CELL = {"tp": Kind.RIGHT, "fp": Kind.WRONG}
_NUMBERS = ("share", "whole", "restated", "restated_last")
_NOUNS = (Kind.WARNINGS, Kind.EVENTS, Kind.PEOPLE)

_WHOSE = up_to(  # "from the rule"
    2,
    (maybe(WHERE, Kind.FROM, Kind.BY), up_to(3, ANY_WORD, Kind.PEOPLE, Kind.COUNT, least=1)),
    shortest=True,
)
_ARE = up_to(2, Kind.IS, Kind.DASH)
_RESTATED = maybe((Kind.OPEN, named("restated", Kind.NUMBER), Kind.CLOSE))
_RIGHT_OR_WRONG = either(Kind.RIGHT, Kind.WRONG)
_FOUND_OR_MISSED = either(Kind.FINDS, Kind.MISSES)
_OF_SO_MANY = (
    Kind.OF,
    maybe(named("whole", Kind.COUNT)),
    maybe(ANY_WORD),
    named("noun", either(Kind.WARNINGS, Kind.EVENTS, Kind.THEM)),
)
_TRADES = either(Kind.TRADES, Kind.WARNINGS)
_SUBJECTS = (up_to(2, ANY_WORD), either(Kind.PEOPLE, Kind.CASES))
_TOPIC = named("topic", up_to(5, ANY_WORD, Kind.EVENTS, least=1))
_OF_EVENTS = (maybe(Kind.OF), up_to(2, ANY_WORD, Kind.RIGHT), Kind.EVENTS)

PLAIN_PHRASES = (
    Phrase(
        "a share of warnings, then a verdict",
        parts=(
            named("share", SHARE),
            maybe(Kind.OF),
            up_to(2, ANY_WORD),
            Kind.WARNINGS,
            _WHOSE,
            _ARE,
            named("verdict", either(_RIGHT_OR_WRONG, Kind.CELL)),
            not_before(ANY_WORD, Kind.WARNINGS),
            _RESTATED,
        ),
        examples={"90% of the rule's warnings are right.": "precision 90%"},
    ),
    Phrase(
        "a share of right warnings",
        parts=(named("share", SHARE), named("verdict", Kind.RIGHT), Kind.WARNINGS),
        examples={"Правило даёт 90% верных сигналов.": "precision 90%"},
    ),
    Phrase(
        "a verdict, then a share of warnings",
        parts=(
            named("verdict", _RIGHT_OR_WRONG),
            _ARE,
            named("share", SHARE),
            maybe(Kind.OF),
            maybe(Kind.CYRILLIC_WORD),
            Kind.WARNINGS,
        ),
        examples={"Верны 15% сигналов.": "precision 15%"},
    ),
    Phrase(
        "right so much of the time",
        parts=(
            either(Kind.WARNINGS, Kind.WARNS),
            up_to(5, ANY_WORD, Kind.COMMA),
            _ARE,
            named("verdict", _RIGHT_OR_WRONG),
            maybe(Kind.IN),
            named("share", SHARE),
            before(
                (maybe(Kind.OF), Kind.CASES),
                (Kind.OF, Kind.WORD),
                either(Kind.STOP, Kind.COMMA, Kind.SEMICOLON, Kind.CLOSE, END),
            ),
        ),
        examples={"When it fires, it is wrong 85% of the time.": "false_discovery_rate 85%"},
    ),
    Phrase(
        "of so many, a number, then a verdict",
        parts=(
            _OF_SO_MANY,
            _WHOSE,
            maybe(Kind.COMMA),
            named("share", FIGURE),
            _RESTATED,
            _ARE,
            named("verdict", either(_RIGHT_OR_WRONG, _FOUND_OR_MISSED, Kind.CELL)),
            not_before(ANY_WORD, Kind.WARNINGS, Kind.EVENTS),
            maybe((Kind.OPEN, named("restated_last", Kind.NUMBER), Kind.CLOSE)),
        ),
        examples={"Of 585 alerts, 90 were right (15%).": "precision 90/585, precision 15%"},
    ),
    Phrase(
        "of so many, a verdict, then a number",
        parts=(
            _OF_SO_MANY,
            maybe(Kind.COMMA),
            up_to(2, ANY_WORD),
            named("verdict", either(_RIGHT_OR_WRONG, _FOUND_OR_MISSED)),
            _ARE,
            named("share", FIGURE),
            not_before(ANY_WORD, Kind.WARNINGS, Kind.EVENTS, Kind.CASES, Kind.PEOPLE, Kind.CELL),
            _RESTATED,
        ),
        examples={"Из 100 событий правило находит 90.": "recall 90/100"},
    ),
    Phrase(
        "a share of them, then a verdict",
        parts=(
            named("share", SHARE),
            Kind.OF,
            named("noun", Kind.THEM),
            _ARE,
            named("verdict", either(_RIGHT_OR_WRONG, Kind.CELL)),
            not_before(ANY_WORD, Kind.WARNINGS),
        ),
        examples={"It raised many alerts, and 15% of them were right.": "precision 15%"},
    ),
    Phrase(
        "finds a share of events",
        parts=(
            named("verdict", _FOUND_OR_MISSED),
            named("share", SHARE),
            _OF_EVENTS,
            not_before((maybe(ANY_WORD), Kind.IS)),  # "We found 12% of events were mild."
            _RESTATED,
        ),
        examples={"It misses 10% of large outages.": "false_negative_rate 10%"},
    ),
    Phrase(
        "a share of events is found",
        parts=(
            named("share", SHARE),
            _OF_EVENTS,
            _ARE,
            named("verdict", _FOUND_OR_MISSED),
            not_before(Kind.IN, Kind.PREPOSITION),  # "... were found in the north."
            _RESTATED,
        ),
        examples={"90% of events were caught.": "recall 90%"},
    ),
    Phrase(
        "finds so many of so many",
        parts=(
            named("verdict", _FOUND_OR_MISSED),
            named("share", Kind.FRACTION),
            either(
                (_SUBJECTS, maybe(named("with", Kind.PREPOSITION)), maybe(_TOPIC)),
                named("things", up_to(2, ANY_WORD)),
            ),
            _RESTATED,
            before(PAUSE, Kind.STOP, Kind.OPEN, Kind.CLOSE, Kind.AND, Kind.CLAUSE, WHERE, END),
        ),
        examples={"It missed 3 of 50.": "false_negative_rate 3/50"},
    ),
    Phrase(
        "so many warnings, of which so many were right",
        parts=(
            named("whole", Kind.COUNT),
            up_to(2, ANY_WORD),
            Kind.WARNINGS,
            maybe(Kind.COMMA),
            Kind.OF_WHOM,
            named("share", FIGURE),
            _RESTATED,
            _ARE,
            named("verdict", either(_RIGHT_OR_WRONG, Kind.CELL)),
        ),
        examples={"It gave 585 alerts, of which 90 were real.": "precision 90/585"},
    ),
    Phrase(
        "positive in so many, of whom so many had the condition",
        parts=(
            either(
                (named("verdict", Kind.TESTED_POSITIVE), maybe(Kind.IN, Kind.PREPOSITION)),
                before((Kind.COUNT, maybe(_SUBJECTS), Kind.TESTED_POSITIVE)),
            ),
            named("whole", Kind.COUNT),
            maybe(_SUBJECTS),
            maybe(named("verdict_last", Kind.TESTED_POSITIVE)),
            maybe(Kind.COMMA),
            Kind.OF_WHOM,
            named("share", Kind.COUNT),
            _RESTATED,
            maybe(Kind.SUFFERS, (Kind.IS, Kind.RIGHT)),
            maybe(_TOPIC),
            not_before(Kind.IS),
        ),
        examples={"It was positive in 40, of whom 27 had sepsis.": "precision 27/40 of sepsis"},
    ),
    Phrase(
        "of so many people, so many had the condition",
        parts=(
            either(
                (
                    Kind.OF,
                    named("whole", Kind.COUNT),
                    _SUBJECTS,
                    maybe(ANY_WORD),
                    maybe(Kind.COMMA),
                    before(Kind.COUNT),
                ),
                before((Kind.FRACTION, _SUBJECTS)),
            ),
            named("share", FIGURE),
            maybe(_SUBJECTS),
            _RESTATED,
            named("verdict", maybe(Kind.SUFFERS), _TOPIC),
        ),
        examples={
            "Of 308 adults, 109 (35%) had sepsis.": "prevalence 109/308 of sepsis, "
            "prevalence 35% of sepsis"
        },
    ),
    Phrase(
        "a share of trades, then how they ended",
        parts=(
            named("share", SHARE),
            maybe(Kind.OF),
            up_to(2, ANY_WORD),
            either(
                (_TRADES, _WHOSE, _ARE, before(Kind.PROFITABLE)),
                (Kind.TRADES, _ARE, before(Kind.RIGHT)),
                before(
                    (either(Kind.PROFITABLE, Kind.RIGHT), Kind.TRADES), (Kind.PROFITABLE, _TRADES)
                ),
            ),
            named("win", either(Kind.PROFITABLE, Kind.RIGHT)),
        ),
        examples={"Six trades in ten were profitable.": "win_rate 6/10"},
    ),
    Phrase(
        "wins a share of trades",
        parts=(
            named("win", Kind.PROFITABLE),
            maybe(WHERE),
            named("share", SHARE),
            maybe(Kind.OF),
            Kind.TRADES,
        ),
        examples={"It wins 60% of its trades.": "win_rate 60%"},
    ),
    Phrase(
        "of so many trades, a number, then how they ended",
        parts=(
            Kind.OF,
            named("whole", Kind.COUNT),
            _TRADES,
            maybe(Kind.COMMA),
            named("share", FIGURE),
            _ARE,
            named("win", Kind.PROFITABLE),
        ),
        examples={"Из 50 сигналов 20 отрабатывают.": "win_rate 20/50"},
    ),
    Phrase(
        "how trades end, then how often",
        parts=(
            named("win", Kind.PROFITABLE),
            up_to(3, ANY_WORD, Kind.EVENTS),
            maybe(Kind.IN),
            named("share", SHARE),
            before((maybe(Kind.OF), Kind.CASES), Kind.STOP, END),
        ),
        examples={"Breakouts were followed by a rally 55% of the time.": "win_rate 55%"},
    ),
    Phrase(
        "a warning, then the chance of what it warns of",
        parts=(
            either(Kind.WARNINGS, Kind.WARNS),
            up_to(8, ANY_WORD, Kind.COMMA, Kind.IS, Kind.SAYS, Kind.EVENTS),
            named("share", Kind.NUMBER),
            named("win", Kind.CHANCE),
        ),
        examples={"An alert means a 30% chance of sepsis.": "win_rate 30%"},
    ),
    Phrase(
        "words that say none",
        parts=(named("none", Kind.NONE_OF),),
        examples={"It missed no events.": "false_negative_rate 0"},
    ),
)


def last_noun(tokens: list[Token]) -> Kind | None:
    """What "of them" would mean after these."""
    return next((token.kind for token in reversed(tokens) if token.kind in _NOUNS), None)


def plain_figures(sentence: Tokens, them: Kind | None, taken: set[int]) -> Iterator[NamedFigure]:
    """`them` is the last noun of the sentence before."""
    for phrase in PLAIN_PHRASES:
        for found in phrase.everywhere(sentence):
            if "none" in found:
                words = found["none"]
                zero = Digits("0", words.start, words.end)
                number = words._replace(kind=Kind.COUNT, digits=(zero,), is_in_words=True)
                yield NamedFigure(words.names, number, words)
            elif found.place("share") not in taken:
                earlier = sentence.items[max(found.start - 40, 0) : found.start]
                if figure := _figure(found, sentence, last_noun(earlier) or them):
                    taken.update(found.place(part) for part in _NUMBERS if part in found)
                    yield figure


def _figure(found: Found, sentence: Tokens, them: Kind | None) -> NamedFigure | None:
    metrics, share = _metrics(found, them), _share(found["share"], found.get("whole"))
    if not (metrics and share):
        return None
    restated = (*share.restatements, *found.part("restated"), *found.part("restated_last"))
    words = Token(Kind.WORD, found.tokens[0].start, found.tokens[-1].end)
    topic = " ".join(map(sentence.typed, [*found.part("topic"), *found.part("things")]))
    return NamedFigure(
        metrics=metrics, number=share._replace(restatements=restated), name=words, topic=topic
    )


def _metrics(found: Found, them: Kind | None) -> tuple[str, ...]:
    if "win" in found:
        return (WIN_RATE,)
    if "with" in found and found.typed("with") not in ("with", "с"):
        return ()
    word, noun = found.get("verdict_last") or found["verdict"], found.get("noun")
    if word.kind in (Kind.TESTED_POSITIVE, Kind.SUFFERS):
        return (_METRIC_OF_VERDICT[word.kind],)
    if "topic" in found and found.place("topic") == found.place("verdict"):
        return ("prevalence",) if {"had", "have"} & {*word.skipped} else ()
    verdict = _VERDICT_OF_CELL.get(word.names[0]) if word.kind is Kind.CELL else word.kind
    if verdict is None:
        return ()
    needed = Kind.EVENTS if verdict in (Kind.FINDS, Kind.MISSES) else Kind.WARNINGS
    counted = needed if noun is None else them if noun.kind is Kind.THEM else noun.kind
    metrics: tuple[str, ...] = (_METRIC_OF_VERDICT[verdict],)
    if counted is None and verdict is Kind.RIGHT:
        metrics = ("precision", "accuracy")
    elif counted is not needed:
        return ()
    if verdict in (Kind.RIGHT, Kind.FINDS):  # Incidents and alarms may be counted by the run.
        nouns = (token for token in found.tokens if token.kind in (Kind.WARNINGS, Kind.EVENTS))
        metrics += tuple(name for token in nouns for name in token.names)
    return metrics


def _share(number: Token, whole: Token | None) -> Token | None:
    if number.kind is not Kind.COUNT:
        return number if number.can_be_a_share else None
    if whole is None or number.whole_number > whole.whole_number:
        return None
    return number._replace(
        kind=Kind.FRACTION,
        digits=(*number.digits, *whole.digits),
        is_k_in_n=whole.whole_number <= 20,
        is_in_words=number.is_in_words or whole.is_in_words,
    )
