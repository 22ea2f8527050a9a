"""What the heading of a row or a column says about the cells that it heads."""

import re
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from journal_check.writeups.grammar.kinds import Kind
from journal_check.writeups.grammar.lexicon import column_words
from journal_check.writeups.grammar.sentences import sentence_of
from journal_check.writeups.grammar.tokens import Token

_LONGEST_NAME = 14  # In tokens.
_FORMULAS = {
    ("tp", "fn"): "recall",
    ("tp", "fp"): "precision",
    ("tn", "fp"): "specificity",
    ("tn", "fn"): "npv",
    ("fp", "tn"): "false_positive_rate",
    ("fp", "tp"): "false_discovery_rate",
    ("fn", "tp"): "false_negative_rate",
    ("fn", "tn"): "false_omission_rate",
}
_FORMULA = re.compile(
    r"(?i)\s*([tf][pn])\s*/\s*\(\s*(?:\1\s*\+\s*([tf][pn])|([tf][pn])\s*\+\s*\1)\s*\)\s*"
)


class Heads(StrEnum):
    """Those from `TOTAL` on are keys under `columns` in a language's file."""

    METRIC = auto()
    OTHER = auto()  # AUC, a p-value, a difference.
    TEXT = auto()  # A model, a group, or just "Value".
    INTERVAL = auto()
    TOTAL = auto()
    EVENTS = auto()
    CASES = auto()  # To a clinician, these are the events.
    WARNINGS = auto()
    SUPPORT = auto()
    LOW = auto()
    HIGH = auto()
    FRACTION = auto()
    THRESHOLD = auto()


COUNTS = {
    Heads.TOTAL: ("total",),
    Heads.EVENTS: ("events",),
    Heads.CASES: ("total", "events"),
    Heads.WARNINGS: ("warnings",),
    Heads.SUPPORT: ("events",),
}


class Head(NamedTuple):
    heads: Heads
    name: Token | None = None  # Of its metric.
    is_percent: bool = False
    level: str = "95"


@lru_cache(2**12)
def head_of(text: str) -> Head:
    sentence = sentence_of(text)
    tokens, is_percent = sentence.tokens, re.search(r"(?<![\d\s])\s*%|^\s*%", text) is not None
    if formula := _FORMULA.fullmatch(text):
        metric = _FORMULAS.get((formula[1].lower(), (formula[2] or formula[3]).lower()))
        return (
            Head(Heads.METRIC, Token(Kind.METRIC, 0, 0, (metric,))) if metric else Head(Heads.OTHER)
        )
    supposed = {figure.name.start for figure in sentence.supposed}
    names = [
        t for t in tokens.items if t.kind in (Kind.METRIC, Kind.CELL) and t.start not in supposed
    ]
    if not names:
        return _without_a_metric(text, is_percent)
    # "Precision (PPV) of the alert" is one name; "precision at 90% recall" is of another threshold.
    is_one = all(set(name.names) & set(names[0].names) for name in names) and not sentence.figures
    spoilers = (
        Kind.OTHER_MEASURE,
        Kind.DIFFERENCE,
        Kind.TRADE_EXIT,
        Kind.PER,
        Kind.IS,
        Kind.PLUS_MINUS,
    )
    has_threshold = any(
        column_words().longest([word[0]], 0) == (1, Heads.THRESHOLD) for word in sentence.words
    )
    if (
        not is_one
        or len(tokens.items) > _LONGEST_NAME
        or (tokens.has(*spoilers) and not (has_threshold and tokens.has(Kind.NUMBER, Kind.COUNT)))
    ):
        return Head(Heads.OTHER)
    return Head(Heads.METRIC, names[0], is_percent, _level_in(text))


def _without_a_metric(text: str, is_percent: bool) -> Head:
    sentence = sentence_of(text)
    tokens, words = sentence.tokens, [word[0] for word in sentence.words]
    entries = (column_words().longest(words, start) for start in range(len(words)))
    ends = [entry for entry in entries if entry and entry[1] in (Heads.LOW, Heads.HIGH)]
    if ends and (tokens.has(Kind.INTERVAL) or len(words) <= 2):
        return Head(Heads(ends[0][1]), level=_level_in(text))
    if tokens.has(Kind.INTERVAL):
        is_alone = {*tokens.kinds} <= {
            Kind.INTERVAL,
            Kind.OPEN,
            Kind.CLOSE,
            Kind.COMMA,
            Kind.PERCENT,
            Kind.NUMBER,
        }
        is_alone &= not any(token.skipped for token in tokens.items) and not is_percent
        return Head(Heads.INTERVAL if is_alone else Heads.TEXT, None, is_percent, _level_in(text))
    end, role = column_words().longest(words, 0) or (0, None)
    rest = "".join(words[end:]).lower()
    if role and (
        re.fullmatch(r"[(,]?n?\)?[.:]?", rest)
        or (role == Heads.THRESHOLD and not re.search(r"\d", rest))
    ):
        return Head(Heads(role))
    if role != Heads.THRESHOLD and tokens.has(
        Kind.OTHER_MEASURE, Kind.DIFFERENCE, Kind.RANGE, Kind.TRADE_EXIT, Kind.PLUS_MINUS
    ):
        return Head(Heads.OTHER)
    return Head(Heads.TEXT, None, is_percent)


def _level_in(text: str) -> str:
    level = re.search(r"\b(80|90|99)\s?%", text)
    return level[1] if level else "95"
