"""The kinds of value in a journal: how each is read from typed text, and how an editor sees it."""

import codecs
import math
import re
import zoneinfo
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Annotated, Any, NamedTuple

from pydantic import PlainValidator, WithJsonSchema

from journal_check.base.messages import listing, say
from journal_check.base.problems import Invalid
from journal_check.base.text import nearest, quoted
from journal_check.base.voice import LANGUAGES, WORDINGS
from journal_check.journal.files import FALSE_WORDS, TRUE_WORDS
from journal_check.stats.figures import Figure, read_figure, require_on_scale, require_plain_comma
from journal_check.stats.intervals import METHODS
from journal_check.stats.metrics import BY_ANY_NAME, TWO_MEANINGS, Metric, Scale, metric_key
from journal_check.times.moment import Moment, read_moment
from journal_check.times.spelling import spelling_of_format
from journal_check.times.units import DAY, HOUR, MINUTE, SECOND
from journal_check.times.zones import zone_named, zone_names

# 9.000 is refused, as it is nine thousand in much of Europe.
_COUNT = re.compile(
    r"(?![1-9][0-9]{0,2}\.000$)-?(?:[0-9]+(?:_[0-9]+)*|[0-9]{1,3}(?:\s[0-9]{3})+)(?:\.[0-9]+)?"
)
_NUMBER = re.compile(r"[-+]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:e[-+]?[0-9]+)?", re.IGNORECASE)
STEP_UNITS = {"s": SECOND, "min": MINUTE, "h": HOUR, "d": DAY, "w": 7 * DAY, "mo": 0}
_STEP_HINT = say("write a number and a unit, for example 30s, 5min, 1h, 1d, 1w or 1mo")
_SAMPLINGS = ("all", "consecutive", "random", "convenience", "case-control")


class CountText(str):
    """A count as it was typed. The schemas see it as a number."""


class Step(NamedTuple):
    text: str
    number: int
    unit: str

    @property
    def length(self) -> int:
        """In microseconds; 0 for months, which differ."""
        return self.number * STEP_UNITS[self.unit]

    @property
    def is_under_a_day(self) -> bool:
        return 0 < self.length < DAY


def written_number(text: str | None) -> Fraction | None:
    """What a count says. Whether that is whole and in range is for the schemas to decide."""
    if text is None or len(text) > 60 or not _COUNT.fullmatch(text):
        return None
    return Fraction(re.sub(r"[\s_]", "", text))


class NoNumber(float):
    """Stands for other text, so that any of Pandera's comparisons can run on a column of counts."""

    text: str


def as_number(text: str) -> float:
    if (number := written_number(text)) is not None:
        return int(number) if number.denominator == 1 else float(number)
    other = NoNumber(math.inf)
    other.text = text
    return other


def written_count(text: str | None) -> int | None:
    number = written_number(text)
    return None if number is None else int(number)


def read_text(value: object) -> str:
    if value is None:
        raise Invalid(
            say("{key} has no value"), say("give it a value, or delete the key"), "missing-field"
        )
    if not isinstance(value, str):
        hint = say("write one value; if it is text with a colon or brackets, quote it")
        if isinstance(value, list):
            raise Invalid(say("{key} is a list, not a single value"), hint)
        raise Invalid(say("{key} is a mapping, not a single value"), hint)
    return value.strip()


def read_texts(value: object) -> tuple[str, ...]:
    return tuple(read_text(item) for item in (value if isinstance(value, list) else [value]))


def read_some_texts(value: object) -> tuple[str, ...]:
    if value == []:
        raise Invalid(
            say("{key} is an empty list"), say("list at least one value, or delete the key")
        )
    return read_texts(value)


def read_number(text: str) -> float:
    require_plain_comma(text)
    if not _NUMBER.fullmatch(text) or math.isinf(number := float(text.replace(",", "."))):
        raise Invalid(
            say("{key} is {text}, not a number", text=quoted(text)),
            say("write a number, for example 0.7"),
        )
    return number


class Level(NamedTuple):
    """A percentage is the number before its sign, as in a column of scores."""

    number: float
    is_percent: bool


def read_level(text: str) -> Level:
    return Level(read_number(text.removesuffix("%").rstrip()), text.endswith("%"))


CHANGES = ("event", "rule", "selection", "labels", "warnings", "counts", "revisions")


def _one_of(words: Sequence[str]) -> Callable[[str], str]:
    def read(text: str) -> str:
        word = re.sub("[ _]", "-", text.lower())
        if word not in words:
            raise Invalid(
                say("{key} is {text}", text=quoted(text)),
                say("write {names}", names=listing(words, "or")),
            )
        return word

    return read


def _flag(text: str) -> bool:
    if text.lower() not in TRUE_WORDS + FALSE_WORDS:
        raise Invalid(say("{key} is {text}", text=quoted(text)), say("write true or false"))
    return text.lower() in TRUE_WORDS


def _version(text: str) -> int:
    if written_number(text) != 1:
        hint = say("write journal: 1, or upgrade journal-check for a newer format")
        raise Invalid(say("{key} is {text}, but only format 1 is known", text=quoted(text)), hint)
    return 1


def _step(text: str) -> Step:
    found = re.fullmatch(rf"0*([1-9][0-9]{{0,5}}) ?({'|'.join(STEP_UNITS)})", text.lower())
    if not found:
        raise Invalid(say("{key} is {text}, not a step", text=quoted(text)), _STEP_HINT)
    return Step(text, int(found[1]), found[2])


def _clock(text: str) -> int:
    found = re.fullmatch(r"([01]?[0-9]|2[0-3]):([0-5][0-9])(?::([0-5][0-9]))?", text)
    if not found:
        raise Invalid(
            say("{key} is {text}, not a time of day", text=quoted(text)),
            say('write it as, for example, "09:30"'),
        )
    return int(found[1]) * HOUR + int(found[2]) * MINUTE + int(found[3] or 0) * SECOND


def read_day(text: str) -> int:
    moment = read_moment(text)
    if moment.length != DAY:
        hint = say("write each date as, for example, 2024-01-31")
        raise Invalid(say("{key} has {text}, which is not one day", text=quoted(text)), hint)
    return moment.wall // DAY


def _zone(text: str) -> zoneinfo.ZoneInfo:
    if zone := zone_named(text):
        return zone
    hint = say(
        "write an IANA name, for example {text}",
        text=nearest(text, zone_names()) or "Europe/Moscow",
    )
    raise Invalid(say("{key} is {text}, not a time zone", text=quoted(text)), hint)


def _encoding(text: str) -> str:
    try:
        "a".encode(text)
        return codecs.lookup(text).name
    except LookupError, ValueError:
        hint = say("write a Python codec name, for example utf-8, utf-16, cp1251 or cp1252")
        raise Invalid(
            say("{key} is {text}, not a text encoding", text=quoted(text)), hint
        ) from None


def _delimiter(value: object) -> str:
    if value in (" ", "space"):
        return " "
    text = "\t" if value in ("\t", "\\t", "tab") else read_text(value)
    if not re.fullmatch(r"[\t!#-/:-@^|~]", text):
        raise Invalid(
            say("{key} is {text}", text=quoted(text)),
            say('write tab, space, or one sign, for example ";"'),
        )
    return text


def _decimal_mark(text: str) -> str:
    if text not in (".", ","):
        raise Invalid(
            say("{key} is {text}", text=quoted(text)), say('write "." or ",", with the quotes')
        )
    return text


def _figure(text: str) -> Figure:
    require_plain_comma(text)
    return read_figure(text)


def _method(text: str) -> str:
    return "clopper-pearson" if text.lower() == "exact" else _one_of(METHODS)(text)


def read_open_share(text: str) -> Figure:
    figure = read_figure(text)
    require_on_scale(figure, Scale.SHARE)
    if not figure.value or float(figure.value) in (0, 1):
        raise Invalid(
            say("{key} is {text}", text=text), say("write a share above 0% and below 100%")
        )
    return figure


def _ends(value: object) -> tuple[Figure, Figure]:
    texts = read_texts(value)
    if len(texts) != 2:
        hint = say('write [low, high]; if an end has a decimal comma, quote it, for example "0,13"')
        raise Invalid(say("{key} does not have two ends"), hint)
    return _figure(texts[0]), _figure(texts[1])


def _metric_name(text: str) -> str:
    metric_named(text)
    return text


def metric_named(text: str) -> Metric:
    name = metric_key(text)
    if name in TWO_MEANINGS:
        hint = say("say which: {names}", names=listing(TWO_MEANINGS[name], "or"))
        raise Invalid(
            say("{key} means different things in different fields"), hint, "unknown-field"
        )
    if name not in BY_ANY_NAME:
        near = nearest(name, BY_ANY_NAME)
        hint = (
            say("did you mean {near}?", near=near)
            if near
            else say("claim a metric such as recall or precision")
        )
        raise Invalid(say("{key} is not a metric"), hint, "unknown-field")
    return BY_ANY_NAME[name]


def _from_text[T](read: Callable[[str], T]) -> PlainValidator:
    return PlainValidator(lambda value: read(read_text(value)))


# An editor's YAML parser retypes what this reader keeps as text, so most kinds allow all three.
SCALAR: dict[str, Any] = {"type": ["string", "number", "boolean"]}
SCALARS: dict[str, Any] = {"anyOf": [SCALAR, {"type": "array", "items": SCALAR}]}
_ONE, _MANY = WithJsonSchema(SCALAR), WithJsonSchema(SCALARS)
_STRING = WithJsonSchema({"type": "string"})
_NUMERIC = WithJsonSchema({"type": ["number", "string"]})

OneText = Annotated[str, PlainValidator(read_text), _ONE]
Word = Annotated[str, _from_text(str.lower), _STRING]
Texts = Annotated[tuple[str, ...], PlainValidator(read_texts), _MANY]
SomeTexts = Annotated[tuple[str, ...], PlainValidator(read_some_texts), _MANY]
Count = Annotated[
    str,
    _from_text(lambda text: CountText(text.lower())),
    WithJsonSchema({"type": ["integer", "string"], "minimum": 0}),
]
WrittenLevel = Annotated[Level, _from_text(read_level), _NUMERIC]
Flag = Annotated[bool, _from_text(_flag), _ONE]
Version = Annotated[int, _from_text(_version), WithJsonSchema({"const": 1})]
Language = Annotated[str, _from_text(_one_of(LANGUAGES)), WithJsonSchema({"enum": [*LANGUAGES]})]
Wording = Annotated[str, _from_text(_one_of(WORDINGS)), WithJsonSchema({"enum": [*WORDINGS]})]
Sampling = Annotated[str, _from_text(_one_of(_SAMPLINGS)), WithJsonSchema({"enum": [*_SAMPLINGS]})]
Method = Annotated[str, _from_text(_method), WithJsonSchema({"enum": [*METHODS, "exact"]})]
DecimalMark = Annotated[str, _from_text(_decimal_mark), WithJsonSchema({"enum": [".", ","]})]
Time = Annotated[Moment, _from_text(read_moment), _ONE]
Duration = Annotated[Step, _from_text(_step), _STRING]
Clock = Annotated[int, _from_text(_clock), _ONE]
Days = Annotated[tuple[int, ...], PlainValidator(lambda v: (*map(read_day, read_texts(v)),)), _MANY]
Zone = Annotated[zoneinfo.ZoneInfo, _from_text(_zone), _STRING]
Changes = Annotated[
    tuple[str, ...], PlainValidator(lambda v: (*map(_one_of(CHANGES), read_some_texts(v)),)), _MANY
]
Encoding = Annotated[str, _from_text(_encoding), _STRING]
Delimiter = Annotated[str, PlainValidator(_delimiter), _STRING]
TimeFormat = Annotated[bytes, _from_text(spelling_of_format), _STRING]
WrittenFigure = Annotated[Figure, _from_text(_figure), _NUMERIC]
OpenShare = Annotated[Figure, _from_text(read_open_share), _NUMERIC]
Ends = Annotated[tuple[Figure, Figure], PlainValidator(_ends), _MANY]
MetricName = Annotated[
    str, _from_text(_metric_name), WithJsonSchema({"enum": [*BY_ANY_NAME, "LR+", "LR-"]})
]
