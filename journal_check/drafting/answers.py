"""Which columns hold the event and the warning, and what is left to ask about each."""

import re
import shlex
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from journal_check.base.matching import NO_WORDS, UNKNOWN_WORDS, YES_WORDS, fold
from journal_check.base.messages import listing
from journal_check.base.problems import Invalid, UsageError
from journal_check.base.text import clipped, name_key, one_line, quoted, visible, yaml_text
from journal_check.drafting.layout import LIKE_AN_ID
from journal_check.drafting.survey import Column, Survey
from journal_check.journal.scalars import read_level
from journal_check.journal.where import TIME_NAMES
from journal_check.sources.sheet import Need

_SIGNS = {
    ">=": "at_least",
    "≥": "at_least",
    "<=": "at_most",
    "≤": "at_most",
    ">": "above",
    "<": "below",
}
_SIGN = re.compile("|".join([*_SIGNS, "="]))
_MOST_CODES = 12


class Side(NamedTuple):
    key: str
    usual_names: tuple[str, ...]
    holding: str


# fmt: off
EVENT = Side("event", (
    "event", "y_true", "label", "truth", "ground_truth", "actual", "outcome", "target", "observed",
    "reference", "disease", "diagnosis", "y", "событие", "факт", "исход", "метка",
), "outcomes")
RULE = Side("rule", (
    "warning", "y_pred", "signal", "prediction", "predicted", "pred", "alert", "alarm", "forecast",
    "y_hat", "test", "предупреждение", "сигнал", "прогноз",
    "score", "y_score", "y_prob", "y_proba", "probability", "proba", "prob", "anomaly_score",
    "вероятность",
), "warnings")
# fmt: on


class Choice(NamedTuple):
    column: Column | None
    keys: list[str]  # Lines of the journal.
    remark: str
    option: str  # For the command line; in capitals, what the author must still decide.
    is_settled: bool = False


def need_of(role: Side, option: str | None) -> Need:
    if option is None:
        return Need(role.usual_names, ())
    return Need((option, *(option[: sign.start()] for sign in _SIGN.finditer(option))), ())


def choose(role: Side, option: str | None, found: Survey, taken: Sequence[Column]) -> Choice:
    """`taken` is the column of the other role, if that is known."""
    columns = found.named(need_of(role, option).names)
    if option is None:
        columns = [column for column in columns if column not in taken]
    if option is not None and not columns and found.columns:
        names = _listed([present.name for present in found.columns.values()])
        raise UsageError(f"--{role.key} {quoted(option)} names no column; the file has {names}")
    if not columns:
        keys = [f"column: TODO name the column of {role.holding}"]
        return Choice(None, keys, "Which column is it?", option or _likely(role, found, taken))
    column = columns[0]
    if option is None or name_key(option) == name_key(column.name):
        rivals = [quoted(rival.name) for rival in columns[1:]] if option is None else []
        return _as_it_is(column, f" (not {listing(rivals, 'or')})" if rivals else "")
    sign = next(
        s for s in _SIGN.finditer(option) if name_key(option[: s.start()]) == name_key(column.name)
    )
    value = option[sign.end() :].strip()
    keys = _by_value(column, value) if sign[0] == "=" else _by_threshold(column, sign[0], value)
    return Choice(
        column=column, keys=keys, remark=f"{one_line(option)}.", option=option, is_settled=True
    )


def _as_it_is(column: Column, rivals: str) -> Choice:
    name, text = yaml_text(column.name), f"The column {quoted(column.name)}{rivals}"
    if column.holds_scores:
        keys = [f"score: {name}", "at_least:  # Or above, at_most or below."]
        remark = f"{text} holds scores. Which threshold did the study use?"
        return Choice(column, keys, remark, _option_for(column))
    if not column.has_usual_words:
        remark = f"{text} holds {_listed(column.known)}. Which means yes, and which no?"
        return Choice(
            column, [f"column: {name}", "positive:", "negative:"], remark, _option_for(column)
        )
    meanings = (("yes", YES_WORDS), ("no", NO_WORDS), ("unknown", UNKNOWN_WORDS))
    parts = [
        f"{_listed(values)} as {word}"
        for word, words in meanings
        if (values := column.among(words))
    ]
    remark = f"{text}, with {', '.join(parts)}." if parts else f"{text}."
    return Choice(
        column=column, keys=[f"column: {name}"], remark=remark, option=column.name, is_settled=True
    )


def _by_value(column: Column, yes: str) -> list[str]:
    others = [value for value in column.known if fold([value]) != fold([yes])]
    if len(others) > _MOST_CODES:
        hint = "for scores, give a comparison such as >="
        raise UsageError(f"{quoted(column.name)} has over {_MOST_CODES} other values; {hint}")
    if column.seen and len(others) == len(column.known):
        raise UsageError(f"{quoted(column.name)} has no {quoted(yes)}; it has {_listed(others)}")
    negative = f"[{', '.join(map(yaml_text, others))}]" if others else ""
    return [
        f"column: {yaml_text(column.name)}",
        f"positive: {yaml_text(yes)}",
        f"negative: {negative}",
    ]


def _by_threshold(column: Column, sign: str, level: str) -> list[str]:
    try:
        read_level(level)
    except Invalid as cause:
        raise UsageError(f"{cause.message.given(key='the threshold')}; {cause.hint}") from None
    keys = [f"score: {yaml_text(column.name)}", f"{_SIGNS[sign]}: {yaml_text(level)}"]
    # Their rows then need a gap, whose reason only the author can give.
    words = [yaml_text(word) for word in column.no_scores if not re.search(r"[\d#]", word)]
    if words and column.holds_scores:
        keys.append(f"unknown: [{', '.join(words)}]  # Words in place of a score.")
    return keys


def _option_for(column: Column) -> str:
    if column.holds_scores:
        return f"{column.name}>=THRESHOLD"
    return column.name if column.has_usual_words else f"{column.name}=YES"


def _candidates(found: Survey) -> list[Column]:
    """Those with few values first."""
    usable = [
        column
        for key, column in found.columns.items()
        if not re.fullmatch(LIKE_AN_ID, key) and key not in TIME_NAMES
    ]
    coded = [
        column
        for column in usable
        if 0 < len(column.known) <= _MOST_CODES and not column.holds_scores
    ]
    return [
        *sorted(coded, key=lambda column: abs(len(column.known) - 2)),
        *(column for column in usable if column.holds_scores),
    ]


def _likely(role: Side, found: Survey, taken: Sequence[Column]) -> str:
    """Only to shape the next command: nothing is written on this ground."""
    free = [column for column in _candidates(found) if column not in taken]
    fitting = [column for column in free if column.holds_scores == (role is RULE)]
    if len(fitting) == 1:
        return _option_for(fitting[0])
    return "COLUMN>=THRESHOLD" if fitting and role is RULE else "COLUMN=YES"


def candidate_lines(found: Survey) -> Iterator[str]:
    for column in _candidates(found)[:30]:
        values = (
            f"numbers, such as {_listed(column.known[:: -(-len(column.known) // 3)])}"
            if column.holds_scores
            else _listed(column.known)
        )
        yield f"{visible(shlex.quote(clipped(_option_for(column), 80)))}: {values}"


def _listed(values: list[str]) -> str:
    return str(listing([*map(quoted, values)]))
