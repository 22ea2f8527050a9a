"""Brings journals up to date with the rows, then checks them."""

import difflib
import re
import shlex
from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from journal_check.api import Report, check_journals
from journal_check.base.paths import real, shown
from journal_check.base.problems import Invalid, UsageError
from journal_check.base.text import one_line, visible
from journal_check.base.voice import speaking
from journal_check.cli import output
from journal_check.cli.progress import progress
from journal_check.cli.writing import require_replaceable, write_file
from journal_check.report.formats import text
from journal_check.report.formats.lines import defused
from journal_check.repository.discover import Target, find_journals
from journal_check.times.moment import read_moment
from journal_check.updating.period import LAST
from journal_check.updating.plan import Plan, Wishes, plan_for
from journal_check.updating.splices import Blocked

_SHARED = "it is one file under several names, whose rows call for different changes"


def run(arguments: Namespace) -> int:
    if arguments.to and arguments.to != LAST:
        try:
            read_moment(arguments.to)
        except Invalid as cause:
            raise UsageError(f"{cause.message.given(key='--to')}; {cause.hint}") from None
    targets = find_journals(arguments.paths, arguments.exclude)
    plans, refusals = _plans(targets, arguments)
    notes = [f"{shown(path)}: nothing was written, as {why}" for path, why in refusals.items()]
    notes += [
        f"Undo it, or record it: {_command(path, arguments)}"
        for path, why in refusals.items()
        if why.needs_reason
    ]
    notes += [f"Left for you: {claim}" for plan in plans for claim in plan.left]
    if arguments.diff:
        output.write("".join(line for plan in plans for line in _diff(plan)))
        for note in notes:
            output.complain(one_line(note))
    else:
        _write([plan for plan in plans if plan.before != plan.after])
        changes = [change for plan in plans for change in plan.changes]
        lines = [*changes, *notes] or ["Nothing to update."]
        output.show([*([(one_line(line), "")] for line in lines), []])
    # What stopped the end from moving shows only with the end moved.
    tried = {path: why.tried for path, why in refusals.items()}
    targets = [target._replace(content=tried.get(target.path)) for target in targets]
    report = Report.of(list(check_journals(targets, False)), arguments.strict, None)
    if not arguments.diff:
        with speaking(report.voice):
            output.show(text.in_brief(report))
    # A journal that could not be moved on or sealed may still hold as it is.
    is_refused = any(
        why.needs_reason or arguments.to or arguments.seal for why in refusals.values()
    )
    return int(not report.ok or is_refused)


def _command(path: Path, arguments: Namespace) -> str:
    options = ["--to", arguments.to] if arguments.to else []
    options += ["--seal"] if arguments.seal else []
    return f'{shlex.join(["journal-check", "update", shown(path), *options])} --because "REASON"'


def _plans(
    targets: Sequence[Target], arguments: Namespace
) -> tuple[list[Plan], dict[Path, Blocked]]:
    """A plan for each file that may be written, and why each other journal is left alone."""
    names_of_file: dict[Path, list[Path]] = {}
    planned: dict[Path, Plan] = {}
    refusals: dict[Path, Blocked] = {}
    wishes = Wishes(arguments.to, " ".join((arguments.because or "").split()), arguments.seal)
    with progress() as announce:
        for target in targets:
            announce(f"counting {shown(target.path)}")
            names_of_file.setdefault(real(target.path), []).append(target.path)
            try:
                planned[target.path] = plan_for(target.path, wishes)
            except Blocked as cause:
                refusals[target.path] = cause
    plans = []
    for names in names_of_file.values():
        results = {planned[name].after if name in planned else None for name in names}
        if len(results) > 1:
            refusals |= {name: Blocked(_SHARED) for name in names if name in planned}
        elif None not in results:
            plans.append(planned[names[0]])
    return plans, refusals


def _write(plans: Sequence[Plan]) -> None:
    for plan in plans:
        require_replaceable(plan.path, plan.before, [plan.path])
    for plan in plans:
        write_file(plan.path, plan.after, plan.before, [plan.path])


def _diff(plan: Plan) -> Iterator[str]:
    name = visible(shown(real(plan.path)))
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", side.decode()) for side in (plan.before, plan.after))
    for line in difflib.unified_diff(old, new, f"a/{name}", f"b/{name}"):
        body = line.removesuffix("\n").removesuffix("\r") if line.endswith("\n") else line
        # Users' text stays text here too, but for the tabs and line ends that a patch needs.
        safe = defused("".join(sign if sign in "\t\ufeff" else visible(sign) for sign in body))
        yield safe + (line[len(body) :] or "\n\\ No newline at end of file\n")
