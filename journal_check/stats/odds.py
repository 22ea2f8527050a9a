"""Whether some rows differ from the rest by more than chance would make them."""

from math import exp, lgamma, log
from typing import NamedTuple

ODDS = 1 / 1000


class Rate(NamedTuple):
    """So many rows of a kind, among so many."""

    hits: int
    rows: int

    def is_over_twice(self, other: Rate) -> bool:
        return self.hits * other.rows > 2 * other.hits * self.rows

    def is_improbably_above(self, other: Rate) -> bool:
        return self.hits * other.rows > other.hits * self.rows and upper_tail(self, other) < ODDS


def upper_tail(part: Rate, rest: Rate) -> float:
    """The chance that as many rows, drawn at random from both, have this many hits or more."""
    hits, misses = part.hits + rest.hits, part.rows + rest.rows - part.hits - rest.hits
    term = exp(
        _log_choices(hits, part.hits)
        + _log_choices(misses, part.rows - part.hits)
        - _log_choices(hits + misses, part.rows)
    )
    total, drawn = 0.0, part.hits
    while term > total * 1e-12:
        total += term
        term *= (hits - drawn) * (part.rows - drawn)
        term /= (drawn + 1) * (misses - part.rows + drawn + 1)
        drawn += 1
    return total


def _log_choices(items: int, chosen: int) -> float:
    return lgamma(items + 1) - lgamma(chosen + 1) - lgamma(items - chosen + 1)


def mcnemar(first: int, second: int) -> float:
    """The exact two-sided p, for so many cases on which only the first or the second rule warns."""
    cases, fewer = first + second, min(first, second)
    term, total = exp(_log_choices(cases, fewer) - cases * log(2)), 0.0
    while term > total * 1e-15:
        total += term
        term *= fewer / (cases - fewer + 1)
        fewer -= 1
    return min(2 * total, 1.0)
