"""Whether some rows differ from the rest by more than chance would make them."""

from math import exp, lgamma
from typing import NamedTuple

ODDS = 1 / 1000


class Rate(NamedTuple):
    """So many rows of a kind, among so many."""

    hits: int
    rows: int

    def is_over_twice(self, other: "Rate") -> bool:
        return self.hits * other.rows > 2 * other.hits * self.rows

    def is_improbably_above(self, other: "Rate") -> bool:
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
