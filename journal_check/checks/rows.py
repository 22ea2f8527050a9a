"""Whether each row is one case, and says one thing."""

from __future__ import annotations

from journal_check.base.messages import joined, say, say_n
from journal_check.base.problems import Problem, Topic
from journal_check.base.text import dotted, quoted
from journal_check.checks.registry import Findings, Skip, check
lazy from journal_check.counting.model import Recount


@check(Topic.DATA)
def no_cases(rows: int, sound_recount: Recount | None) -> Findings:
    """The data file has no rows, or every row is in a gap.

    Why: a table of four zeros shows nothing about the rule.
    Fix: export the cases again, or narrow the gaps.
    """
    if (
        rows
        and sound_recount
        and not (sound_recount.counted.total or sound_recount.undeclared.count)
    ):
        message = say("every row is in a gap, so no case is counted")
        yield Problem(("gaps",), message, say("narrow the gaps, or add the labelled cases"))


@check(Topic.UNIQUE)
def duplicate_case(recount: Recount, cannot_tell_cases_apart: bool) -> Findings:
    """Two rows have the same id, or lie in the same slot.

    Why: a case that is counted twice weighs twice.
    Fix: keep one row for each case, or list in `data.id` the columns that tell cases apart.
    """
    if repeats := recount.occupancy.slot_repeats:
        message = say("the slot {slot} already has the row on line {line}", slot=repeats.slot)
        message = message.given(line=str(repeats.first_line))
        if (count := repeats.rows.count) > 1:
            more = say_n("{n} row repeats a slot", "{n} rows repeat a slot", count)
            message = joined([message, more], "; ")
        hint = say(
            "keep one row for each slot, or declare the others as an excluded gap; "
            "for several series, list them in coverage.series"
        )
        yield Problem(repeats.rows, message, hint)
    if cannot_tell_cases_apart:
        yield Skip(say("duplicates were not checked, as there is no id column and no grid"))


@check(Topic.RULE, supports=(Topic.UNKNOWN,))
def threshold_mismatch(recount: Recount) -> Findings:
    """A label disagrees with its score and the stated threshold, or is blank beside a score.

    Why: the rule that was counted is then not the rule that is described.
    Fix: state the threshold that was really used; `at_least` includes it and `above` does not.
    """
    for disagreement in recount.disagreements:
        key = dotted(disagreement.label.key[:-1])
        names = {
            "column": quoted(disagreement.label.column),
            "threshold": disagreement.score.describe(),
        }
        if rows := disagreement.opposite:
            hint = say("correct the threshold under {key}, or the column")
            if disagreement.is_at_threshold:
                hint = say(
                    "each of these scores is the threshold itself, so they may have been rounded: "
                    "export them with every digit, or check whether the threshold is included, "
                    "or delete the score and the threshold under {key}"
                )
            message = say_n(
                "{column} disagrees with {threshold} in {n} row",
                "{column} disagrees with {threshold} in {n} rows",
                rows.count,
            )
            yield Problem(rows, message.given(**names), hint.given(key=key))
        if rows := disagreement.blank:
            message = say_n(
                "{column} is unknown in {n} row that {threshold} decides",
                "{column} is unknown in {n} rows that {threshold} decides",
                rows.count,
            )
            hint = say("fill in the labels, or delete {key}.column so that the score gives them")
            yield Problem(rows, message.given(**names), hint.given(key=key))
