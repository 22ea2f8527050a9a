"""What may stand between the name of a metric and its figure.

To read a new way of saying it, add a phrase to `LINKS`. Its parts are only what comes between.
"""

from journal_check.writeups.grammar.kinds import Kind
from journal_check.writeups.grammar.parts import (
    ANY_NAME,
    ANY_NUMBER,
    ANY_WORD,
    DIGITS,
    FIGURE,
    NOUN,
    PAUSE,
    SHARE,
    WHERE,
)
from journal_check.writeups.grammar.phrases import (
    END,
    Phrase,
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

_ANY_PREPOSITION = either(WHERE, Kind.FROM, Kind.TO, Kind.BY, Kind.OF)
# One step of "of the rule at a threshold of 0.5".
_FILLER = either(
    (Kind.OTHER_MEASURE, maybe(Kind.OF, Kind.EQUALS), either(DIGITS, Kind.OTHER_NUMBER)),
    (Kind.OTHER_MEASURE, before(Kind.IS)),
    (Kind.NUMBER, Kind.METRIC),
    (Kind.METRIC, maybe(Kind.OF, Kind.EQUALS), Kind.NUMBER),
    (
        Kind.OPEN,
        up_to(10, anything_but(Kind.OPEN, Kind.CLOSE, Kind.IS, Kind.CLAUSE)),
        Kind.CLOSE,
    ),
    either(NOUN, Kind.WARNINGS, Kind.EVENTS, Kind.CASES, Kind.THEM, Kind.NON_EVENTS),
    either(Kind.RIGHT, Kind.WRONG, Kind.FRACTION, Kind.OBSERVED, Kind.SAYS, Kind.PROFITABLE),
    either(Kind.COUNT, Kind.OTHER_NUMBER, Kind.UNIT, Kind.AT_LEAST, Kind.AT_MOST, Kind.RANGE),
    either(Kind.FINDS, Kind.MISSES, Kind.HALF, Kind.RATERS, Kind.ASSAY),
    either(_ANY_PREPOSITION, Kind.SLASH, Kind.PER),
    (Kind.AND, before(NOUN, Kind.COUNT)),
    (
        Kind.COMMA,
        before((up_to(4, NOUN, least=1), either(Kind.AND, Kind.OPEN, (Kind.COMMA, NOUN)))),
    ),
    (
        Kind.COMMA,
        up_to(6, ANY_WORD, WHERE, Kind.BY, Kind.OF, least=1),
        before((Kind.COMMA, Kind.IS)),
    ),
)
# In English, a bare word after a name makes another noun: "recall bias".
_OPENS_A_SUBJECT = before(
    Kind.CYRILLIC_WORD,
    Kind.WARNINGS,
    Kind.EVENTS,
    Kind.OPEN,
    Kind.AT_LEAST,
    Kind.AT_MOST,
    Kind.COUNT,
    _ANY_PREPOSITION,
)
_SUBJECT = (_OPENS_A_SUBJECT, up_to(22, _FILLER, least=1, shortest=True))
_VERB = (up_to(2, Kind.COMMA), up_to(3, Kind.IS, least=1))

DIRECT = Phrase(
    "a name, then its figure",
    parts=(
        maybe(Kind.EACH),
        either(
            (
                _VERB,
                up_to(2, Kind.COMMA, Kind.EQUALS, Kind.DASH, Kind.IN, Kind.OPEN),
                maybe(Kind.EACH),
            ),
            up_to(2, Kind.EQUALS, Kind.DASH, Kind.OF, least=1),
            (Kind.OPEN, maybe(Kind.EQUALS)),
            maybe(Kind.IN, Kind.COMMA),
        ),
        before(ANY_NUMBER),
    ),
    examples={"a sensitivity of 90%": "recall 90%", "PPV = 0.154": "precision 0.154"},
)

LINKS = (
    DIRECT,
    Phrase(
        "a formula",
        parts=(
            maybe(Kind.IS, Kind.EQUALS),
            up_to(
                20,
                Kind.CELL,
                Kind.COUNT,
                Kind.SLASH,
                Kind.OPEN,
                Kind.CLOSE,
                Kind.PLUS,
                Kind.SIGN,
                Kind.OTHER_NUMBER,
                least=3,
            ),
            Kind.EQUALS,
            before(SHARE),
        ),
        examples={"Recall = TP / (TP + FN) = 0.9": "recall 0.9"},
    ),
    Phrase(
        "whose it is, then a verb",
        parts=(
            _SUBJECT,
            _VERB,
            up_to(2, Kind.COMMA, Kind.EQUALS, Kind.DASH),
            maybe(Kind.EACH),
            before(ANY_NUMBER),
        ),
        examples={"The recall of the rule for large moves was 90%.": "recall 90%"},
    ),
    Phrase(
        "whose it is, then a colon or a dash",
        parts=(
            _OPENS_A_SUBJECT,
            up_to(7, _FILLER, least=1, shortest=True),
            not_after(Kind.OTHER_MEASURE),
            either(Kind.EQUALS, Kind.DASH),
            before(ANY_NUMBER),
        ),
        examples={"Accuracy of the forest: 94%": "accuracy 94%"},
    ),
    Phrase(
        "whose it is, then of",
        parts=(Kind.OF, up_to(3, ANY_WORD, least=1), Kind.OF, before(Kind.NUMBER)),
        examples={"They give a specificity of the skin test of 99%.": "specificity 99%"},
    ),
    Phrase(
        "whose it is, then its figures in brackets",
        parts=(
            Kind.OF,
            up_to(4, NOUN, Kind.WARNINGS, least=1),
            Kind.OPEN,
            before((Kind.NUMBER, either(Kind.CLOSE, Kind.AND, PAUSE))),
        ),
        examples={
            "The recall and PPV of the alert (90% and 15%) differ.": "recall 90%, precision 15%"
        },
    ),
    Phrase(
        "a judgement, then the figure in brackets",
        parts=(
            maybe(_SUBJECT),
            _VERB,
            maybe(ANY_WORD),
            Kind.OPEN,
            before((Kind.NUMBER, Kind.CLOSE)),
        ),
        examples={"The PPV of the alert was dismal (8%).": "precision 8%"},
    ),
    Phrase(
        "a judgement, then at",
        parts=(
            maybe(_SUBJECT),
            _VERB,
            maybe(ANY_WORD),
            maybe(Kind.COMMA),
            Kind.PREPOSITION,
            before((Kind.NUMBER, either(PAUSE, Kind.STOP, Kind.AND, END))),
        ),
        examples={"Recall was superb, at 92%.": "recall 92%"},
    ),
    Phrase(
        "whose it is, with no verb, as Russian has it",
        parts=(
            maybe(Kind.CYRILLIC_WORD, Kind.EVENTS),
            maybe(Kind.BY),
            up_to(2, Kind.CYRILLIC_WORD, Kind.EVENTS, least=1),
            before((Kind.NUMBER, either(PAUSE, Kind.STOP, Kind.OPEN, Kind.CLOSE, Kind.AND, END))),
        ),
        examples={"Полнота модели 0,89.": "recall 0,89"},
    ),
    Phrase(
        "where a change ends",
        parts=(
            either(
                (maybe(_SUBJECT), maybe(Kind.IS), Kind.CHANGE),
                after((Kind.CHANGE, Kind.METRIC), (Kind.CHANGE, ANY_WORD, Kind.METRIC)),
            ),
            Kind.TO,
            before(SHARE),
        ),
        examples={"Recall rose to 90%.": "recall 90%", "It improved PPV to 40%.": "precision 40%"},
    ),
    Phrase(
        "a comparison, with both figures in brackets",
        parts=(
            either(
                after((Kind.COMPARATIVE, Kind.METRIC)),
                before(
                    (
                        up_to(6, anything_but(Kind.OPEN, Kind.CLOSE)),
                        either(Kind.COMPARATIVE, Kind.AT_LEAST, Kind.AT_MOST),
                    )
                ),
            ),
            up_to(12, (not_before(ANY_NAME, SHARE), anything_but(Kind.OPEN, Kind.CLOSE))),
            Kind.OPEN,
            before((Kind.NUMBER, Kind.VERSUS, Kind.NUMBER)),
        ),
        examples={"MRI had a higher recall than CT (91% vs 84%).": "recall 91%, recall 84%"},
    ),
)

MORE_THAN = Phrase(
    "a comparison by an adjective, with both figures in brackets",
    parts=(
        Kind.COMPARATIVE,
        named("name", Kind.ADJECTIVE),
        up_to(12, (not_before(ANY_NAME, SHARE), anything_but(Kind.OPEN, Kind.CLOSE))),
        Kind.OPEN,
        named("first", Kind.NUMBER),
        Kind.VERSUS,
        named("last", Kind.NUMBER),
    ),
    examples={"MRI was more specific than CT (91% vs 84%).": "specificity 91%, specificity 84%"},
)
FROM_AND_TO = Phrase(
    "a change from one figure to another",
    parts=(
        maybe(_SUBJECT),
        maybe(Kind.IS),
        maybe(Kind.WORD),
        maybe(Kind.CHANGE),
        maybe(Kind.WORD),
        maybe(Kind.OPEN),
        Kind.FROM,
        named("first", FIGURE),
        maybe(
            (maybe(WHERE, Kind.BY), up_to(4, NOUN, Kind.COUNT)),
            (Kind.OPEN, up_to(3, NOUN), Kind.CLOSE),
        ),
        either(Kind.TO, Kind.BY),
        named("last", FIGURE),
    ),
    examples={"Recall went from 0.81 to 0.90.": "recall 0.81, recall 0.90"},
)
ARROW = Phrase(
    "a change, with an arrow",
    parts=(
        maybe(Kind.EQUALS, Kind.OPEN),
        named("first", DIGITS),
        Kind.ARROW,
        named("last", DIGITS),
    ),
    examples={"Recall: 0.81 → 0.90": "recall 0.81, recall 0.90"},
)
