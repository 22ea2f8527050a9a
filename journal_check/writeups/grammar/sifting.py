"""Drops the figures that a sentence does not assert, and settles what the others mean."""

from collections.abc import Iterable, Iterator

from journal_check.writeups.grammar.kinds import Kind
from journal_check.writeups.grammar.parts import ANY_WORD, DIGITS, NAME, NOUN
from journal_check.writeups.grammar.phrases import (
    Phrase,
    after,
    anything_but,
    before,
    either,
    maybe,
    named,
    not_before,
    up_to,
)
from journal_check.writeups.grammar.readings import NamedFigure
from journal_check.writeups.grammar.tokens import Tokens

# What each metric becomes when the sentence names its denominator.
_AMONG = {
    Kind.WARNINGS: {"false_positive_rate": "false_discovery_rate", "accuracy": "precision"},
    Kind.NON_EVENTS: {"false_discovery_rate": "false_positive_rate"},
    Kind.EVENTS: {"false_omission_rate": "false_negative_rate"},
}
_BOUNDARIES = (Kind.COMMA, Kind.SEMICOLON, Kind.CLAUSE)
_IN_THE_CLAUSE = anything_but(*_BOUNDARIES, Kind.EQUALS)

REFUSAL = Phrase(
    "a claim that is refused, to the end of its clause",
    parts=(
        either(
            Kind.REFUTES,
            (
                Kind.DENIES,
                up_to(3, anything_but(*_BOUNDARIES, Kind.AND)),
                either(Kind.SAYS, Kind.THAT),
            ),
            (Kind.DENIES, up_to(2, ANY_WORD), before((Kind.COMMA, Kind.THAT))),
        ),
        up_to(200, _IN_THE_CLAUSE, (Kind.COMMA, before(Kind.THAT)), (after(NAME), Kind.EQUALS)),
    ),
    examples={"That does not mean that precision is 90%.": ""},
)
DENIAL = Phrase(
    "a denial of the figure that comes next",
    parts=(
        Kind.DENIES,
        up_to(3, anything_but(*_BOUNDARIES, Kind.AND, Kind.OPEN, Kind.PREPOSITION), shortest=True),
        not_before((NAME, Kind.IS)),  # That starts a clause of its own.
        either(NAME, Kind.NUMBER, Kind.FRACTION, Kind.COUNT),
        up_to(12, anything_but(*_BOUNDARIES, Kind.IS, Kind.PREPOSITION)),
    ),
    examples={"It never reached a precision of 90%.": ""},
)
SOME_CASES = Phrase(
    "a count of only some of the cases",
    parts=(
        either(
            (Kind.SOME_OF, up_to(8, anything_but(*_BOUNDARIES, Kind.AND)), Kind.COUNT),
            (Kind.COUNT, Kind.CELL, up_to(3, ANY_WORD, Kind.IS, Kind.CASES), Kind.SOME_OF),
            (
                Kind.COUNT,
                Kind.CELL,
                maybe(ANY_WORD, Kind.CASES),
                Kind.IS,
                either(ANY_WORD, Kind.IN),
            ),
            (Kind.COUNT, Kind.CELL, maybe(ANY_WORD), Kind.PER),
        ),
    ),
    examples={"We inspected 20 false alarms.": "", "Two false negatives were mislabelled.": ""},
)
DEFINITION = Phrase(
    "what an end of the scale means",
    parts=(
        Kind.METRIC,
        maybe(Kind.OF, Kind.EQUALS),
        named("end", DIGITS),
        before(Kind.SAYS, (Kind.IS, ANY_WORD)),
    ),
    examples={"A recall of 1.0 means that nothing is missed.": ""},
)
DENOMINATOR = Phrase(
    "words that name the denominator",
    parts=(
        either((either(Kind.AMONG, Kind.OF), up_to(2, Kind.CYRILLIC_WORD)), after(Kind.METRIC)),
        named("among", either(*_AMONG)),
    ),
    examples={"The share of false alarms among alerts is 5%.": "false_discovery_rate 5%"},
)
TOPIC = Phrase(
    "what a prevalence is of",
    parts=(
        named("name", Kind.METRIC),
        either(Kind.OF, before(Kind.CYRILLIC_WORD)),
        named("topic", up_to(5, NOUN, Kind.EVENTS, least=1)),
    ),
    examples={"The prevalence of gout was 2%.": "prevalence 2% of gout"},
)


def sifted(figures: Iterable[NamedFigure], sentence: Tokens) -> Iterator[NamedFigure]:
    if sentence.kinds.rstrip(Kind.CLOSE).endswith(Kind.QUESTION_MARK):
        return
    denied, partial = _starts(sentence, REFUSAL, DENIAL), _starts(sentence, SOME_CASES)
    ends = (found["end"] for found in DEFINITION.everywhere(sentence))
    denied |= {end.start for end in ends if end.size in (0, 100 if end.is_percent else 1)}
    topics = {found["name"].start: found.part("topic") for found in TOPIC.everywhere(sentence)}
    denominators = [found["among"] for found in DENOMINATOR.everywhere(sentence)]
    for figure in figures:
        is_count = figure.name.kind is Kind.CELL and figure.number.kind is Kind.COUNT
        if figure.number.start in denied or (is_count and figure.number.start in partial):
            continue
        if _means_something_else(figure, sentence):
            continue
        if figure.metrics == ("prevalence",) and figure.name.start in topics:
            figure = figure._replace(topic=" ".join(map(sentence.typed, topics[figure.name.start])))
        for among in denominators if figure.name.kind in (Kind.METRIC, Kind.CELL) else ():
            # Between the name and its figure, or right after both.
            if (
                figure.name.end <= among.start
                and len(sentence.between(figure.end, among.start)) <= 1
            ):
                metrics = (_AMONG[among.kind].get(metric, metric) for metric in figure.metrics)
                figure = figure._replace(metrics=tuple(dict.fromkeys(metrics)))
        yield figure


def _starts(sentence: Tokens, *phrases: Phrase) -> set[int]:
    places = (found for phrase in phrases for found in phrase.everywhere(sentence))
    return {token.start for found in places for token in found.tokens}


def _means_something_else(figure: NamedFigure, sentence: Tokens) -> bool:
    metrics = set(figure.metrics)
    if sentence.has(Kind.ASSAY) and metrics & {"precision", "accuracy"}:
        return True
    if "kappa" in metrics and (sentence.has(Kind.RATERS) or "between" in sentence.text):
        return True
    if sentence.has(Kind.TRADE_EXIT) and "tp" in metrics:
        return True
    # "FDR < 0.05" is a level of significance.
    is_fdr = metrics == {"false_discovery_rate"} and figure.name.kind is Kind.METRIC
    return is_fdr and figure.number.relation == "<="
