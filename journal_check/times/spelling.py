"""The ways to spell a time, as patterns over its shape: the text with every digit made 0.

A column of millions of times has only a few shapes, so each is matched once.
"""

import re
from collections.abc import Sequence

from journal_check.base.messages import say
from journal_check.base.problems import Invalid

MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
DIGITS_TO_ZERO = bytes.maketrans(b"123456789", b"000000000")

_SPACE = "(?: |\u00a0|\u202f)"
_NAME = f"(?P<name>{'|'.join([*MONTHS, 'sept', *(month[:3] for month in MONTHS)])})"
_WEEKDAY = "(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}"
_YEAR, _MONTH, _DAY = "(?P<year>0000)", "(?P<month>00?)", "(?P<day>00?)"
_NTH = f"{_DAY}(?:st|nd|rd|th)?"
_FRACTION = "(?P<fraction>0{1,12})"
_MERIDIEM = "(?P<meridiem>[ap])m"
_UTC = "(?P<utc>z|utc|gmt)"
_OFFSET = "(?P<sign>[-+])(?P<offset_hours>00?)(?::?(?P<offset_minutes>00))?"

_DATES = (
    f"{_YEAR}(?P<mark>[-/.]){_MONTH}(?P=mark){_DAY}",
    f"{_YEAR}(?P<month>00)(?P<day>00)",
    rf"{_DAY}\.{_MONTH}\.{_YEAR}",
    f"{_DAY}(?P<either_order>[-/]){_MONTH}(?P=either_order){_YEAR}",
    rf"{_NTH}[- /]?{_NAME}\.?[-, /]*{_YEAR}",
    rf"{_NAME}\.?[- ]+{_NTH}[-, ]+{_YEAR}",
)
_CLOCKS = (
    "(?P<hour>00?)(?::(?P<minute>00)(?::(?P<second>00)(?:[.,]FRACTION)?)?)?",
    "(?P<hour>00)(?P<minute>00)(?:(?P<second>00)(?:[.,]FRACTION)?)?",
)
_AFTER_CLOCK = f"(?:{_SPACE}?{_MERIDIEM})?(?:{_SPACE}?{_UTC})?(?:{_SPACE}?{_OFFSET})?"
_WHOLE_MONTHS = (f"{_YEAR}-(?P<month>00)", rf"{_NAME}\.?[- ]{_YEAR}")

_NUMBERS = {"m": "month", "d": "day", "H": "hour", "I": "hour", "M": "minute", "S": "second"}
_DIRECTIVES = {
    "Y": _YEAR,
    "y": "(?P<short_year>00)",
    "b": _NAME,
    "B": _NAME,
    "a": _WEEKDAY,
    "A": _WEEKDAY,
    "j": "(?P<day_of_year>0{1,3})",
    "f": _FRACTION,
    "p": _MERIDIEM,
    "z": f"(?:(?P<zulu>z)|{_OFFSET})",
    "Z": _UTC,
    "s": "(?P<epoch>0{1,11})",
    "%": "%",
}


_EPOCHS = {"epoch_ms": "000", "epoch_us": "000000"}


EPOCH_UNITS_HINT = say(
    "write every time from 1970 in one unit, and name it in data.time_format: "
    '"%s" for seconds, epoch_ms or epoch_us'
)


def is_epoch(spelling: bytes) -> bool:
    return b"<epoch>" in spelling


def epoch_format(cell: str) -> str | None:
    """The `time_format` under which this number would be a time of our days."""
    digits = re.fullmatch(r"(\d{9,16})(\.\d+)?", cell)
    return ("%s", *_EPOCHS)[(len(digits[1]) - 8) // 3] if digits else None


def usual_spellings() -> Sequence[bytes]:
    clocks = [clock.replace("FRACTION", _FRACTION) for clock in _CLOCKS]
    times = [
        rf"(?:{_WEEKDAY}\.?,? +)?{date}(?:(?:t|,?{_SPACE}+){clock}{_AFTER_CLOCK})?"
        for clock in clocks
        for date in _DATES
    ]
    return [spelling.encode() for spelling in (*times, *_WHOLE_MONTHS)]


def spelling_of_format(time_format: str) -> bytes:
    """The pattern for a strptime format. Unlike strptime's, it does not depend on the locale."""
    if fraction := _EPOCHS.get(time_format.lower()):
        # pandas writes 1709546400000.0 once a column has had an empty cell.
        return rf"{_DIRECTIVES['s']}(?P<fraction>{fraction})(?:\.(?P<literal_0_0>0+))?".encode()
    expanded = time_format.replace("%F", "%Y-%m-%d").replace("%T", "%H:%M:%S")
    parts, after_number = [], False
    for index, token in enumerate(re.findall(r"%-?.?|[0-9]+|\s+|.", expanded, re.DOTALL)):
        parts.append(_translate(token, index, after_number))
        after_number = token.startswith("%") and token[-1] in (*_NUMBERS, "Y", "y")
    spelling = "".join(parts).encode()
    hint = say('write a strptime format with a year, such as "%d/%m/%Y %H:%M"')
    try:
        fields = re.compile(spelling).groupindex
    except re.error:
        raise Invalid(say("{key} names a part of the time twice"), hint) from None
    if not {"year", "short_year", "epoch"} & set(fields):
        raise Invalid(say("{key} has no year"), hint)
    return spelling


def _translate(token: str, index: int, after_number: bool) -> str:
    if token.isspace():
        return f"{_SPACE}+"
    if token.isascii() and token.isdigit():
        return f"(?P<literal_{index}_{token[:18]}>{'0' * len(token)})"
    if not token.startswith("%"):
        return re.escape(token)
    directive = token[1:].removeprefix("-")
    if directive in _NUMBERS:
        # With nothing between two numbers, only the first may drop its zero: 93000 is 9:30:00.
        return f"(?P<{_NUMBERS[directive]}>{'00' if after_number else '00?'})"
    if directive not in _DIRECTIVES:
        known = " ".join(f"%{name}" for name in (*_NUMBERS, *_DIRECTIVES))
        raise Invalid(
            say("{key} has a directive that is not supported"),
            say("use these: {known}", known=known),
        )
    return _DIRECTIVES[directive]


def any_of(spellings: Sequence[bytes]) -> bytes:
    """One looser pattern that Arrow can run: it has no names and no references back."""
    unnamed = re.sub(rb"\(\?P<\w+>", b"(?:", b"|".join(spellings))
    return b"^(?:%s)$" % re.sub(rb"\(\?P=\w+\)", b".", unnamed)


def match_shape(shape: bytes, spellings: Sequence[bytes]) -> re.Match[bytes] | None:
    matches = (re.fullmatch(spelling, shape, re.IGNORECASE) for spelling in spellings)
    return next(filter(None, matches), None)
