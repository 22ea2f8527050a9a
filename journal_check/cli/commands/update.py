"""Brings journals and their write-ups up to date with the rows, then checks them."""

import difflib
import os
import re
from argparse import Namespace
from collections.abc import Iterator, Mapping
from pathlib import Path

from journal_check.api import Report, check_journals
from journal_check.base.paths import real, shown
from journal_check.base.problems import Invalid, UsageError
from journal_check.base.text import one_line, visible
from journal_check.base.voice import speaking
from journal_check.cli import output
from journal_check.cli.progress import progress
from journal_check.cli.report_files import write_atomically
from journal_check.report.formats import text
from journal_check.report.formats.lines import defused
from journal_check.repository.discover import find_journals
from journal_check.times.moment import read_moment
from journal_check.updating.plan import Plan, plan_for
from journal_check.updating.splices import Blocked, Splice, changed


def run(arguments: Namespace) -> int:
    if arguments.to:
        try:
            read_moment(arguments.to)
        except Invalid as cause:
            raise UsageError(f"{cause.message.given(key='--to')}; {cause.hint}") from None
    targets = find_journals(arguments.paths, arguments.exclude)
    plans, notes = {}, []
    with progress() as announce:
        for target in targets:
            announce(f"counting {shown(target.path)}")
            try:
                plans[real(target.path)] = plan_for(target.path, arguments.to)
            except Blocked as cause:
                notes.append(f"{shown(target.path)}: nothing was written, as {cause}")
    files = _new_contents(plans)
    notes += [f"Left for you: {own}" for plan in plans.values() for own in plan.left]
    if arguments.diff:
        output.write(
            "".join(line for path, pair in files.items() for line in _diff(shown(path), *pair))
        )
        for note in notes:
            output.complain(one_line(note))
    else:
        _write(files)
        changes = [own for plan in plans.values() for own in plan.changes]
        lines = [*changes, *notes] or ["Nothing to update."]
        output.show([*([(one_line(line), "")] for line in lines), []])
    report = Report.of(list(check_journals(targets, False)), arguments.strict, None)
    if not arguments.diff:
        with speaking(report.voice):
            output.show(text.in_brief(report))
    # A journal whose end could not be moved may still hold for its old one.
    return int(not report.ok or bool(arguments.to and len(plans) < len(targets)))


def _new_contents(plans: Mapping[Path, Plan]) -> dict[Path, tuple[bytes, bytes]]:
    """Write-ups come first: once a journal has changed, nothing says which quotes had held."""
    writeups: dict[Path, tuple[bytes, list[Splice]]] = {}
    for plan in plans.values():
        for path, (content, splices) in plan.splices.items():
            writeups.setdefault(path, (content, []))[1].extend(splices)
    try:
        files = {path: (old, changed(old, splices)) for path, (old, splices) in writeups.items()}
    except Blocked as cause:
        raise UsageError(
            f"nothing was written, as {cause}; give each journal its own section"
        ) from None
    return files | {
        path: (own.before, own.after) for path, own in plans.items() if own.before != own.after
    }


def _write(files: Mapping[Path, tuple[bytes, bytes]]) -> None:
    for path, (old, _) in files.items():
        if not os.access(path, os.W_OK) or path.read_bytes() != old:
            raise UsageError(
                f"nothing was written, as {visible(shown(path))} is read-only or has just changed"
            )
    for path, (_, new) in files.items():
        write_atomically(path, new.decode())


def _diff(name: str, old: bytes, new: bytes) -> Iterator[str]:
    sides = (re.findall(r"[^\n]*\n|[^\n]+", content.decode()) for content in (old, new))
    for line in difflib.unified_diff(
        next(sides), next(sides), f"a/{visible(name)}", f"b/{visible(name)}"
    ):
        # Users' text stays text here too, but for the tabs and line ends that a patch needs.
        safe = defused("".join(own if own in "\t\r\n\ufeff" else visible(own) for own in line))
        yield safe if line.endswith("\n") else f"{safe}\n\\ No newline at end of file\n"
