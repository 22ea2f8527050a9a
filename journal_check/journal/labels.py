"""How a column becomes yes, no or unknown."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from journal_check.base.matching import NO_WORDS, UNKNOWN_WORDS, YES_WORDS, fold
from journal_check.base.messages import Message, listing, numeral, say
from journal_check.base.problems import Fault, Invalid, fault
from journal_check.base.text import KeyPath, dotted, name_key, quoted
from journal_check.journal import shape
from journal_check.journal.shape import COMPARISONS

MAX_RATERS = 50

_THRESHOLDS = {
    "at_least": say("{column} at least {level}"),
    "above": say("{column} above {level}"),
    "at_most": say("{column} at most {level}"),
    "below": say("{column} below {level}"),
}


class Threshold(NamedTuple):
    comparison: str  # The key that gives it, such as `at_least`.
    level: float
    is_percent: bool


class Label(NamedTuple):
    key: KeyPath  # Where the journal names the column, or could.
    column: str
    yes: tuple[str, ...]
    no: tuple[str, ...]
    unknown: tuple[str, ...]
    threshold: Threshold | None = None  # With one, the column holds scores.

    def describe(self) -> Message:
        """When it says yes."""
        column = quoted(self.column)
        if self.threshold:
            level = numeral(repr(self.threshold.level).removesuffix(".0"))
            return _THRESHOLDS[self.threshold.comparison].given(column=column, level=level)
        is_usual = set(self.yes) <= set(YES_WORDS) and len(self.yes) > 2
        words = say("yes") if is_usual else listing([*map(quoted, self.yes)], "or")
        return say("{column} is {values}", column=column, values=words)


class Answer(NamedTuple):
    """The event, or a rule's warning."""

    key: KeyPath
    written: shape.WrittenRule
    label: Label
    score: Label | None  # A threshold that `label` must agree with.

    @property
    def labels(self) -> tuple[Label, ...]:
        return (self.label, self.score) if self.score else (self.label,)


def _in_words(key: KeyPath, column: str, rule: shape.WrittenRule) -> Label:
    more_unknown = rule.unknown or ()
    yes = rule.positive or tuple(word for word in YES_WORDS if word not in fold(more_unknown))
    no = rule.negative or tuple(word for word in NO_WORDS if word not in fold(more_unknown))
    return Label(key=key, column=column, yes=yes, no=no, unknown=(*UNKNOWN_WORDS, *more_unknown))


def answer_of(key: KeyPath, rule: shape.WrittenRule, default_column: str) -> Answer:
    words = _in_words((*key, "column"), rule.column or default_column, rule)
    if not rule.score:
        return Answer(key, rule, words, None)
    threshold = next((Threshold(name, *level) for name, level in rule.thresholds.items()), None)
    score = Label(
        key=(*key, "score"),
        column=rule.score,
        yes=(),
        no=(),
        unknown=words.unknown,
        threshold=threshold,
    )
    return Answer(key, rule, words, score) if rule.column else Answer(key, rule, score, None)


def raters_of(event: shape.Event) -> tuple[Label, ...]:
    return tuple(_in_words(("event", "raters"), column, event) for column in event.raters or ())


def answer_faults(answer: Answer) -> Iterator[Fault]:
    key, rule, name = answer.key, answer.written, dotted(answer.key)
    yield from _word_faults(key, rule)
    comparisons = listing(COMPARISONS, "or")
    if rule.score and not rule.thresholds:
        message = say("{key}.score has no threshold", key=name)
        hint = say("give {keys} a number", keys=comparisons)
        yield fault("missing-field", (*key, "at_least"), message, hint)
    if rule.thresholds and not rule.score:
        message = say("{key} has a threshold but no score", key=name)
        yield fault(
            "missing-field", (*key, "score"), message, say("name the column: score: <column>")
        )
    if len(rule.thresholds) > 1:
        message = say("{key} has {keys}", key=name, keys=listing(list(rule.thresholds)))
        hint = say("keep one of {keys}", keys=comparisons)
        yield fault("invalid-field", (*key, "score"), message, hint)
    if raters := getattr(rule, "raters", None):
        if len({*map(name_key, raters)}) < max(2, len(raters)):
            message = say("{key} does not name two or more different columns")
            yield Invalid(message, say("list each rater's column once")).at((*key, "raters"))
        elif len(raters) > MAX_RATERS:
            message = say("{key} is over the limit of {most}", most=MAX_RATERS)
            yield Invalid(message, say("list fewer of them")).at((*key, "raters"))


def _word_faults(key: KeyPath, rule: shape.WrittenRule) -> Iterator[Fault]:
    if not {"positive", "negative"} & rule.model_fields_set:
        return
    lists = {"positive": rule.positive, "negative": rule.negative}
    if absent := [name for name, values in lists.items() if not values]:
        message = say("{key} has no {names} value", key=dotted(key), names=listing(absent, "or"))
        hint = say("give both positive and negative, or delete both for the usual words")
        yield fault("missing-field", (*key, absent[0]), message, hint)
    elif rule.score and not rule.column and not getattr(rule, "raters", None):
        message = say("{key} has no column to apply to: the answer comes from the score")
        yield Invalid(message, say("name a column, or delete it")).at((*key, "positive"))
    seen: dict[str, str] = {}
    for name, values in (*lists.items(), ("unknown", rule.unknown)):
        if twice := [word for word in fold(values or ()) if seen.setdefault(word, name) != name]:
            keys = listing([seen[twice[0]], name])
            message = say("{value} is under both {keys}", value=quoted(twice[0]), keys=keys)
            yield fault("invalid-field", (*key, name), message, say("give each value one meaning"))


def same_column_faults(event: Label, warning: Label) -> Iterator[Fault]:
    # Values such as TP, FN, FP and TN hold both answers.
    cells = product((event.yes, event.no), (warning.yes, warning.no))
    if name_key(event.column) == name_key(warning.column) and any(
        set(fold(of_event)).isdisjoint(fold(other)) for of_event, other in cells
    ):
        message = say("the event and the rule are both read from {name}", name=quoted(event.column))
        hint = say("name the column of outcomes under event, and the column of warnings under rule")
        yield fault("invalid-field", warning.key, message, hint)
