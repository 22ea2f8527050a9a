"""How a column becomes yes, no or unknown."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from journal_check.journal.shape import COMPARISONS, Event, Rule
from journal_check.matching import NO_WORDS, UNKNOWN_WORDS, YES_WORDS, fold
from journal_check.problems import Fault, KeyPath, fault
from journal_check.wording import listing, name_key, quoted

MAX_RATERS = 50


class Label(NamedTuple):
    key: KeyPath  # Where the journal names the column, or could.
    column: str
    yes: tuple[str, ...]
    no: tuple[str, ...]
    unknown: tuple[str, ...]
    threshold: tuple[str, float] | None = None  # With one, the column holds scores.

    def describe(self) -> str:
        """When it says yes."""
        if self.threshold:
            comparison, level = self.threshold
            number = repr(level).removesuffix(".0")
            return f"{quoted(self.column)} {comparison.replace('_', ' ')} {number}"
        is_usual = set(self.yes) <= set(YES_WORDS) and len(self.yes) > 2
        words = "yes" if is_usual else listing([*map(quoted, self.yes)], "or")
        return f"{quoted(self.column)} is {words}"


class Answer(NamedTuple):
    """The event or the warning."""

    label: Label
    score: Label | None  # A threshold that `label` must agree with.

    @property
    def labels(self) -> tuple[Label, ...]:
        return (self.label, self.score) if self.score else (self.label,)


def _worded(key: KeyPath, column: str, rule: Rule) -> Label:
    more_unknown = rule.unknown or ()
    yes = rule.positive or tuple(word for word in YES_WORDS if word not in fold(more_unknown))
    no = rule.negative or tuple(word for word in NO_WORDS if word not in fold(more_unknown))
    return Label(key, column, yes, no, (*UNKNOWN_WORDS, *more_unknown))


def answer_of(name: str, rule: Rule, default_column: str) -> Answer:
    words = _worded((name, "column"), rule.column or default_column, rule)
    if not rule.score:
        return Answer(words, None)
    threshold = next(iter(rule.thresholds.items()), None)
    score = Label((name, "score"), rule.score, (), (), words.unknown, threshold)
    return Answer(words, score) if rule.column else Answer(score, None)


def raters_of(event: Event) -> tuple[Label, ...]:
    return tuple(_worded(("event", "raters"), column, event) for column in event.raters or ())


def label_faults(name: str, rule: Rule) -> Iterator[Fault]:
    yield from _word_faults(name, rule)
    comparisons = listing(COMPARISONS, "or")
    if rule.score and not rule.thresholds:
        message = f"{name}.score has no threshold"
        yield fault("missing-field", (name, "at_least"), message, f"give {comparisons} a number")
    if rule.thresholds and not rule.score:
        message = f"{name} has a threshold but no score"
        yield fault("missing-field", (name, "score"), message, "name the column: score: <column>")
    if len(rule.thresholds) > 1:
        message = f"{name} has {listing(list(rule.thresholds))}"
        yield fault("invalid-field", (name, "score"), message, f"keep one of {comparisons}")
    if isinstance(rule, Event) and rule.raters:
        distinct = len({name_key(column) for column in rule.raters})
        if distinct < max(2, len(rule.raters)):
            message = "event.raters does not name two or more different columns"
            yield fault("invalid-field", (name, "raters"), message, "list each rater's column once")
        elif distinct > MAX_RATERS:
            message = f"event.raters names {distinct:,} columns, over the limit of {MAX_RATERS}"
            yield fault("invalid-field", (name, "raters"), message, "list fewer raters")


def _word_faults(name: str, rule: Rule) -> Iterator[Fault]:
    if not {"positive", "negative"} & rule.model_fields_set:
        return
    lists = {"positive": rule.positive, "negative": rule.negative}
    if absent := [key for key, values in lists.items() if not values]:
        message = f"{name} has no {listing(absent, 'or')} value"
        hint = "give both positive and negative, or delete both for the usual words"
        yield fault("missing-field", (name, absent[0]), message, hint)
    elif rule.score and not rule.column and not getattr(rule, "raters", None):
        message = f"{name}.positive has no column to apply to: the answer comes from the score"
        yield fault("invalid-field", (name, "positive"), message, "name a column, or delete it")
    seen: dict[str, str] = {}
    for key, values in (*lists.items(), ("unknown", rule.unknown)):
        if twice := [word for word in fold(values or ()) if seen.setdefault(word, key) != key]:
            message = f"{quoted(twice[0])} is under both {seen[twice[0]]} and {key}"
            yield fault("invalid-field", (name, key), message, "give each value one meaning")


def same_column_faults(event: Answer, warning: Answer) -> Iterator[Fault]:
    first, second = event.label, warning.label
    if name_key(first.column) != name_key(second.column):
        return
    # Values such as TP, FN, FP and TN hold both answers.
    cells = product((first.yes, first.no), (second.yes, second.no))
    if any(set(fold(own)).isdisjoint(fold(other)) for own, other in cells):
        message = f"the event and the rule are both read from {quoted(event.label.column)}"
        hint = "name the column of outcomes under event, and the column of warnings under rule"
        yield fault("invalid-field", warning.label.key, message, hint)
