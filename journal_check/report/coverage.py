"""Describes the coverage and the gaps."""

from collections.abc import Iterator

from journal_check.base.messages import Message, joined, say, say_n
from journal_check.base.problems import Topic
from journal_check.counting.model import GapRecount
from journal_check.journal.where import described_range
from journal_check.report.model import CoverageResult, GapResult, InputFile
from journal_check.study import Study
from journal_check.times.units import clock_text


def coverage_result(study: Study, verified: set[Topic]) -> CoverageResult:
    coverage, flow, recount = study.journal.coverage, study.flow, study.recount
    calendar = study.scope.calendar if study.scope else None
    holes, grid = recount.occupancy.holes if recount else None, list(_grid_phrases(study))
    start, end = (moment.text if moment else None for moment in (coverage.start, coverage.end))
    return CoverageResult(
        population=coverage.population,
        basis="grid" if coverage.every else "declared",
        expected=study.expected,
        counted=flow.counted,
        absent=flow.absent,
        unknown=flow.unknown,
        excluded=flow.excluded,
        surplus=recount.occupancy.surplus if recount else None,
        sampling=coverage.sampling,
        period=described_range(start, end) if start or end else None,
        grid=joined(grid) if grid else None,
        calendar=InputFile(*calendar.file) if calendar and calendar.file else None,
        is_verified=Topic.COVERAGE in verified,
        is_period_verified=Topic.DATES in verified,
        row_times=recount.occupancy.times if recount and not study.is_data_outside else None,
        taken_out=calendar.taken_out if calendar else (),
        undeclared_rows=recount.undeclared.count if recount else 0,
        undeclared_slots=(holes.slots or 0) if holes else 0,
        holes=holes.stretches if holes else (),
        timeline=recount.occupancy.timeline if recount else None,
    )


def _grid_phrases(study: Study) -> Iterator[Message]:
    coverage, scope = study.journal.coverage, study.scope
    if coverage.every:
        yield say("one case every {step}", step=coverage.every.text)
    if coverage.max_silence:
        yield say("no silence over {step}", step=coverage.max_silence.text)
    if scope and scope.calendar and coverage.calendar:
        yield say("on {calendar}", calendar=scope.calendar.description)
    if coverage.closed:
        yield say_n("less {n} closed day", "less {n} closed days", len(coverage.closed))
    if coverage.open:
        yield say_n("plus {n} open day", "plus {n} open days", len(coverage.open))
    if (hours := coverage.hours) and hours.start is not None and hours.end is not None:
        yield say("{low} to {high}", low=clock_text(hours.start), high=clock_text(hours.end))
    if scope and scope.zone:
        yield say("{zone} time", zone=scope.zone.key)
    if coverage.series:
        yield say_n("{n} series", "{n} series", len(coverage.series))


def gap_results(study: Study) -> Iterator[GapResult]:
    for index, gap in enumerate(study.journal.gaps):
        in_gap = study.recount.gaps[index] if study.recount else GapRecount(None, ())
        declared = gap.cases if study.journal.intact(*gap.key, "cases") else None
        rows = in_gap.rows[0] if in_gap.rows else None
        yield GapResult(
            kind=gap.kind,
            reason=gap.reason,
            where=gap.where.text or "",
            declared=declared,
            found=in_gap.found,
            rows=rows,
        )
