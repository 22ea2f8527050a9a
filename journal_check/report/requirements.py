"""What an honest study must state, and how far each thing could be checked."""

from collections import Counter
from collections.abc import Callable

from journal_check.base.messages import Message, Text, joined, say
from journal_check.base.problems import Severity, Topic
from journal_check.checks.runner import Outcome
from journal_check.journal.keys import topics_served
from journal_check.report.model import Requirement, State
from journal_check.stats.claims import IntervalStatus
from journal_check.study import Study
from journal_check.writeups.judging.model import QuoteState

Standing = tuple[State, Text]

_VERIFIED: Standing = State.VERIFIED, ""
_NOT_GIVEN: Standing = State.MISSING, say("optional")


def _declared(value: object) -> Standing:
    return (State.DECLARED, "") if value else _NOT_GIVEN


def _from_rows(study: Study, is_done: object) -> Standing:
    if is_done:
        return _VERIFIED
    if study.has_fault("data-not-verified"):
        return State.DECLARED, say("the data is not here")
    return State.SKIPPED, say("the rows were not recounted")


def _rule(study: Study) -> Standing:
    rule = study.journal.rules[0].answer.written
    if study.recount and study.recount.is_threshold_used:
        return State.VERIFIED, say("the threshold, not the words")
    return _declared(rule.definition or rule.score)


def _dates(study: Study) -> Standing:
    if study.recount and study.journal.is_spread_over_time:
        return _VERIFIED
    return _declared(study.journal.coverage.start or study.journal.coverage.end)


def _on_grid(study: Study) -> Standing:
    if study.sound_recount and study.grid_size is None:
        return State.DECLARED, say("no grid to test it against")
    if (
        study.sound_recount
        and study.scope
        and study.scope.calendar
        and study.scope.calendar.taken_out
    ):
        return State.DECLARED, say("closed takes out days of the calendar")
    return _from_rows(study, study.sound_recount)


def _unique(study: Study) -> Standing:
    if study.cannot_tell_cases_apart:
        return State.SKIPPED, say("no id column and no grid")
    return _from_rows(study, study.recount)


def _recount(study: Study) -> Standing:
    if not study.journal.tables_are_complete:
        return State.SKIPPED, say("a table is not complete")
    return _from_rows(study, study.sound_recount)


def _claims(study: Study) -> Standing:
    if study.has_unjudged_claims:
        return State.SKIPPED, say("their table is broken")
    return _from_rows(study, study.sound_recount) if study.all_verdicts else _NOT_GIVEN


def _intervals(study: Study) -> Standing:
    if not any(claim.ends for group in study.journal.tables for claim in group.claims):
        return _NOT_GIVEN
    intervals = [verdict.interval for verdict in study.all_verdicts if verdict.interval]
    if any(interval.status is IntervalStatus.NOT_CHECKED for interval in intervals):
        return State.DECLARED, say("not all could be confirmed")
    return _claims(study)


def _quotes(study: Study) -> Standing:
    if not study.journal.writeups:
        return _NOT_GIVEN
    if study.candidates and not any(judged.state is QuoteState.HOLDS for judged in study.quotes):
        return State.SKIPPED, say("no quote was checked")
    states = Counter(judged.state for judged in study.quotes)
    tallies = {
        say("set aside: {count}"): states[QuoteState.NOT_CHECKED],
        say("ambiguous: {count}"): states[QuoteState.AMBIGUOUS],
        say("unread: {count}"): sum(unread.counts for unread in study.unread),
    }
    if study.sound_recount and study.candidates and any(tallies.values()):
        tallies = {say("holding: {count}"): states[QuoteState.HOLDS]} | tallies
        return State.PARTIAL, joined(
            name.given(count=count) for name, count in tallies.items() if count
        )
    return _from_rows(study, study.sound_recount)


def _record(study: Study) -> Standing:
    if not study.history.seal:
        return (State.DECLARED, say("not sealed")) if study.journal.revisions else _NOT_GIVEN
    return _from_rows(study, study.history.are_rows_compared)


def _reproduced(study: Study) -> Standing:
    """Never verified: the run was the author's, and trials can miss a leak."""
    if study.reproduction.is_unknown:
        return State.SKIPPED, ""
    return _declared(study.reproduction.trials is not None)


# fmt: off
_REQUIREMENTS: dict[Topic, tuple[Message, str, Callable[[Study], Standing]]] = {
    Topic.FORM: (say("Well-formed journal"), "", lambda s: _VERIFIED),
    Topic.EVENT: (say("Event definition"), "10b, 12b", lambda s: (State.DECLARED, "")),
    Topic.RULE: (say("Rule and threshold"), "10a, 12a", _rule),
    Topic.SAMPLING: (say("Sampling"), "9", lambda s: _declared(s.journal.coverage.sampling)),
    Topic.DATES: (say("Dates"), "8", _dates),
    Topic.DATA: (say("Every row readable"), "", lambda s: _from_rows(s, s.recount)),
    Topic.UNIQUE: (say("No case counted twice"), "", _unique),
    Topic.COVERAGE: (say("Coverage and case flow"), "19", _on_grid),
    Topic.UNKNOWN: (say("Unknown and excluded cases"), "15",
                    lambda s: _from_rows(s, s.sound_recount)),
    Topic.ABSENT: (say("Absent cases"), "16", _on_grid),
    Topic.SUMS: (say("Four counts sum to the total"), "23", lambda s: _VERIFIED),
    Topic.RECOUNT: (say("Counts match the rows"), "23", _recount),
    Topic.CLAIMS: (say("Claimed figures"), "", _claims),
    Topic.INTERVALS: (say("Claimed intervals"), "24", _intervals),
    Topic.LIMITATIONS: (say("Limitations"), "26", lambda s: _declared(s.journal.limitations)),
    Topic.QUOTES: (say("Figures in the write-up"), "", _quotes),
    Topic.RECORD: (say("Past changes recorded"), "", _record),
    Topic.REPRODUCED: (say("Labels reproduced"), "", _reproduced),
}
# fmt: on


def requirements_of(study: Study, outcomes: list[Outcome]) -> tuple[Requirement, ...]:
    failures: dict[Topic, Standing] = {}
    doubts: dict[Topic, Message] = {}
    for check, problems, skipped, waiver in outcomes:
        # Data that is absent leaves requirements only declared; it fails none.
        is_failure = (
            check.severity is Severity.ERROR and not waiver and check.id != "data-not-verified"
        )
        doubt = say("{check} was skipped") if skipped else None
        for problem in problems if is_failure else ():
            doubt = say("rests on {check}")
            state = State.MISSING if check.id == "missing-field" else State.FAILED
            key = problem.at if isinstance(problem.at, tuple) else ("data",)
            for topic in problem.fails or check.serves or topics_served(key):
                failures.setdefault(topic, (state, check.id))
        for topic in (*check.serves, *check.supports):
            if doubt:
                doubts.setdefault(topic, doubt.given(check=check.id))

    def standing(topic: Topic, assess: Callable[[Study], Standing]) -> Standing:
        found = failures.get(topic) or (assess(study) if study.is_readable else (State.SKIPPED, ""))
        return (
            (State.SKIPPED, doubts[topic])
            if topic in doubts and found[0] is State.VERIFIED
            else found
        )

    requirements = []
    for topic, (name, stard, assess) in _REQUIREMENTS.items():
        state, note = standing(topic, assess)
        requirements.append(
            Requirement(
                topic=topic,
                name=name,
                stard=stard,
                state=state,
                note=note,
                is_unmet=topic in failures,
            )
        )
    return tuple(requirements)
