"""Every metric of a 2x2 table, each defined once as a numerator and a denominator."""

import re
from collections.abc import Callable, Sequence
from enum import Enum, auto
from fractions import Fraction
from math import isqrt
from typing import Any, NamedTuple

from journal_check.base.messages import Message, aside, decimal, percent, say, say_n
from journal_check.base.text import name_key
from journal_check.stats.table import Episodes, Table


class Scale(Enum):
    SHARE = auto()  # Some cases out of others.
    UNIT = auto()  # From 0 to 1.
    SIGNED = auto()  # From -1 to 1.
    RATIO = auto()  # From 0 up.


class Metric(NamedTuple):
    name: str
    label: Message
    scale: Scale
    terms: Callable[[Any], tuple[int, int]]  # Of a table, or of episodes.
    among: Message | None = None  # For a share of cases: so many, of what.
    aliases: tuple[str, ...] = ()

    def value(self, table: Table | Episodes) -> Fraction | None:
        numerator, denominator = self.terms(table)
        return Fraction(numerator, denominator) if denominator else None

    def format(self, value: Fraction | float | None, places: int = 2) -> Message:
        if value is None:
            return say("undefined")
        if self.scale in (Scale.SHARE, Scale.UNIT):
            return percent(value, places)
        return decimal(value, places + 2 if self.scale is Scale.SIGNED else places)

    def format_range(self, ends: Sequence[Fraction | float] | None) -> Message:
        low, high = map(self.format, ends or (None, None))
        return low if low == high else say("{low} to {high}", low=low, high=high)

    def share(self, table: Table | Episodes) -> Message | None:
        numerator, denominator = self.terms(table)
        return self.among and self.among.given(hits=numerator, n=denominator)

    def describe(self, table: Table | Episodes, places: int = 2) -> Message:
        return aside(self.format(self.value(table), places), self.share(table))


def _determinant(t: Table) -> int:
    return t.tp * t.tn - t.fp * t.fn


def _mcc(t: Table) -> tuple[int, int]:
    # A root to 30 digits, and exact where it is whole, so that a claim of 1 or 1/3 can hold.
    scale = 10**30
    margins = t.events * t.non_events * t.warnings * t.silences
    return _determinant(t) * scale, isqrt(margins * scale**2)


_SHARE, _UNIT, _SIGNED, _RATIO = Scale
_EVENTS = say_n("{hits} of {n} event", "{hits} of {n} events", 0)
_WARNINGS = say_n("{hits} of {n} warning", "{hits} of {n} warnings", 0)
_NON_EVENTS = say_n("{hits} of {n} non-event", "{hits} of {n} non-events", 0)
_CASES = say_n("{hits} of {n} case", "{hits} of {n} cases", 0)
_SILENCES = say_n("{hits} of {n} case with no warning", "{hits} of {n} cases with no warning", 0)
_EITHER = say_n(
    "{hits} of {n} case with an event or a warning",
    "{hits} of {n} cases with an event or a warning",
    0,
)

METRICS = {
    metric.name: metric
    for metric in (
        Metric(
            "recall",
            say("recall"),
            scale=_SHARE,
            terms=lambda t: (t.tp, t.events),
            among=_EVENTS,
            aliases=("sensitivity", "tpr"),
        ),
        Metric(
            "precision",
            say("precision"),
            scale=_SHARE,
            terms=lambda t: (t.tp, t.warnings),
            among=_WARNINGS,
            aliases=("ppv", "positive_predictive_value"),
        ),
        Metric(
            "false_positive_rate",
            say("false-positive rate"),
            scale=_SHARE,
            terms=lambda t: (t.fp, t.non_events),
            among=_NON_EVENTS,
            aliases=("fpr",),
        ),
        Metric(
            "prevalence",
            say("prevalence"),
            scale=_SHARE,
            terms=lambda t: (t.events, t.total),
            among=_CASES,
            aliases=("base_rate",),
        ),
        Metric(
            "specificity",
            say("specificity"),
            scale=_SHARE,
            terms=lambda t: (t.tn, t.non_events),
            among=_NON_EVENTS,
            aliases=("tnr",),
        ),
        Metric(
            "npv",
            say("NPV"),
            scale=_SHARE,
            terms=lambda t: (t.tn, t.silences),
            among=_SILENCES,
            aliases=("negative_predictive_value",),
        ),
        Metric(
            "false_negative_rate",
            say("false-negative rate"),
            scale=_SHARE,
            terms=lambda t: (t.fn, t.events),
            among=_EVENTS,
            aliases=("fnr", "miss_rate"),
        ),
        Metric(
            "false_discovery_rate",
            say("false discovery rate"),
            scale=_SHARE,
            terms=lambda t: (t.fp, t.warnings),
            among=_WARNINGS,
            aliases=("fdr", "false_alarm_ratio"),
        ),
        Metric(
            "false_omission_rate",
            say("false omission rate"),
            scale=_SHARE,
            terms=lambda t: (t.fn, t.silences),
            among=_SILENCES,
        ),
        Metric(
            "warning_rate",
            say("warning rate"),
            scale=_SHARE,
            terms=lambda t: (t.warnings, t.total),
            among=_CASES,
        ),
        Metric(
            "accuracy",
            say("accuracy"),
            scale=_SHARE,
            terms=lambda t: (t.tp + t.tn, t.total),
            among=_CASES,
        ),
        Metric(
            "threat_score",
            say("threat score"),
            scale=_SHARE,
            terms=lambda t: (t.tp, t.total - t.tn),
            among=_EITHER,
            aliases=("csi",),
        ),
        Metric(
            "balanced_accuracy",
            say("balanced accuracy"),
            _UNIT,
            lambda t: (t.tp * t.non_events + t.tn * t.events, 2 * t.events * t.non_events),
        ),
        Metric(
            "f1",
            say("F1"),
            _UNIT,
            lambda t: (2 * t.tp, t.events + t.warnings),
            aliases=("f1_score",),
        ),
        Metric("mcc", say("MCC"), _SIGNED, _mcc),
        Metric(
            "kappa",
            say("Cohen's kappa"),
            _SIGNED,
            lambda t: (2 * _determinant(t), t.warnings * t.non_events + t.events * t.silences),
        ),
        Metric(
            "youden",
            say("Youden's J"),
            _SIGNED,
            lambda t: (_determinant(t), t.events * t.non_events),
        ),
        Metric(
            "lr_plus",
            say("LR+"),
            _RATIO,
            lambda t: (t.tp * t.non_events, t.fp * t.events),
            aliases=("lr+",),
        ),
        Metric(
            "lr_minus",
            say("LR-"),
            _RATIO,
            lambda t: (t.fn * t.non_events, t.tn * t.events),
            aliases=("lr-",),
        ),
        Metric("lift", say("lift"), _RATIO, lambda t: (t.tp * t.total, t.warnings * t.events)),
    )
}
EPISODE_METRICS = {
    metric.name: metric
    for metric in (
        Metric(
            "episode_recall",
            say("episode recall"),
            scale=_UNIT,
            terms=lambda e: (e.caught, e.events),
            among=say_n("{hits} of {n} episode", "{hits} of {n} episodes", 0),
        ),
        Metric(
            "alarm_precision",
            say("alarm precision"),
            scale=_UNIT,
            terms=lambda e: (e.alarms - e.false_alarms, e.alarms),
            among=say_n("{hits} of {n} alarm", "{hits} of {n} alarms", 0),
        ),
    )
}

BY_ANY_NAME = {
    name: m for m in (METRICS | EPISODE_METRICS).values() for name in (m.name, *m.aliases)
}


def metric_key(text: str) -> str:
    """A metric's name as it is looked up, however it was typed."""
    return re.sub("[ -](?=.)", "_", name_key(text).replace("\N{MINUS SIGN}", "-"))


# Within each set, people take one for another. Any other agreement is a coincidence.
CONFUSED = (
    {"recall", "precision", "specificity", "npv", "accuracy", "f1", "balanced_accuracy"},
    {"false_positive_rate", "false_discovery_rate", "false_negative_rate", "false_omission_rate"},
    {"recall", "false_negative_rate", "episode_recall"},
    {"precision", "false_discovery_rate", "alarm_precision", "episode_recall"},
    {"specificity", "false_positive_rate"},
    {"prevalence", "warning_rate"},
    {"lr_plus", "lr_minus", "lift"},
    {"mcc", "kappa"},
)

HEADLINES = {
    "plain": ("recall", "precision", "false_positive_rate", "prevalence"),
    "diagnostic": ("recall", "specificity", "precision", "npv", "prevalence"),
}

TWO_MEANINGS = {
    "false_alarm_rate": ("false_positive_rate", "false_discovery_rate"),
    "hit_rate": ("recall", "precision"),
}

# In a case-control sample the author chose the prevalence, and with it these.
PREVALENCE_DEPENDENT = frozenset(
    name for name, m in METRICS.items() if m.value(Table(7, 2, 3, 5)) != m.value(Table(7, 2, 6, 10))
)
