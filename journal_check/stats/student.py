"""The quantile of Student's t. scipy has it, but takes longer to import than a check takes."""

from functools import cache
from math import atan, cos, exp, lgamma, pi, sin, sqrt
from statistics import NormalDist

_MOST_SUMMED = 2000  # With more degrees of freedom, the expansion is as exact as a float.


@cache
def two_sided_t(level: float, freedom: int) -> float:
    """The t within which this share of the distribution lies, on either side of zero."""
    t = _expansion(NormalDist().inv_cdf((1 + level) / 2), freedom)
    for _ in range(50 if freedom <= _MOST_SUMMED else 0):
        step = (level - _share_within(t, freedom)) / (2 * _density(t, freedom))  # Newton's.
        t += step
        if abs(step) < 1e-13 * t:
            break
    return t


def _expansion(z: float, freedom: int) -> float:
    """Abramowitz and Stegun, 26.7.5."""
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return float(sum(term / freedom**power for power, term in enumerate(terms)))


def _share_within(t: float, freedom: int) -> float:
    """Abramowitz and Stegun, 26.7.3 and 26.7.4."""
    angle, is_odd = atan(t / sqrt(freedom)), freedom % 2 == 1
    total, term = 0.0, cos(angle) if is_odd else 1.0
    for power in range(freedom % 2, freedom - 1, 2):
        total += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    return 2 / pi * (angle + sin(angle) * total) if is_odd else sin(angle) * total


def _density(t: float, freedom: int) -> float:
    peak = exp(lgamma((freedom + 1) / 2) - lgamma(freedom / 2)) / sqrt(freedom * pi)
    return float(peak * (1 + t * t / freedom) ** (-(freedom + 1) / 2))
