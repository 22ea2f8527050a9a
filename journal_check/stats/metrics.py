"""Every metric of a 2x2 table, each defined once as a numerator and a denominator."""

from collections.abc import Callable
from enum import Enum, auto
from fractions import Fraction
from math import isqrt
from typing import NamedTuple

from journal_check.stats.table import Table
from journal_check.wording import decimal, percent


class Scale(Enum):
    SHARE = auto()  # Some cases out of others.
    UNIT = auto()  # From 0 to 1.
    SIGNED = auto()  # From -1 to 1.
    RATIO = auto()  # From 0 up.


class Metric(NamedTuple):
    name: str
    label: str
    scale: Scale
    terms: Callable[[Table], tuple[int, int]]
    among: str = ""  # What the denominator of a share counts.
    aliases: tuple[str, ...] = ()

    def value(self, table: Table) -> Fraction | None:
        numerator, denominator = self.terms(table)
        return Fraction(numerator, denominator) if denominator else None

    def format(self, value: Fraction | float | None, places: int = 2) -> str:
        if value is None:
            return "undefined"
        if self.scale in (Scale.SHARE, Scale.UNIT):
            return percent(value, places)
        return decimal(value, places + 2 if self.scale is Scale.SIGNED else places)

    def format_range(self, ends: tuple[Fraction, Fraction] | tuple[float, float] | None) -> str:
        return " to ".join(dict.fromkeys(map(self.format, ends))) if ends else "undefined"

    def share(self, table: Table) -> str | None:
        """Such as "90 of 585 warnings"; None for a metric that is not a share of cases."""
        numerator, denominator = self.terms(table)
        return f"{numerator:,} of {denominator:,} {self.among}" if self.among else None

    def describe(self, table: Table, places: int = 2) -> str:
        text, share = self.format(self.value(table), places), self.share(table)
        return f"{text} ({share})" if share else text


def _determinant(t: Table) -> int:
    return t.tp * t.tn - t.fp * t.fn


def _mcc(t: Table) -> tuple[int, int]:
    # A root to 30 digits, and exact where it is whole, so that a claim of 1 or 1/3 can hold.
    scale = 10**30
    margins = t.events * t.non_events * t.warnings * t.silences
    return _determinant(t) * scale, isqrt(margins * scale**2)


_SHARE, _UNIT, _SIGNED, _RATIO = Scale

# fmt: off
METRICS = {metric.name: metric for metric in (
    Metric("recall", "recall", _SHARE,
           lambda t: (t.tp, t.events), "events", ("sensitivity", "tpr")),
    Metric("precision", "precision", _SHARE,
           lambda t: (t.tp, t.warnings), "warnings", ("ppv", "positive_predictive_value")),
    Metric("false_positive_rate", "false-positive rate", _SHARE,
           lambda t: (t.fp, t.non_events), "non-events", ("fpr",)),
    Metric("prevalence", "prevalence", _SHARE,
           lambda t: (t.events, t.total), "cases", ("base_rate",)),
    Metric("specificity", "specificity", _SHARE,
           lambda t: (t.tn, t.non_events), "non-events", ("tnr",)),
    Metric("npv", "NPV", _SHARE,
           lambda t: (t.tn, t.silences), "cases with no warning", ("negative_predictive_value",)),
    Metric("false_negative_rate", "false-negative rate", _SHARE,
           lambda t: (t.fn, t.events), "events", ("fnr", "miss_rate")),
    Metric("false_discovery_rate", "false discovery rate", _SHARE,
           lambda t: (t.fp, t.warnings), "warnings", ("fdr", "false_alarm_ratio")),
    Metric("false_omission_rate", "false omission rate", _SHARE,
           lambda t: (t.fn, t.silences), "cases with no warning"),
    Metric("warning_rate", "warning rate", _SHARE,
           lambda t: (t.warnings, t.total), "cases"),
    Metric("accuracy", "accuracy", _SHARE,
           lambda t: (t.tp + t.tn, t.total), "cases"),
    Metric("threat_score", "threat score", _SHARE,
           lambda t: (t.tp, t.total - t.tn), "cases with an event or a warning", ("csi",)),
    Metric("balanced_accuracy", "balanced accuracy", _UNIT,
           lambda t: (t.tp * t.non_events + t.tn * t.events, 2 * t.events * t.non_events)),
    Metric("f1", "F1", _UNIT,
           lambda t: (2 * t.tp, t.events + t.warnings), aliases=("f1_score",)),
    Metric("mcc", "MCC", _SIGNED, _mcc),
    Metric("kappa", "Cohen's kappa", _SIGNED,
           lambda t: (2 * _determinant(t), t.warnings * t.non_events + t.events * t.silences)),
    Metric("youden", "Youden's J", _SIGNED,
           lambda t: (_determinant(t), t.events * t.non_events)),
    Metric("lr_plus", "LR+", _RATIO,
           lambda t: (t.tp * t.non_events, t.fp * t.events), aliases=("lr+",)),
    Metric("lr_minus", "LR-", _RATIO,
           lambda t: (t.fn * t.non_events, t.tn * t.events), aliases=("lr-",)),
    Metric("lift", "lift", _RATIO,
           lambda t: (t.tp * t.total, t.warnings * t.events)),
)}
# fmt: on

BY_ANY_NAME = {name: m for m in METRICS.values() for name in (m.name, *m.aliases)}

HEADLINE = ("recall", "precision", "false_positive_rate", "prevalence")

TWO_MEANINGS = {
    "false_alarm_rate": ("false_positive_rate", "false_discovery_rate"),
    "hit_rate": ("recall", "precision"),
}

# In a case-control sample the author chose the prevalence, and with it these.
PREVALENCE_DEPENDENT = frozenset(
    name for name, m in METRICS.items() if m.value(Table(7, 2, 3, 5)) != m.value(Table(7, 2, 6, 10))
)
