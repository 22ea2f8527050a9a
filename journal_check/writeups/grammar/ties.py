"""A number that is tied to a metric, and which numbers can be."""

from dataclasses import replace
from typing import NamedTuple

from journal_check.stats.metrics import BY_ANY_NAME, Scale
from journal_check.writeups.grammar.tokens import Token, size_of

_SHARE_OF_A_CELL = {
    "fp": ("false_positive_rate", "false_discovery_rate"),
    "fn": ("false_negative_rate", "false_omission_rate"),
}


class Tie(NamedTuple):
    metrics: tuple[str, ...]
    number: Token
    name: Token  # Or the words that say what it is.


def is_ratio(name: Token) -> bool:
    return name.kind == "M" and BY_ANY_NAME[name.names[0]].scale is Scale.RATIO


def can_be_a_share(number: Token) -> bool:
    return size_of(number) <= (100 if number.is_percent else 1)


def tie_of(name: Token, number: Token, as_percent: bool = False) -> Tie | None:
    """None if such a number cannot be that metric."""
    if name.kind == "X" or number.kind == "R":
        return None
    if name.kind == "K" and number.kind == "C" and not name.is_percent:
        return Tie(name.names, number, name)
    if is_ratio(name):
        return None if number.is_percent else Tie(name.names, number, name)
    if (name.is_percent or (as_percent and name.kind != "K")) and number.kind != "Q":
        number = replace(number, kind="N", is_percent=True)
    metrics: tuple[str, ...] | None = name.names
    if name.kind == "K":
        is_share = number.is_percent or number.kind == "Q"
        metrics = _SHARE_OF_A_CELL.get(name.names[0]) if is_share else None
    return Tie(metrics, number, name) if metrics and can_be_a_share(number) else None
