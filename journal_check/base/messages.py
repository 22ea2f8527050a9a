"""Sentences as data. A message keeps its arguments, and is worded only when it is shown."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

from journal_check.base.voice import Voice, catalogue, current, vocabulary

NUMBER = "a number"  # In place of a plural form: the template is digits, not words.


@dataclass(frozen=True)
class Message:
    template: str
    arguments: tuple[tuple[str, object], ...] = ()
    plural: str | None = None  # The argument `n` chooses the form.
    sense: str | None = None  # Gettext's context, for words that have two meanings.

    def given(self, **more: object) -> Message:
        return Message(self.template, (*self.arguments, *more.items()), self.plural, self.sense)

    def __str__(self) -> str:
        voice, values = current.get(), dict(self.arguments)
        if self.plural == NUMBER:
            return self.template.translate(_number_signs(voice.language))
        template = self._translated(voice, values.get("n"))
        if not values:
            return template
        return template.format_map({name: worded(value) for name, value in values.items()})

    def _translated(self, voice: Voice, n: Any) -> str:
        known, words = catalogue(voice.language), vocabulary(voice.wording)
        if self.sense and self.plural:
            return known.npgettext(self.sense, self.template, self.plural, n)
        if self.sense:
            return known.pgettext(self.sense, self.template)
        template = words.get(self.template, self.template)
        if self.plural:
            return known.ngettext(template, words.get(self.plural, self.plural), n)
        return template and known.gettext(template)  # The empty key holds a catalogue's header.


@cache
def _number_signs(language: str) -> dict[int, str]:
    # Translators: the same digits, with your language's separators and its way to write per cent.
    signs = re.split(r"\d+", Voice(language).tell(say("1,234.5%")))
    return str.maketrans(dict(zip(",.%", signs[1:], strict=True)))


Text = Message | str  # A plain string is the user's own, or no language's.


def say(template: str, /, **arguments: object) -> Message:
    """Marks a sentence for gettext. A whole number among the arguments is a count."""
    return Message(template, tuple(arguments.items()))


def say_n(singular: str, plural: str, n: int, /, **arguments: object) -> Message:
    return Message(singular, (("n", n), *arguments.items()), plural)


def say_as(sense: str, template: str, /) -> Message:
    return Message(template, sense=sense)


def say_n_as(sense: str, singular: str, plural: str, n: int, /) -> Message:
    return Message(singular, (("n", n),), plural, sense)


def worded(value: object) -> str:
    return str(numeral(f"{value:,}") if isinstance(value, int) else value)


def joined(items: Iterable[object], separator: str = ", ") -> Message:
    named = {f"item{number}": item for number, item in enumerate(items)}
    return Message(separator.join(f"{{{name}}}" for name in named), tuple(named.items()))


def listing(items: Sequence[object], last: str = "and", most: int = 12) -> Message:
    if len(items) > most:
        items = [*items[:most], say_n("{n} more", "{n} more", len(items) - most)]
    if len(items) < 2:
        return joined(items)
    form = say("{items} and {last}") if last == "and" else say("{items} or {last}")
    return form.given(items=joined(items[:-1]), last=items[-1])


def aside(text: Text, remark: Text | None) -> Message:
    return Message(
        "{text} ({remark})" if remark else "{text}", (("text", text), ("remark", remark))
    )


def numeral(english: str) -> Message:
    return Message(english, plural=NUMBER)


def decimal(value: Fraction | float, places: int = 2) -> Message:
    """Rounded half up, as people round; `format` would round a tie to the even digit."""
    units = int(abs(Fraction(value)) * 10**places + Fraction(1, 2))
    whole, rest = divmod(units, 10**places)
    return numeral(f"{'-' if value < 0 and units else ''}{whole:,}.{rest:0{places}}")


def percent(value: Fraction | float, places: int = 2) -> Message:
    """A share is never rounded to none or to all."""
    text = decimal(value * 100, places).template
    if 0 < value < 1 and float(text) in (0, 100):
        text = f"<0.{1:0{places}}" if value < 0.5 else f">99.{'9' * places}"
    return numeral(text + "%")
