"""A number that is read as a metric, and which numbers can be."""

from typing import NamedTuple

from journal_check.stats.metrics import BY_ANY_NAME, Scale
from journal_check.writeups.grammar.kinds import Kind
from journal_check.writeups.grammar.tokens import Token

_SHARE_OF_A_CELL = {
    "fp": ("false_positive_rate", "false_discovery_rate"),
    "fn": ("false_negative_rate", "false_omission_rate"),
}


class NamedFigure(NamedTuple):
    metrics: tuple[str, ...]  # All that its name can mean.
    number: Token
    name: Token  # Or the words that say what it is.
    change: str = ""  # "from" or "to", for an end of a change.
    topic: str = ""  # As "diabetes" in "the prevalence of diabetes", which may not be the event.

    @property
    def start(self) -> int:
        return min(self.name.start, self.number.start)

    @property
    def end(self) -> int:
        return max(token.end for token in (self.name, self.number, *self.number.restatements))


WIN_RATE = "win_rate"  # It is the precision only if each trade is a warning.


def scale_of(name: Token) -> Scale:
    metric = BY_ANY_NAME.get(name.names[0]) if name.kind is Kind.METRIC else None
    return metric.scale if metric else Scale.SHARE


def is_ratio(name: Token) -> bool:
    return scale_of(name) is Scale.RATIO


def named_figure(name: Token, number: Token, as_percent: bool = False) -> NamedFigure | None:
    """None if such a number cannot be that metric."""
    is_cell = name.kind is Kind.CELL
    if name.kind is Kind.OTHER_MEASURE or number.kind is Kind.OTHER_NUMBER:
        return None
    first = number.digits[0]
    if first.is_negative and scale_of(name) is not Scale.SIGNED:
        if first.text[0] == "\N{MINUS SIGN}":  # A difference.
            return None
        # Else it is a dash that was typed with no space after it.
        unsigned = first._replace(text=first.text[1:], start=first.start + 1)
        kind = Kind.COUNT if unsigned.text.isdigit() and not number.is_percent else number.kind
        number = number._replace(kind=kind, digits=(unsigned,))
    if is_cell and number.kind is Kind.COUNT and not name.is_percent:
        return NamedFigure(name.names, number, name)
    if is_ratio(name):
        return None if number.is_percent else NamedFigure(name.names, number, name)
    if (name.is_percent or (as_percent and not is_cell)) and number.kind is not Kind.FRACTION:
        number = number._replace(kind=Kind.NUMBER, is_percent=True)
    metrics: tuple[str, ...] | None = name.names
    if is_cell:
        is_share = number.is_percent or number.kind is Kind.FRACTION
        metrics = _SHARE_OF_A_CELL.get(name.names[0]) if is_share else None
    return NamedFigure(metrics, number, name) if metrics and number.can_be_a_share else None
