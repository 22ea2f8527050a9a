"""Text that a message takes from a data file, which not every log may show."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from journal_check.base.messages import Message, say
from journal_check.base.text import quoted


@dataclass(frozen=True)
class Excerpt:
    """Every cell or name of a data file goes into a message as one of these."""

    text: str
    columns: tuple[str, ...] = ()  # That it was read from.
    in_quotes: bool = True

    def __str__(self) -> str:
        return quoted(self.text) if self.in_quotes else self.text


def withheld(message: Message, is_private: Callable[[Excerpt], bool]) -> Message:
    """The message, with a mark in place of each private excerpt."""

    def shown(argument: object) -> object:
        if isinstance(argument, Message):
            return withheld(argument, is_private)
        if isinstance(argument, Excerpt) and is_private(argument):
            return say("[not shown]")
        return argument

    return replace(message, arguments=tuple((name, shown(arg)) for name, arg in message.arguments))
