"""Writes a first journal, and says what to do next."""

import os
import shlex
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from journal_check.base.paths import shown
from journal_check.base.problems import Refusal, UsageError
from journal_check.base.text import visible
from journal_check.cli.arguments import existing_file
from journal_check.cli.output import show
from journal_check.cli.progress import progress
from journal_check.cli.writing import current_content, write_file
from journal_check.drafting.draft import Draft, draft
from journal_check.journal.tree import read_source
from journal_check.report.formats.lines import Line, wrapped


def run(arguments: Namespace) -> int:
    cases = existing_file(arguments.subject)
    journal = arguments.output or cases.with_name("study.yaml")
    old = current_content(journal, [journal])
    with progress() as announce:
        announce(f"reading {shown(cases)}")
        if os.path.lexists(journal) and not _is_unanswered_draft(journal, cases, arguments):
            raise UsageError(f"{visible(shown(journal))} is there already, and was left as it is")
        drafted = draft(cases, journal, arguments.event, arguments.rule)
    write_file(journal, drafted.source.encode(errors="replace"), old, [journal])
    show(_remarks(drafted, cases, journal))
    return 0


def _is_unanswered_draft(journal: Path, cases: Path, arguments: Namespace) -> bool:
    """Whether it is, to the byte, what `init` wrote when it was told less."""
    event, rule = arguments.event, arguments.rule
    for fewer in dict.fromkeys([(None, None), (event, None), (None, rule)]):
        with suppress(Refusal):
            if (
                fewer != (event, rule)
                and os.path.isfile(journal)
                and read_source(journal) == draft(cases, journal, *fewer).source.encode()
            ):
                return True
    return False


def _remarks(drafted: Draft, cases: Path, journal: Path) -> Iterator[Line]:
    for remark in (f"Wrote {shown(journal)}.", *drafted.remarks):
        yield from wrapped(remark, indent=2)
    yield from wrapped("Columns that could serve:") if drafted.candidates else ()
    for line in drafted.candidates:
        yield from wrapped(line, ("  ", ""), indent=4)
    if all(choice.is_settled for choice in drafted.choices):
        advice, command = (
            "Fill in each TODO and each empty value, then run:",
            ["update", shown(journal)],
        )
    else:
        advice = "Run this with your own choices in place of the capitals, or edit the journal:"
        command = [
            "init",
            shown(cases),
            "--event",
            drafted.choices[0].option,
            "--rule",
            drafted.choices[1].option,
        ]
        if journal != cases.with_name("study.yaml"):
            command += ["--output", shown(journal)]
    yield from wrapped(advice)
    yield [
        (f"  journal-check {visible(shlex.join(command))}", "bold")
    ]  # Never broken, so that it can be pasted.
