"""From a study and its checks' outcomes to its report."""

from collections.abc import Iterator
from dataclasses import replace

from journal_check.base.messages import listing
from journal_check.base.paths import shown
from journal_check.base.problems import FileLine, Problem, Rows, Severity
from journal_check.checks.runner import Outcome, run_checks
from journal_check.journal.labels import Answer
from journal_check.journal.model import Journal, Revision, Rule
from journal_check.report.coverage import coverage_result, gap_results
from journal_check.report.figures import group_result, rater_results
from journal_check.report.model import (
    Definition,
    Finding,
    InputFile,
    JournalReport,
    Note,
    Paired,
    RevisionResult,
    RuleResult,
    SealResult,
    State,
    Status,
)
from journal_check.report.requirements import requirements_of
from journal_check.report.writeups import (
    Places,
    passage_results,
    quote_result,
    unread_results,
    writeup_files,
)
from journal_check.stats.odds import mcnemar
from journal_check.study import Study


def build_report(study: Study, allow_unverified: bool = False) -> JournalReport:
    outcomes = run_checks(study, allow_unverified)
    everything = sorted(_findings(study, outcomes), key=lambda f: (f.severity, f.file, f.line))
    findings = tuple(finding for finding in everything if not finding.waiver)
    report = JournalReport(
        path=shown(study.target.path),
        sha256=study.sha256,
        status=_status(study, findings),
        findings=findings,
        waived=tuple(finding for finding in everything if finding.waiver),
        waivers=tuple(Note(o.check.id, o.waiver) for o in outcomes if o.waiver),
        skipped=tuple(Note(o.check.id, o.skipped) for o in outcomes if o.skipped),
        requirements=requirements_of(study, outcomes),
        voice=study.journal.voice,
    )
    return _with_contents(report, study) if study.is_readable and not study.is_outside else report


def _status(study: Study, findings: tuple[Finding, ...]) -> Status:
    if {f.check for f in findings if f.severity is Severity.ERROR} - {"data-not-verified"}:
        return Status.FAIL
    return Status.PASS if study.sound_recount else Status.UNVERIFIED


def _findings(study: Study, outcomes: list[Outcome]) -> Iterator[Finding]:
    for outcome in outcomes:
        for problem in outcome.problems:
            file, lines, count = _place(study, problem)
            yield Finding(
                check=outcome.check.id,
                severity=outcome.check.severity,
                file=file,
                lines=lines,
                count=count,
                problem=problem,
                waiver=outcome.waiver,
                voice=study.journal.voice,
            )


def _place(study: Study, problem: Problem) -> tuple[str, tuple[int, ...], int]:
    at, journal = problem.at, study.target.path
    if isinstance(at, Rows):
        return study.data.name if study.data else shown(journal), at.lines, at.count
    if isinstance(at, FileLine):
        return shown(at.file or journal), (at.number,), problem.count
    return shown(journal), (study.journal.tree.line_of(at),), problem.count


def _with_contents(report: JournalReport, study: Study) -> JournalReport:
    journal, data = study.journal, study.data
    verified = {
        requirement.topic
        for requirement in report.requirements
        if requirement.state is State.VERIFIED
    }
    places = Places(study)
    quotes = tuple(quote_result(judged, places) for judged in study.quotes)
    sheet = data.sheet if data and not study.is_data_outside else journal.data.sheet
    return replace(
        report,
        is_readable=True,
        title=journal.title,
        authors=journal.authors,
        event=_definition(journal.event, journal),
        rule=_definition(journal.rules[0].answer, journal),
        limitations=journal.limitations,
        data=InputFile(data.name, data.sha256, data.rows, sheet) if data else None,
        coverage=coverage_result(study, verified),
        gaps=tuple(gap_results(study)),
        declares_gaps=journal.declares_gaps,
        groups=tuple(group_result(group, study) for group in journal.groups),
        other_rules=tuple(_other_rule(rule, study) for rule in journal.rules[1:]),
        raters=tuple(rater_results(study)),
        writeups=tuple(dict.fromkeys(writeup_files(study))),
        quotes=quotes,
        unread=tuple(unread_results(study, places)),
        unread_percentages=sum(unread.counts for unread in study.unread),
        passages=tuple(passage_results(study, places, quotes)),
        revisions=tuple(map(_revision, journal.revisions)),
        seal=_seal(study),
        reproduction=study.reproduction,
    )


def _revision(revision: Revision) -> RevisionResult:
    written = revision.written
    date = written.date.text if written.date else None
    return RevisionResult(date, written.changed or (), revision.was, written.reason)


def _seal(study: Study) -> SealResult | None:
    history, recount = study.history, study.sound_recount
    if history.seal is None:
        return None
    is_known = recount and history.are_rows_compared
    return SealResult(
        history.seal.date, history.since(recount.counted) if recount and is_known else None
    )


def _other_rule(rule: Rule, study: Study) -> RuleResult:
    groups = tuple(group_result(group, study) for group in rule.groups)
    splits = study.recount.splits[rule.answer.key] if study.recount else ()
    is_independent = study.journal.has_independent_cases
    paired = tuple(Paired(*split, mcnemar(*split) if is_independent else None) for split in splits)
    return RuleResult(rule.name or "", _definition(rule.answer, study.journal), groups, paired)


def _definition(answer: Answer, journal: Journal) -> Definition:
    reading = (
        listing([label.describe() for label in answer.labels])
        if journal.says_how_to_count
        else None
    )
    return Definition(
        answer.written.definition, reading, getattr(answer.written, "labelling", None)
    )
