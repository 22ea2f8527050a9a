"""What a whole column of numbers leaves in doubt: its marks, its codes and its scale."""

from collections.abc import Iterator, Mapping, Sequence

from journal_check.base.messages import Message, say
from journal_check.base.privacy import Excerpt
from journal_check.base.problems import Fault, Invalid, Refusal, Rows, fault
from journal_check.base.text import quoted
from journal_check.cases.model import Decoded, LineIndex, NumberKind, Occurrences, Selector
from journal_check.journal.labels import Label

DECIMAL_HINT = say(
    'write the decimal mark, "." or ",", in data.decimal; the other may group thousands'
)

_Seen = Mapping[NumberKind, Occurrences]
_Doubt = tuple[Occurrences, Message, Message]  # The cells, a message and a hint.


def require_clear_numbers(
    columns: Sequence[tuple[Label | Selector, Decoded]], lines: LineIndex
) -> None:
    by_rows: dict[Rows, Fault] = {}
    for use, cells in columns:
        for doubts in (_marks, _codes, _mixed_scales):
            for found, message, hint in doubts(use.column, cells.occurrences):
                rows = Rows(found.total, tuple(map(lines.line_of, found.first)))
                message = message.given(name=quoted(use.column))
                by_rows.setdefault(rows, fault("invalid-value", rows, message, hint))
    faults = list(by_rows.values())
    for use, cells in columns:
        if isinstance(use, Label) and not by_rows:
            faults += _threshold_on_another_scale(use, cells.occurrences)
    if faults:
        raise Refusal(*faults)


def _example(column: str, found: Occurrences) -> Excerpt:
    return Excerpt(next(iter(found.first.values())), (column,))


def _marks(column: str, seen: _Seen) -> Iterator[_Doubt]:
    commas, points = seen.get(NumberKind.COMMA), seen.get(NumberKind.POINT)
    deciding = seen.get(NumberKind.DEPENDS_ON_POINT)
    if commas and points:
        message = say(
            "{name} has two decimal marks, in {value} and {other_value}",
            value=_example(column, points),
            other_value=_example(column, commas),
        )
        yield (points if points.total < commas.total else commas), message, DECIMAL_HINT
    elif commas and NumberKind.DECIMAL_COMMA not in seen:
        message = say("the comma of {value} in {name} may mark decimals or thousands")
        yield commas, message.given(value=_example(column, commas)), DECIMAL_HINT
    elif deciding and NumberKind.WHOLE in seen and NumberKind.DECIMAL_POINT not in seen:
        message = say("the point of {value} in {name} may mark decimals or thousands")
        yield deciding, message.given(value=_example(column, deciding)), DECIMAL_HINT


def _codes(column: str, seen: _Seen) -> Iterator[_Doubt]:
    """A code is a score where other scores come near it."""
    for code, near in (
        (NumberKind.LONG_CODE, NumberKind.FAR_NEGATIVE),
        (NumberKind.SHORT_CODE, NumberKind.NEGATIVE),
    ):
        if code in seen and near not in seen:
            message = say("{name} has {value}, a usual code for a missing score")
            hint = say("list it under unknown, beside score, or correct the cell")
            yield seen[code], message.given(value=_example(column, seen[code])), hint
            return


def _mixed_scales(column: str, seen: _Seen) -> Iterator[_Doubt]:
    percentages, shares = seen.get(NumberKind.PERCENT), seen.get(NumberKind.SHARE)
    if percentages and shares:
        message = say(
            "{name} mixes percentages, such as {value}, with shares, such as {other_value}",
            value=_example(column, percentages),
            other_value=_example(column, shares),
        )
        fewer = percentages if percentages.total < shares.total else shares
        yield fewer, message, say("write every score with a percent sign, or none")


def _threshold_on_another_scale(label: Label, seen: _Seen) -> Iterator[Fault]:
    threshold = label.threshold
    if threshold is None or threshold.level == 0:  # Zero is the same on both scales.
        return
    key, name = (*label.key[:-1], threshold.comparison), quoted(label.column)
    if NumberKind.PERCENT in seen:
        if not threshold.is_percent and abs(threshold.level) <= 1:
            message = say("{key} has no percent sign, but the scores in {name} have", name=name)
            yield Invalid(message, say("write it as a percentage, with its sign")).at(key)
    elif threshold.is_percent and NumberKind.SHARE in seen and NumberKind.ABOVE_ONE not in seen:
        message = say("{key} is a percentage, but the scores in {name} lie from -1 to 1", name=name)
        hint = say("write it on the scale of the scores, with no sign: 0.5 for a share of 50%")
        yield Invalid(message, hint).at(key)
