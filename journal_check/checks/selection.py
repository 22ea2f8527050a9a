"""Whether cases were left out, or tables chosen, by how the rule did on them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from journal_check.base.messages import Message, joined, listing, percent, say
from journal_check.base.problems import Problem, Topic
from journal_check.base.text import KeyPath, dotted, quoted
from journal_check.checks.counts import for_rule
from journal_check.checks.registry import Findings, Skip, check
from journal_check.stats.odds import Rate
from journal_check.stats.table import Crosstab, Table
lazy from journal_check.counting.model import GroupRecount, Recount
lazy from journal_check.journal.model import Journal
lazy from journal_check.journal.where import Condition


def _selects(message: Message, key: KeyPath, named: list[Condition], hint: Message) -> Problem:
    columns = listing([quoted(condition.column) for condition in named])
    return Problem(named[0].key, message.given(key=dotted(key), columns=columns), hint)


@check(Topic.UNKNOWN)
def selected_on_outcome(journal: Journal) -> Findings:
    """Cases are excluded by a label, or a group chosen by its outcome stands for the study.

    Why: leaving out the false alarms makes any rule look good, and among the events alone
    precision is always 100%.
    Fix: select by what was known beforehand. A group chosen by a label or a score needs top-level
    `counts` beside it, and one chosen by a label can have no claims.
    """
    message = say("{key} selects by the outcome, in {columns}")
    for gap in journal.gaps:
        if gap.kind == "excluded" and (named := gap.where.naming(journal.answer_labels)):
            hint = say("count these cases; if they have no label, write kind: unknown")
            yield _selects(message, gap.key, named, hint)
    for group in journal.tables:
        named = group.where.naming(journal.answer_labels)
        if named and (group.claims or group.prevalences):
            hint = say(
                "its figures follow from how it was chosen: delete its claims and at_prevalence"
            )
            yield _selects(message, group.key, named, hint)
        elif not (journal.groups[0].has_counts or group.rule) and (
            named := named + group.where.naming(journal.scores)
        ):
            yield _selects(message, group.key, named, say("add the top-level counts of all cases"))


class _Part(NamedTuple):
    """The rows of one gap, or of several together."""

    key: KeyPath
    rows: Crosstab
    is_by_time: bool  # Chosen by time and series alone.


_Test = Callable[[_Part, "GroupRecount"], list[Message]]


def _failing(
    journal: Journal, recount: Recount, kinds: Sequence[str], test: _Test
) -> dict[KeyPath, Message]:
    """The gaps of these kinds that fail the test; or if none does, all of them together."""
    found: dict[KeyPath, Message] = {}
    for number, rule in enumerate(journal.rules):
        each = [
            _Part(gap.key, in_gap.rows[number], journal.selects_by_time(gap.where))
            for gap, in_gap in zip(journal.gaps, recount.gaps, strict=True)
            if gap.kind in kinds
        ]
        pools = ([part for part in each if not part.is_by_time], False), (each, True)
        together = [
            _Part(("gaps",), sum((part.rows for part in parts), Crosstab()), is_by_time)
            for parts, is_by_time in pools
            if len(parts) > 1
        ]
        for part in (*each, *together):
            if (faults := test(part, recount.groups[rule.groups[0].key])) and (
                part.key[1:] or not found
            ):
                name = dotted(part.key) if part.key[1:] else say("the gaps together")
                message = say("in {gap}, {fault}", gap=name, fault=joined(faults, "; "))
                found.setdefault(part.key, for_rule(rule.groups[0], message))
    return found


@check(Topic.UNKNOWN, waivable=True)
def suspect_exclusion(journal: Journal, sound_recount: Recount | None) -> Findings:
    """An excluded gap selects by a score or a rater, or a gap holds the rule's errors.

    Why: any column can stand in for the outcome. A gap holds the errors when, at odds under 1 in
    1,000, over half of its labelled rows are FP or FN; or, if it selects by more than time and
    series, when it has over half of the file's FP (or FN) at over twice the counted rows' rate.
    An unknown gap does when its warnings outnumber the counted FP, or its events the counted FN,
    at over twice the counted rows' rate. Each gap is tested, and all of a kind together.
    Fix: count these cases. If the exclusion was fixed before the results were seen, say so under
    `ignore`.
    """
    hint = say(
        "count these cases, or say under ignore why the exclusion does not follow the results"
    )
    settled: set[KeyPath] = set()
    for gap in (gap for gap in journal.gaps if gap.kind == "excluded"):
        named = gap.where.naming((*journal.scores, *journal.raters))
        by_label = gap.where.naming(journal.answer_labels)  # That is `selected-on-outcome`.
        settled.update((gap.key, ("gaps",)) if named or by_label else ())
        if named and not by_label:
            yield _selects(
                say("{key} selects by a score or a rater, in {columns}"), gap.key, named, hint
            )
    if not sound_recount:
        yield Skip()
        return
    failing = _failing(journal, sound_recount, ["excluded"], _errors_held)
    yield from (
        Problem(key, message, hint) for key, message in failing.items() if key not in settled
    )
    hint = say("label these cases, or say under ignore why their labels do not follow the results")
    for key, message in _failing(journal, sound_recount, ["unknown"], _errors_blanked).items():
        yield Problem(key, message, hint)


def _errors_blanked(part: _Part, whole: GroupRecount) -> list[Message]:
    """A false alarm with no outcome still shows as a warning, and a miss as an event."""
    messages = (
        say("{held} rows are warnings with no known outcome, against {errors} counted FP"),
        say("{held} rows are events with no known warning, against {errors} counted FN"),
    )
    errors = whole.table.fp, whole.table.fn
    rates = zip(messages, errors, _rates(part.rows), _rates(whole.table), strict=True)
    return [
        message.given(held=_out_of(in_gap), errors=counted)
        for message, counted, in_gap, usual in rates
        if in_gap.hits > counted and _is_far_above(in_gap, usual)
    ]


def _errors_held(part: _Part, whole: GroupRecount) -> list[Message]:
    left_out, kept, file = part.rows.known, whole.table, whole.rows.known
    errors, usual = (Rate(table.fp + table.fn, table.total) for table in (left_out, kept))
    if 2 * errors.hits > errors.rows and errors.is_improbably_above(usual):
        message = say("the rule is wrong in {held} labelled rows, against {usual} counted")
        return [message.given(held=_out_of(errors), usual=_out_of(usual))]
    for cell in () if part.is_by_time else ("fp", "fn"):
        rate, usual, every = (Rate(getattr(t, cell), t.total) for t in (left_out, kept, file))
        if 2 * rate.hits > every.hits and _is_far_above(rate, usual):
            rows, held = (
                _out_of(Rate(left_out.total, file.total)),
                _out_of(Rate(rate.hits, every.hits)),
            )
            return [
                say(
                    "{rows} labelled rows hold {held} {cell}",
                    rows=rows,
                    held=held,
                    cell=cell.upper(),
                )
            ]
    return []


def _out_of(rate: Rate) -> Message:
    return say("{hits} of {rows}", hits=rate.hits, rows=rate.rows)


def _is_far_above(rate: Rate, other: Rate) -> bool:
    return rate.is_over_twice(other) and rate.is_improbably_above(other)


@check(warns=True)
def lopsided_gaps(journal: Journal, sound_recount: Recount) -> Findings:
    """A gap has far more, or far fewer, warnings or events than the counted rows.

    Why: what is left out then differs from what is counted. At odds under 1 in 1,000, the gap has
    over twice the counted rows' rate and over 10% of the file's warnings (or events); or, unless
    its `where` names only time and series, under half their rate and over 10% of the rows. Each
    gap is tested, and all together.
    Fix: label those cases, or explain the imbalance under `ignore`. The report shows how far
    they could move recall and precision.
    """
    hint = say("label and count these cases, or say under ignore why the gaps lean this way")
    for key, message in _failing(
        journal, sound_recount, ["unknown", "excluded"], _leanings
    ).items():
        yield Problem(key, message, hint)


def _leanings(part: _Part, whole: GroupRecount) -> list[Message]:
    is_large = 10 * part.rows.total > whole.rows.total and not part.is_by_time
    messages = (
        say("{held} rows are warnings ({share}), against {usual} of the counted rows"),
        say("{held} rows are events ({share}), against {usual} of the counted rows"),
    )
    rates = zip(messages, _rates(part.rows), _rates(whole.table), _rates(whole.rows), strict=True)
    return [
        text.given(
            held=_out_of(in_gap),
            share=percent(in_gap.hits / in_gap.rows),
            usual=percent(usual.hits / usual.rows),
        )
        for text, in_gap, usual, every in rates
        if (10 * in_gap.hits > every.hits and _is_far_above(in_gap, usual))
        or (is_large and _is_far_above(usual, in_gap))
    ]


def _rates(rows: Crosstab | Table) -> tuple[Rate, Rate]:
    """Of warnings and of events, each among the rows where that label is known."""
    return (
        Rate(rows.warnings, rows.warnings + rows.silences),
        Rate(rows.events, rows.events + rows.non_events),
    )
