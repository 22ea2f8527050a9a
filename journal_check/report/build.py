"""From a study and its checks' outcomes to its report."""

from collections.abc import Iterator
from dataclasses import replace

from journal_check.checks.runner import Outcome, run_checks
from journal_check.journal.labels import Answer
from journal_check.journal.shape import Rule
from journal_check.paths import shown
from journal_check.problems import Line, Problem, Rows, Severity
from journal_check.report.coverage import coverage_result, gap_results
from journal_check.report.figures import group_results, rater_results
from journal_check.report.model import (
    Definition,
    Finding,
    InputFile,
    JournalReport,
    Note,
    State,
    Status,
)
from journal_check.report.requirements import requirements_of
from journal_check.study import Study


def build_report(study: Study, allow_unverified: bool = False) -> JournalReport:
    outcomes = run_checks(study, allow_unverified)
    requirements = requirements_of(study, outcomes)
    everything = sorted(_findings(study, outcomes), key=lambda f: (f.severity, f.file, f.line))
    findings = tuple(finding for finding in everything if not finding.reason)
    report = JournalReport(
        path=shown(study.path),
        sha256=study.sha256,
        status=_status(study, findings),
        findings=findings,
        waived=tuple(finding for finding in everything if finding.reason),
        waivers=tuple(Note(o.check.id, o.waiver) for o in outcomes if o.waiver),
        skipped=tuple(Note(o.check.id, o.skipped) for o in outcomes if o.skipped),
        requirements=tuple(requirements.values()),
    )
    verified = {topic for topic, own in requirements.items() if own.state is State.VERIFIED}
    return _with_contents(report, study, verified) if study.readable else report


def _status(study: Study, findings: tuple[Finding, ...]) -> Status:
    if {f.check for f in findings if f.severity is Severity.ERROR} - {"data-not-verified"}:
        return Status.FAIL
    return Status.PASS if study.has_sound_recount else Status.UNVERIFIED


def _findings(study: Study, outcomes: list[Outcome]) -> Iterator[Finding]:
    journal_path = shown(study.path)
    for outcome in outcomes:
        check = outcome.check
        for problem in outcome.problems:
            in_data = study.data if isinstance(problem.at, Rows) else None
            file = shown(in_data.path) if in_data else journal_path
            lines, count = _place(study, problem)
            words = problem.message, problem.hint, outcome.waiver
            yield Finding(check.id, check.severity, file, lines, count, *words)


def _place(study: Study, problem: Problem) -> tuple[tuple[int, ...], int]:
    if isinstance(problem.at, Rows):
        return problem.at.lines, problem.at.count
    if isinstance(problem.at, Line):
        return (problem.at.number,), problem.count
    return (study.readable.tree.line_of(problem.at) if study.readable else 1,), problem.count


def _with_contents(report: JournalReport, study: Study, verified: set[str]) -> JournalReport:
    journal, document, data = study.journal, study.journal.document, study.data
    event = _definition(document.event, journal.event, study)
    return replace(
        report,
        is_readable=True,
        title=document.title,
        authors=document.authors or (),
        event=replace(event, labelling=document.event.labelling if document.event else None),
        rule=_definition(document.rule, journal.warning, study),
        limitations=document.limitations or (),
        data=InputFile(shown(data.path), data.sha256, data.rows, data.sheet) if data else None,
        coverage=coverage_result(study, verified),
        gaps=tuple(gap_results(study)),
        declares_gaps=document.gaps is not None,
        groups=tuple(group_results(study)),
        raters=tuple(rater_results(study)),
    )


def _definition(rule: Rule | None, answer: Answer, study: Study) -> Definition:
    reading = " and ".join(label.describe() for label in answer.labels)
    is_clear = study.journal.says_how_to_count
    return Definition(rule.definition if rule else None, reading if is_clear else None)
