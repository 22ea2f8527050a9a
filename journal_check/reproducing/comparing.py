"""What differs between the journal's cases and a run's, in words that let the author see it."""

from collections.abc import Iterator
from typing import NamedTuple
from zoneinfo import ZoneInfo

import numpy as np

from journal_check.base.arrays import Ints, Mask
from journal_check.base.messages import Message, joined, say, say_n
from journal_check.base.problems import Fault, fault
from journal_check.base.text import quoted, visible
from journal_check.reproducing.answers import Answers, Matcher
from journal_check.reproducing.trials import Trial
from journal_check.stats.table import NO, UNKNOWN, YES
from journal_check.times.zones import format_instant

EVENT = 0  # Its place among the labels. Each rule's follows.

_ANSWERS = {YES: say("yes"), NO: say("no"), UNKNOWN: say("unknown")}
_UNREADABLE = say("unreadable")
_LEAK_HINT = say(
    "use only rows up to each case; list columns that follow from the time under "
    "reproduce.input.keep; for a rule that was fitted on earlier rows, give reproduce.from"
)


class Change(NamedTuple):
    """An answer that a trial changed."""

    trial: Trial
    label: int
    row: int
    became: int


def differences(stored: Answers, made: Answers, file: str) -> Iterator[Message]:
    """Between the data and the run on the whole input."""
    places = Matcher(stored, is_varied=False).places_in(made)
    are_found = places >= 0
    differ: Mask = ~are_found
    for old, new in zip(stored.readings, made.readings, strict=True):
        differ[are_found] |= old[are_found] != new[places[are_found]]
    if differ.any():
        rows = stored.cases.lines.place(differ)
        yield say_n(
            "the output lacks or changes {n} case: line {lines} of {file}",
            "the output lacks or changes {n} cases, first on lines {lines} of {file}",
            rows.count,
        ).given(lines=joined(map(str, rows.lines)), file=file)
    if more := len(made.cases.lines) - int(np.count_nonzero(are_found)):
        yield say_n(
            "the output has {n} case that the data lacks",
            "the output has {n} cases that the data lacks",
            more,
        )


def changes(
    trial: Trial, whole: Answers, varied: Answers, places: Ints, are_alike: Mask
) -> Iterator[Change]:
    """For each label, the latest. `places` are of the rows to compare, among the varied ones."""
    assert whole.times is not None
    rows = np.flatnonzero(places >= 0)
    for label, (before, after) in enumerate(zip(whole.readings, varied.readings, strict=True)):
        old, new = before[rows], after[places[rows]]
        differ = old != new
        if label == EVENT:
            # An event lies in the future, so only a cut says anything of it.
            differ &= (new != UNKNOWN) & ~are_alike[rows] & trial.is_cut
        if differ.any():
            latest = np.flatnonzero(differ)[whole.times[rows[differ]].argmax()]
            yield Change(trial, label, int(rows[latest]), int(new[latest]))


class Teller(NamedTuple):
    whole: Answers
    rules: list[str]
    zone: ZoneInfo | None
    may_quote: bool

    def finding(self, change: Change) -> Fault:
        trial, what = change.trial, say("the event")
        if change.label != EVENT:
            what = say("the warning of {rule}", rule=quoted(self.rules[change.label - 1]))
        cause = say("only the rows after {time} were changed")
        if trial.is_cut:
            cause = say("the rows after {time} were cut off")
        message = say(
            "{what} for {case} was {was}, and became {became} in trial {number}, when {change}",
            what=what,
            case=self._case(change.row),
            was=_ANSWERS[int(self.whole.readings[change.label][change.row])],
            became=_ANSWERS.get(change.became, _UNREADABLE),
            number=trial.number,
            change=cause.given(time=self._time(trial.row)),
        )
        at = self.whole.cases.lines.place(np.array([change.row]))
        if change.label == EVENT:
            hint = say("leave the label empty where its horizon is not over")
            return fault("unsettled-label", at, message, hint)
        return fault("looks-ahead", at, message, _LEAK_HINT)

    def _time(self, row: int) -> Message:
        if not self.may_quote or self.whole.times is None:
            return say("line {line}", line=str(self.whole.cases.lines.line_of(row)))
        time = format_instant(int(self.whole.times[row]), self.zone)
        return joined([time.removesuffix(" 00:00")])

    def _case(self, row: int) -> Message:
        names, place = self.whole.identities.names, self.whole.identities.series[row]
        if not (self.may_quote and 0 <= place < len(names)):
            return self._time(row)
        return say("{time} of {series}", time=self._time(row), series=visible(names[place]))
