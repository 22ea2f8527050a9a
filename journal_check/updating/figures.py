"""A figure that held for the old tables, as it should read for the new ones."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from journal_check.stats.claims import Evidence, Verdict, judge
from journal_check.stats.figures import Figure, restated
from journal_check.stats.metrics import Scale
from journal_check.updating.splices import as_decimal


class Restatement(NamedTuple):
    value: str
    ends: tuple[str, ...]
    is_complete: bool  # False if its interval is left for the author.


def restatement(old: Verdict, new: Evidence, typed: Sequence[str], mark: str) -> Restatement | None:
    """`typed` has the digits of the value and of each end. None if they cannot say it."""
    claim = old.claim._replace(method=old.interval.method or "other") if old.interval else old.claim
    now, scale = judge(claim, new), claim.metric.scale
    if now.true is None:
        return None
    value = typed[0]
    if not now.holds:
        value = as_decimal(
            value,
            *restated(claim.figure, now.true, lambda figure: figure.fits(now.true, scale)),
            mark,
        )
    if not (claim.ends and old.interval):
        return Restatement(value, (), True)
    true = old.interval.method and new.interval(
        claim.metric, old.interval.method, float(claim.level)
    )
    if not true:
        return Restatement(value, tuple(typed[1:]), now.table == old.table)
    ends = []
    for end, true_end, other, text in zip(claim.ends, true, reversed(true), typed[1:], strict=True):
        holds = partial(is_good_end, true_end, other, scale)
        ends.append(text if holds(end) else as_decimal(text, *restated(end, true_end, holds), mark))
    return Restatement(value, tuple(ends), True)


def is_good_end(true: float, other_end: float, scale: Scale, end: Figure) -> bool:
    """It must not be the other end too, or the interval would have no width."""
    return end.rounds(true, scale) and not end.rounds(other_end, scale)


def new_counts(old: Verdict, new: Evidence, counts: Sequence[int]) -> tuple[int, int] | None:
    """A fraction becomes the new counts, unless it is a reduced one that still holds."""
    claim = old.claim
    now = judge(claim, new)
    if now.true is None:
        return None
    if now.holds and tuple(counts) != claim.metric.terms(old.counts_for(claim.metric)):
        return counts[0], counts[1]
    is_of_cases = claim.metric.scale is Scale.SHARE and not claim.prevalence
    return claim.metric.terms(now.table) if is_of_cases else now.true.as_integer_ratio()
