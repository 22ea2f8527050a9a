"""One function for each command. Each imports what it alone needs, and returns the exit status."""

import os
from argparse import Namespace
from pathlib import Path

from journal_check.api import check_journal
from journal_check.cli import output, report_files
from journal_check.cli.progress import progress
from journal_check.discover import Target, find_journals
from journal_check.formats import text
from journal_check.formats.lines import wrapped
from journal_check.paths import shown, working_folder
from journal_check.problems import UsageError
from journal_check.report.model import Report
from journal_check.wording import visible


def check(arguments: Namespace) -> int:
    targets = _targets(arguments)
    report_files.require_writable(arguments.report, [target.path for target in targets])
    report = _report(targets, arguments)
    try:
        report_files.write_reports(arguments.report, report)
        if arguments.format == "github":
            report_files.append_step_summary(report)
    finally:
        _show(report, arguments)
    return 0 if report.ok else 1


def _targets(arguments: Namespace) -> list[Target]:
    if not arguments.changed:
        return find_journals(arguments.paths, arguments.exclude)
    from journal_check.changed import find_affected

    return find_affected(arguments.paths, arguments.exclude, bool(arguments.report))


def _report(targets: list[Target], arguments: Namespace) -> Report:
    journals = []
    with progress() as announce:
        for number, target in enumerate(targets, 1):
            announce(f"checking {shown(target.path)} ({number} of {len(targets)})")
            try:
                journals.append(check_journal(target, arguments.allow_unverified))
            except Exception as error:
                error.add_note(f"while it checked {shown(target.path)}")
                raise
    return Report(tuple(journals), arguments.strict, working_folder())


def _show(report: Report, arguments: Namespace) -> None:
    if arguments.format != "text":
        output.write(report.render(arguments.format))
    elif arguments.quiet:
        output.show(text.findings_only(report))
    elif arguments.changed:
        output.show(text.for_a_commit(report))
    else:
        output.show(text.usual(report))


def init(arguments: Namespace) -> int:
    from journal_check.helpers.starter import draft_journal

    cases = _existing_file(arguments.subject)
    journal = cases.with_name("study.yaml")
    if os.path.lexists(journal):
        raise UsageError(f"{visible(shown(journal))} is there already, and was left as it is")
    with progress() as announce:
        announce(f"reading {shown(cases)}")
        source, remarks = draft_journal(cases, journal)
    report_files.write_atomically(journal, source)
    output.show(line for remark in remarks for line in wrapped(remark, indent=2))
    return 0


def count(arguments: Namespace) -> int:
    from journal_check.helpers.tables import recounted_tables
    from journal_check.pipeline import examine
    from journal_check.report.build import build_report

    with progress() as announce:
        announce("counting")
        study = examine(_existing_file(arguments.subject))
    if study.has_sound_recount:
        output.write(recounted_tables(study))
        return 0
    output.complain(
        "the rows cannot be counted yet", text.findings_only(Report((build_report(study),)))
    )
    return 1


def explain(arguments: Namespace) -> int:
    from journal_check.helpers.explain import explanation, overview

    output.show(explanation(arguments.subject) if arguments.subject else overview())
    return 0


def schema(arguments: Namespace) -> int:
    from journal_check.formats.json import dump
    from journal_check.helpers.editor_schema import editor_schema

    output.write(dump(editor_schema()))
    return 0


def _existing_file(name: str) -> Path:
    if not os.path.isfile(name):
        raise UsageError(f"{visible(shown(Path(name)))} is not a file")
    return Path(name)
