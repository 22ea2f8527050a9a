"""What an honest study must state, and how far each thing could be checked."""

from collections.abc import Callable

from journal_check.checks.runner import Outcome
from journal_check.problems import KeyPath, Problem, Rows, Severity
from journal_check.report.model import Requirement, State
from journal_check.stats.claims import IntervalStatus
from journal_check.study import Study

Standing = tuple[State, str]

_NOT_GIVEN = State.MISSING, "optional"


def _declared(value: object) -> Standing:
    return (State.DECLARED, "") if value else _NOT_GIVEN


def _from_rows(study: Study, is_done: object) -> Standing:
    if is_done:
        return State.VERIFIED, ""
    if study.noted("data-not-verified"):
        return State.DECLARED, "the data is not here"
    return State.SKIPPED, "the rows were not recounted"


def _rule(study: Study) -> Standing:
    rule = study.journal.document.rule
    if study.tallied and study.tally.is_threshold_used:
        return State.VERIFIED, "the threshold, not the words"
    return _declared(rule and (rule.definition or rule.score))


def _dates(study: Study) -> Standing:
    is_given = study.journal.coverage.start or study.journal.coverage.end
    is_checked = study.tallied and not study.journal.has_independent_cases
    return (State.VERIFIED, "") if is_checked else _declared(is_given)


def _on_grid(study: Study) -> Standing:
    if study.has_sound_recount and study.grid_size is None:
        return State.DECLARED, "no grid to test it against"
    if study.has_sound_recount and study.scope and (own := study.scope.calendar) and own.taken_out:
        return State.DECLARED, "closed takes out trading days"
    return _from_rows(study, study.has_sound_recount)


def _unique(study: Study) -> Standing:
    if study.cannot_tell_cases_apart:
        return State.SKIPPED, "no id column and no grid"
    return _from_rows(study, study.tallied)


def _recount(study: Study) -> Standing:
    if not study.journal.tables_are_complete:
        return State.SKIPPED, "a table is not complete"
    return _from_rows(study, study.has_sound_recount)


def _claims(study: Study) -> Standing:
    if study.has_unjudged_claims:
        return State.SKIPPED, "their table is broken"
    return _from_rows(study, study.has_sound_recount) if study.all_verdicts else _NOT_GIVEN


def _intervals(study: Study) -> Standing:
    if not any(claim.ends for group in study.journal.groups for claim in group.claims):
        return _NOT_GIVEN
    intervals = [verdict.interval for verdict in study.all_verdicts if verdict.interval]
    if any(interval.status is IntervalStatus.NOT_CHECKED for interval in intervals):
        return State.DECLARED, "not all could be confirmed"
    return _claims(study)


# fmt: off
_REQUIREMENTS: dict[str, tuple[str, str, Callable[[Study], Standing]]] = {
    "form": ("Well-formed journal", "", lambda s: (State.VERIFIED, "")),
    "event": ("Event definition", "10b, 12b", lambda s: (State.DECLARED, "")),
    "rule": ("Rule and threshold", "10a, 12a", _rule),
    "sampling": ("Sampling", "9", lambda s: _declared(s.journal.coverage.sampling)),
    "dates": ("Dates", "8", _dates),
    "data": ("Every row readable", "", lambda s: _from_rows(s, s.tallied)),
    "unique": ("No case counted twice", "", _unique),
    "coverage": ("Coverage and case flow", "19", _on_grid),
    "unknown": ("Unknown and excluded cases", "15", lambda s: _from_rows(s, s.has_sound_recount)),
    "absent": ("Absent cases", "16", _on_grid),
    "sums": ("Four counts sum to the total", "23", lambda s: (State.VERIFIED, "")),
    "recount": ("Counts match the rows", "23", _recount),
    "claims": ("Claimed figures", "", _claims),
    "intervals": ("Claimed intervals", "24", _intervals),
    "limitations": ("Limitations", "26", lambda s: _declared(s.journal.document.limitations)),
}
_SLOTS = ("outside-coverage", "undeclared-gap", "gap-mismatch", "coverage-mismatch")
_RESTS_ON = {
    "form": ("missing-field", "invalid-field", "unknown-field", "placeholder-text"),
    "rule": ("threshold-mismatch", "count-mismatch"),
    "dates": _SLOTS, "coverage": _SLOTS, "absent": _SLOTS,
    "data": ("invalid-value", "malformed-row"),
    "unique": ("duplicate-case",),
    "unknown": ("undeclared-gap", "gap-mismatch", "threshold-mismatch", "suspect-exclusion"),
    "sums": ("counts-do-not-sum",),
    "recount": ("count-mismatch", "counts-do-not-sum"),
    "claims": ("claim-mismatch", "count-mismatch"),
    "intervals": ("interval-mismatch", "claim-mismatch", "count-mismatch"),
}
_BY_CHECK = {
    "suspect-exclusion": "unknown",
    "journal-unreadable": "form", "counts-do-not-sum": "sums", "count-mismatch": "recount",
    "ungrouped-cases": "recount", "no-true-negatives": "coverage", "coverage-mismatch": "coverage",
    "outside-coverage": "coverage", "selected-on-outcome": "unknown", "duplicate-case": "unique",
    "threshold-mismatch": "rule", "missing-column": "data", "no-cases": "data",
    "claim-mismatch": "claims", "interval-mismatch": "intervals",
}
_BY_KEY: dict[KeyPath, str] = {
    ("event",): "event", ("rule",): "rule", ("data",): "data", ("limitations",): "limitations",
    ("coverage",): "coverage", ("coverage", "sampling"): "sampling",
    ("coverage", "from"): "dates", ("coverage", "to"): "dates",
    ("counts",): "sums", ("claims",): "claims", ("at_prevalence",): "claims",
}
# fmt: on


def requirements_of(study: Study, outcomes: list[Outcome]) -> dict[str, Requirement]:
    failures: dict[str, Standing] = {}
    doubts = {o.check.id: f"{o.check.id} was skipped" for o in outcomes if o.skipped}
    for outcome in outcomes:
        check = outcome.check
        is_failure = check.severity is Severity.ERROR and not outcome.waiver
        for problem in outcome.problems if is_failure and check.id != "data-not-verified" else ():
            doubts[check.id] = f"rests on {check.id}"
            state = State.MISSING if check.id == "missing-field" else State.FAILED
            for topic in _topics(check.id, problem, study):
                failures.setdefault(topic, (state, check.id))

    def standing(topic: str, assess: Callable[[Study], Standing]) -> Standing:
        state, note = failures.get(topic) or (
            assess(study) if study.readable else (State.SKIPPED, "")
        )
        doubt = next(filter(None, map(doubts.get, _RESTS_ON.get(topic, ()))), None)
        return (State.SKIPPED, doubt) if doubt and state is State.VERIFIED else (state, note)

    return {
        topic: Requirement(name, stard, *standing(topic, assess), topic in failures)
        for topic, (name, stard, assess) in _REQUIREMENTS.items()
    }


def _topics(check: str, problem: Problem, study: Study) -> list[str]:
    if check in _BY_CHECK:
        return [_BY_CHECK[check]]
    if isinstance(problem.at, Rows):
        return ["unknown", "coverage"] if check == "undeclared-gap" else ["data"]
    key = problem.at if isinstance(problem.at, tuple) else ()
    key = tuple(step.lower() if isinstance(step, str) else step for step in key)
    if key[:1] == ("gaps",):
        if len(key) > 1 and isinstance(key[1], int):
            is_absent = study.journal.gaps[key[1]].kind == "absent"
            return ["coverage", "absent" if is_absent else "unknown"]
        return ["coverage", "absent", *([] if check == "undeclared-gap" else ["unknown"])]
    key = key[2:] if key[:1] == ("groups",) else key
    return [_BY_KEY.get(key[:2]) or _BY_KEY.get(key[:1], "form")]
