"""A figure as an author wrote it, and what its digits promise."""

import re
from fractions import Fraction
from typing import NamedTuple

from journal_check.problems import Invalid
from journal_check.stats.metrics import Scale
from journal_check.wording import quoted

_FRACTION = re.compile(r"([-+]?[0-9]{1,40})\s*/\s*(0*[1-9][0-9]{0,40})")
_DECIMAL = re.compile(
    r"(?P<whole>[-+]?(?=[.,]?[0-9])[0-9]{0,40})(?:[.,](?P<digits>[0-9]{1,40}))?"
    r"(?:e(?P<exponent>[-+]?[0-9]{1,2}))?\s*(?P<percent>%)?"
)
_FLOAT_NOISE = Fraction(1, 10**12)
_WIDEST_ROUNDING = Fraction(5, 1000)


class Figure(NamedTuple):
    text: str
    value: Fraction | None  # None is the word "undefined".
    rounding: Fraction = Fraction(0)  # Half a unit of the last digit; 0 for an exact figure.

    def fits(self, true: Fraction | float | None, scale: Scale) -> bool:
        if self.value is None or true is None:
            return self.value is None and true is None
        return abs(self.value - Fraction(true)) <= self.allowance(scale)

    def allowance(self, scale: Scale) -> Fraction:
        if not self.rounding:
            return self.rounding
        rounding = self.rounding if scale is Scale.RATIO else min(self.rounding, _WIDEST_ROUNDING)
        return max(rounding, _FLOAT_NOISE)


def read_figure(text: str) -> Figure:
    written = text.lower().replace("\N{MINUS SIGN}", "-")
    if written == "undefined":
        return Figure(text, None)
    if written in ("0", "1"):
        return Figure(text, Fraction(written))
    if found := _FRACTION.fullmatch(written):
        return Figure(text, Fraction(int(found[1]), int(found[2])))
    if not (found := _DECIMAL.fullmatch(written)):
        raise Invalid(f"is {quoted(text)}, not a figure", "write 15.38%, 0.1538, 2/13 or undefined")
    digits = found["digits"] or ""
    unit = Fraction(10) ** (int(found["exponent"] or 0) - len(digits) - 2 * bool(found["percent"]))
    return Figure(text, int(found["whole"] + digits) * unit, unit / 2)


def require_on_scale(figure: Figure, scale: Scale) -> None:
    value, lowest = figure.value, -1 if scale is Scale.SIGNED else 0
    if value is None or (lowest <= value and (value <= 1 or scale is Scale.RATIO)):
        return
    span = "from 0 up" if scale is Scale.RATIO else f"from {lowest} to 1"
    lacks_sign = 1 < value <= 100 and not {"%", "/"} & set(figure.text)
    hint = f"write {figure.text}% if it is a percentage" if lacks_sign else f"write a figure {span}"
    raise Invalid(f"is {figure.text}, but it runs {span}", hint)
