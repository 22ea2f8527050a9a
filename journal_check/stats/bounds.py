"""How far recall and precision could move if the cases in gaps were put back."""

from fractions import Fraction

from journal_check.stats.table import NO, UNKNOWN, YES, Crosstab

Bounds = tuple[Fraction, Fraction]


def recall_bounds(rows: Crosstab, unseen: int) -> Bounds | None:
    """Over every way to fill in the unknown labels of `rows`, and both labels of `unseen` cases."""
    either_way = rows.of(YES, UNKNOWN) + rows.of(UNKNOWN, UNKNOWN) + unseen
    hits, misses = rows.of(YES, YES), rows.of(YES, NO)
    worst = hits, misses + either_way + rows.of(UNKNOWN, NO)
    best = hits + either_way + rows.of(UNKNOWN, YES), misses
    values = [Fraction(hit, hit + miss) for hit, miss in (worst, best) if hit + miss]
    return (values[0], values[-1]) if values else None


def precision_bounds(rows: Crosstab, unseen: int) -> Bounds | None:
    # Precision is recall with the event and the warning exchanged.
    labels = (NO, YES, UNKNOWN)
    return recall_bounds(Crosstab(tuple(rows.of(b, a) for a in labels for b in labels)), unseen)
