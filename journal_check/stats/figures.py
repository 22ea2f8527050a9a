"""A figure as an author wrote it, and what its digits promise."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from journal_check.base.messages import decimal, say
from journal_check.base.problems import Invalid
from journal_check.base.text import quoted
from journal_check.stats.metrics import Metric, Scale

_FRACTION = re.compile(r"([-+]?[0-9]{1,40})\s*/\s*(0*[1-9][0-9]{0,40})")
_DECIMAL = re.compile(
    r"(?P<whole>[-+]?(?=[.,]?[0-9])[0-9]{0,40})(?:[.,](?P<digits>[0-9]{1,40}))?"
    r"(?:e(?P<exponent>[-+]?[0-9]{1,2}))?\s*(?P<percent>%)?"
)
MAY_GROUP_THOUSANDS = r"^[-+]?[1-9][0-9]{0,2},[0-9]{3}$"

_FLOAT_NOISE = Fraction(1, 10**12)
_WIDEST_ROUNDING = Fraction(5, 1000)


class Figure(NamedTuple):
    text: str
    value: Fraction | None  # None is the word "undefined".
    rounding: Fraction = Fraction(0)  # Half a unit of the last digit; 0 for an exact figure.
    is_loose: bool = False  # As "nine in ten" is, which may be further off than digits may.
    may_round_to_an_end: bool = False  # A program prints 0.999 as 1.00.

    def fits(self, true: Fraction | float | None, scale: Scale, relation: str = "=") -> bool:
        """With `>=` or `<=`, the figure is a bound, and exact."""
        if self.value is None or true is None:
            return self.value is None and true is None
        if relation != "=":
            return true >= self.value if relation == ">=" else true <= self.value
        if (
            self.value in (0, 1)
            and scale in (Scale.SHARE, Scale.UNIT)
            and not self.may_round_to_an_end
        ):
            return self.value == true  # "None" and "all" are never roundings.
        return self.rounds(true, scale)

    def rounds(self, true: Fraction | float, scale: Scale) -> bool:
        return self.value is not None and abs(self.value - Fraction(true)) <= self.allowance(scale)

    def allowance(self, scale: Scale) -> Fraction:
        if not self.rounding or self.is_loose:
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
        hint = say("write a number, a fraction or undefined, for example 12.5%, 0.125 or 1/8")
        raise Invalid(say("{key} is {text}, not a figure", text=quoted(text)), hint)
    digits = found["digits"] or ""
    unit = Fraction(10) ** (int(found["exponent"] or 0) - len(digits))
    if found["percent"]:
        unit /= 100
    return Figure(text, int(found["whole"] + digits) * unit, unit / 2)


def require_plain_comma(text: str) -> None:
    if re.fullmatch(MAY_GROUP_THOUSANDS, text):
        hint = say(
            "write {text} or {other_text}, whichever you mean",
            text=text.replace(",", ""),
            other_text=text.replace(",", "."),
        )
        raise Invalid(
            say("{key} is {text}, whose comma may mark decimals or thousands", text=quoted(text)),
            hint,
        )


def offered(true: Fraction | None, metric: Metric, like: Figure) -> str:
    """The true figure as a journal accepts it, with the author's decimal mark."""
    if true is None:
        return "undefined"
    texts = (metric.format(true, places).template.replace(",", "") for places in (2, *range(4, 30)))
    text = next(t for t in texts if t[0] not in "<>" and read_figure(t).fits(true, metric.scale))
    # Inside braces, a comma needs quotes.
    return f'"{text.replace(".", ",")}"' if "," in like.text else text


def restated(
    like: Figure, true: Fraction | float, holds: Callable[[Figure], bool]
) -> tuple[str, str]:
    """The digits before and after the mark: as many as were typed, or the fewest more that hold."""
    found = _DECIMAL.fullmatch(like.text.lower().replace("\N{MINUS SIGN}", "-"))
    sign = "%" if like.text.endswith("%") else ""
    typed = len(found["digits"] or "") if found else 0
    for places in range(typed, typed + 40):
        text = decimal(true * (100 if sign else 1), places).template.replace(",", "")
        whole, _, digits = text.partition(".")
        digits = digits[:places]
        is_clear = "," not in like.text or not re.fullmatch(
            MAY_GROUP_THOUSANDS, f"{whole},{digits}{sign}"
        )
        if is_clear and holds(read_figure(f"{whole}.{digits}".rstrip(".") + sign)):
            break
    return whole, digits


def require_on_scale(figure: Figure, scale: Scale) -> None:
    value, lowest = figure.value, -1 if scale is Scale.SIGNED else 0
    if value is None or (lowest <= value and (value <= 1 or scale is Scale.RATIO)):
        return
    span = say("from 0 up") if scale is Scale.RATIO else say("from {lowest} to 1", lowest=lowest)
    hint = say("write a figure {span}", span=span)
    if 1 < value <= 100 and not {"%", "/"} & set(figure.text):
        signed = f'"{figure.text}%"' if "," in figure.text else f"{figure.text}%"
        hint = say("write {figure} if it is a percentage", figure=signed)
    raise Invalid(say("{key} is {text}, but it runs {span}", text=figure.text, span=span), hint)
