"""Runs each check whose inputs are there, and says why the others did not run."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from journal_check.base.messages import Message, Text, listing, say
from journal_check.base.privacy import withheld
from journal_check.base.problems import Fault, Problem, Topic, fault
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
    written = study.journal.waivers.items()
    waivers: dict[str, Text] = {
        name_key(name): why for name, why in written if why and study.journal.intact("ignore", name)
    }
    if study.is_outside:
        waivers = dict.fromkeys(waivers, say("[not shown]"))
    if allow_unverified and noted["data-not-verified"]:
        waivers.setdefault("data-not-verified", say("allowed by whoever ran the check"))
    inputs, outcomes = _inputs(study), []
    for own in CHECKS.values():
        arguments, results = (
            [inputs[name] for name in own.needs],
            list[Problem | Skip](noted[own.id]),
        )
        if None not in arguments:
            results += own.run(*arguments) if own.run else ()
        elif not results:
            is_outside_git = "index" in own.needs and study.data
            results = [
                Skip(say("this folder is not in a git repository") if is_outside_git else None)
            ]
        problems = tuple(_discreet(item, study) for item in results if isinstance(item, Problem))
        skips = (item.reason or _obstacle(study) for item in results if isinstance(item, Skip))
        waiver = waivers.get(own.id) if own.is_waivable else None
        outcomes.append(Outcome(own, problems, next(skips, None), waiver))
    return outcomes if obstacles(study, outcomes) else [*map(_naming_update, outcomes)]


def _discreet(problem: Problem, study: Study) -> Problem:
    """Without any text that whoever reads a log may not be meant to see."""
    if study.is_outside:
        message = say("the journal is a link to outside the project, so its text is not shown")
        return Problem(problem.at, message, say("check it by its own path"), fails=problem.fails)
    message, hint = (withheld(text, study.is_private) for text in (problem.message, problem.hint))
    return replace(problem, message=message, hint=hint)


def obstacles(study: Study, outcomes: Sequence[Outcome]) -> list[str]:
    """The checks whose findings a person must settle before `update` may write the counts."""
    found = [own.check for own in outcomes if not all(problem.edits for problem in own.problems)]
    if not study.recount:
        return [own.id for own in found] or ["data-missing"]
    return [own.id for own in found if Topic.DATES in own.supports]


def _naming_update(outcome: Outcome) -> Outcome:
    hint = say('run "journal-check update", or {hint}')
    problems = (
        replace(p, hint=hint.given(hint=p.hint)) if p.edits else p for p in outcome.problems
    )
    return outcome._replace(problems=tuple(problems))


def _inputs(study: Study) -> dict[str, object]:
    """What a check may ask for; None for what could not be had."""
    return {
        "study": study,
        "target": study.target,
        "journal": study.journal if study.is_readable else None,
        "data": study.data,
        "index": study.data if study.target.is_tracking_known else None,
        "rows": study.data.rows if study.data else None,
        "tally": study.tally,
        "recount": study.recount,
    }


def _obstacle(study: Study) -> Message:
    if not study.is_readable:
        return say("the journal cannot be read")
    if not study.data:
        return say("the journal does not say how to read the data")
    if not study.data.is_present:
        return say("there is no data file to read")
    if study.tally:
        return say("some rows are repeated or outside the coverage")
    if study.scope is None or not study.journal.says_how_to_count:
        return say("the journal does not say how to count the rows")
    if study.data.rows is None:
        return say("the data file cannot be read")
    return say("the rows cannot be counted")


def _refused_waivers(journal: Journal) -> Iterator[Fault]:
    waivable = [own.id for own in CHECKS.values() if own.is_waivable]
    for name in journal.waivers:
        if name_key(name) not in waivable and journal.intact("ignore", name):
            is_check = name_key(name) in CHECKS
            message = say("{name} cannot be waived") if is_check else say("{name} is not a check")
            hint = say("only {names} can be waived", names=listing(waivable))
            if not is_check and (near := nearest(name, waivable)):
                hint = say("did you mean {near}?", near=near)
            yield fault("invalid-field", ("ignore", name), message.given(name=quoted(name)), hint)
