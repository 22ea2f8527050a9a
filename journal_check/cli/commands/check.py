"""Checks journals, and shows and writes the report."""

from argparse import Namespace

from journal_check.api import Report, check_journals
from journal_check.base.paths import shown
from journal_check.base.voice import speaking
from journal_check.cli import output, report_files
from journal_check.cli.progress import progress
from journal_check.report.formats import text
from journal_check.repository.discover import Target, find_journals
lazy from journal_check.repository.changed import find_affected


def run(arguments: Namespace) -> int:
    targets = _targets(arguments)
    report_files.require_writable(arguments.report, [target.path for target in targets])
    report = _report(targets, arguments)
    try:
        report_files.write_reports(arguments.report, report)
        if arguments.format == "github":
            report_files.append_step_summary(report)
    finally:
        with speaking(report.voice):
            _show(report, arguments)
    return 0 if report.ok else 1


def _targets(arguments: Namespace) -> list[Target]:
    if not arguments.changed:
        return find_journals(arguments.paths, arguments.exclude)

    return find_affected(arguments.paths, arguments.exclude, bool(arguments.report))


def _report(targets: list[Target], arguments: Namespace) -> Report:
    journals, reports = [], check_journals(targets, arguments.allow_unverified)
    with progress() as announce:
        for number, target in enumerate(targets, 1):
            announce(f"checking {shown(target.path)} ({number} of {len(targets)})")
            try:
                journals.append(next(reports))
            except Exception as error:
                error.add_note(f"while it checked {shown(target.path)}")
                raise
    return Report.of(journals, arguments.strict, arguments.language)


def _show(report: Report, arguments: Namespace) -> None:
    if arguments.format != "text":
        output.write(report.render(arguments.format))
    elif arguments.quiet:
        output.show(text.each_finding_once(report))
    elif arguments.changed:
        output.show(text.for_a_commit(report))
    else:
        output.show(text.usual(report))
