"""Runs each check whose input is there, and says why the others did not run."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from journal_check.checks import CHECKS
from journal_check.checks.registry import Check, Input, Skip
from journal_check.problems import Fault, Problem, fault
from journal_check.study import Study
from journal_check.wording import listing, name_key, nearest, quoted


class Outcome(NamedTuple):
    check: Check
    problems: tuple[Problem, ...]
    skipped: str | None
    waiver: str | None  # The author's reason.


def run_checks(study: Study, allow_unverified: bool = False) -> list[Outcome]:
    if lost := {found.check for found in study.faults} - CHECKS.keys():
        raise RuntimeError(f"a schema names {listing(sorted(lost))}, which is not a check")
    waivers: dict[str, str] = {}
    if journal := study.readable:
        written = (journal.document.ignore or {}).items()
        waivers = {name_key(k): why for k, why in written if why and journal.intact("ignore", k)}
        # A copy of the study would judge every claim again, so none is made without need.
        if refused := tuple(_refused_waivers(study)):
            study = replace(study, faults=study.faults + refused)
    if allow_unverified and study.noted("data-not-verified"):
        waivers.setdefault("data-not-verified", "allowed by whoever ran the check")
    reached, obstacle = _progress(study)
    outcomes = []
    for check in CHECKS.values():
        noted = study.noted(check.id)
        if check.needs.value <= reached.value:
            found = list(check.run(study))
        else:
            found = [] if noted else [Skip()]
        problems = (*noted, *(item for item in found if isinstance(item, Problem)))
        skipped = next((item.reason or obstacle for item in found if isinstance(item, Skip)), None)
        waiver = waivers.get(check.id) if check.waivable else None
        outcomes.append(Outcome(check, problems, skipped, waiver))
    return outcomes


def _progress(study: Study) -> tuple[Input, str]:
    """How far reading got, and what stopped it."""
    if not study.readable:
        return Input.NOTHING, "the journal cannot be read"
    if not study.data:
        return Input.JOURNAL, "the journal does not say how to read the data"
    if not study.data.is_present:
        return Input.DATA_PATH, "there is no data file to read"
    is_clear = study.scope is not None and study.journal.says_how_to_count
    unclear = "the journal does not say how to count the rows"
    if study.data.rows is None:
        return Input.DATA_PATH, "the data file cannot be read" if is_clear else unclear
    if not study.tallied:
        return Input.ROWS, "the rows cannot be counted" if is_clear else unclear
    if not study.has_sound_recount:
        return Input.TALLY, "some rows are repeated or outside the coverage"
    return Input.RECOUNT, ""


def _refused_waivers(study: Study) -> Iterator[Fault]:
    waivable = [check.id for check in CHECKS.values() if check.waivable]
    for name in study.journal.document.ignore or ():
        if name_key(name) not in waivable and study.journal.intact("ignore", name):
            is_check = name_key(name) in CHECKS
            message = f"{quoted(name)} {'cannot be waived' if is_check else 'is not a check'}"
            near = None if is_check else nearest(name, waivable)
            hint = f"did you mean {near}?" if near else f"only {listing(waivable)} can be waived"
            yield fault("invalid-field", ("ignore", name), message, hint)
