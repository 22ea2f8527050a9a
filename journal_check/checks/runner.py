"""Runs each check whose inputs are there, and says why the others did not run."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from journal_check.base.messages import Message, Text, listing, say
from journal_check.base.privacy import withheld
from journal_check.base.problems import Fault, Problem, fault
from journal_check.base.text import name_key, nearest, quoted
from journal_check.checks import CHECKS
from journal_check.checks.registry import Check, Skip
from journal_check.journal.model import Journal
from journal_check.study import Study


class Outcome(NamedTuple):
    check: Check
    problems: tuple[Problem, ...]
    skipped: Message | None
    waiver: Text | None  # The reason.


def run_checks(study: Study, allow_unverified: bool = False) -> list[Outcome]:
    noted: dict[str, list[Problem]] = {name: [] for name in CHECKS}
    for found in (*study.faults, *_refused_waivers(study.journal)):
        if found.check not in noted:
            raise RuntimeError(f"a schema names {found.check}, which is not a check")
        noted[found.check].append(found.problem)
    waivers = _waivers(study)
    if allow_unverified and noted["data-not-verified"]:
        waivers.setdefault("data-not-verified", say("allowed by whoever ran the check"))
    outcomes = []
    for check in CHECKS.values():
        results = _results(check, study, noted[check.id])
        problems = tuple(_discreet(item, study) for item in results if isinstance(item, Problem))
        skips = (item.reason or _obstacle(study) for item in results if isinstance(item, Skip))
        waiver = waivers.get(check.id) if check.is_waivable else None
        outcomes.append(Outcome(check, problems, next(skips, None), waiver))
    return outcomes if obstacles(study, outcomes) else [*map(_naming_update, outcomes)]


def _waivers(study: Study) -> dict[str, Text]:
    journal = study.journal
    return {
        name_key(name): say("[not shown]") if study.is_outside else reason
        for name, reason in journal.waivers.items()
        if reason and journal.intact("ignore", name)
    }


def _results(check: Check, study: Study, noted: list[Problem]) -> Sequence[Problem | Skip]:
    """What reading has noted for the check, and what the check finds itself."""
    has_inputs = all(getattr(study, name) is not None for name in check.needs)
    if has_inputs and (study.is_readable or check.needs == ("target",)):
        inputs = {name: getattr(study, name) for name in check.inputs}
        return [*noted, *check.run(**inputs)] if check.run else noted
    if "data_in_git" in check.needs and study.data:
        return noted or [Skip(say("this folder is not in a git repository"))]
    return noted or [Skip()]


def _discreet(problem: Problem, study: Study) -> Problem:
    """Without any text that whoever reads a log may not be meant to see."""
    if study.is_outside:
        message = say("the journal is a link to outside the project, so its text is not shown")
        return Problem(problem.at, message, say("check it by its own path"), fails=problem.fails)
    message, hint = (withheld(text, study.is_private) for text in (problem.message, problem.hint))
    return replace(problem, message=message, hint=hint)


def obstacles(study: Study, outcomes: Sequence[Outcome]) -> list[str]:
    """The checks whose findings a person must settle before `update` may write the counts."""
    found = [
        outcome.check
        for outcome in outcomes
        if not all(problem.edits for problem in outcome.problems)
    ]
    if not study.sound_recount:
        return [check.id for check in found] or ["data-missing"]
    return [check.id for check in found if check.blocks_update]


def _naming_update(outcome: Outcome) -> Outcome:
    hint = say('run "journal-check update", or {hint}')
    problems = (
        replace(p, hint=hint.given(hint=p.hint)) if p.edits else p for p in outcome.problems
    )
    return outcome._replace(problems=tuple(problems))


def _obstacle(study: Study) -> Message:
    if not study.is_readable:
        return say("the journal cannot be read")
    if not study.data:
        return say("the journal does not say how to read the data")
    if not study.data.is_present:
        return say("there is no data file to read")
    if study.recount:
        return say("some rows are repeated or outside the coverage")
    if study.scope is None or not study.journal.says_how_to_count:
        return say("the journal does not say how to count the rows")
    if study.data.rows is None:
        return say("the data file cannot be read")
    return say("the rows cannot be counted")


def _refused_waivers(journal: Journal) -> Iterator[Fault]:
    waivable = [check.id for check in CHECKS.values() if check.is_waivable]
    for name in journal.waivers:
        if name_key(name) not in waivable and journal.intact("ignore", name):
            is_check = name_key(name) in CHECKS
            message = say("{name} cannot be waived") if is_check else say("{name} is not a check")
            hint = say("only {names} can be waived", names=listing(waivable))
            if not is_check and (near := nearest(name, waivable)):
                hint = say("did you mean {near}?", near=near)
            yield fault("invalid-field", ("ignore", name), message.given(name=quoted(name)), hint)
