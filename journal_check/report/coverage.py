"""Describes the coverage and the gaps."""

from collections.abc import Iterator

from journal_check.report.model import CoverageResult, GapResult, InputFile
from journal_check.study import Study
from journal_check.times.units import clock_text
from journal_check.wording import counted


def coverage_result(study: Study, verified: set[str]) -> CoverageResult:
    coverage, flow, tally = study.journal.coverage, study.flow, study.tallied
    calendar = study.scope.calendar if study.scope else None
    holes = tally.holes if tally else None
    ends = (("from", coverage.start), ("to", coverage.end))
    return CoverageResult(
        population=coverage.population,
        basis="grid" if coverage.every else "declared",
        expected=study.expected,
        counted=flow.counted,
        absent=flow.absent,
        unknown=flow.unknown,
        excluded=flow.excluded,
        sampling=coverage.sampling,
        period=" ".join(f"{word} {moment.text}" for word, moment in ends if moment) or None,
        grid=", ".join(_grid_phrases(study)) or None,
        calendar=InputFile(*calendar.file) if calendar and calendar.file else None,
        is_verified="coverage" in verified,
        is_period_verified="dates" in verified,
        row_times=tally.times if tally else None,
        taken_out=calendar.taken_out if calendar else (),
        undeclared_rows=tally.undeclared.total if tally else 0,
        undeclared_slots=(holes.slots or 0) if holes else 0,
        holes=holes.stretches if holes else (),
        timeline=tally.timeline if tally else None,
    )


def _grid_phrases(study: Study) -> Iterator[str]:
    coverage, scope = study.journal.coverage, study.scope
    if coverage.every:
        yield f"one case every {coverage.every.text}"
    if coverage.max_silence:
        yield f"no silence over {coverage.max_silence.text}"
    if scope and scope.calendar and coverage.calendar:
        yield f"on {scope.calendar.description}"
    if coverage.closed:
        yield f"less {counted(len(coverage.closed), 'closed day')}"
    if (hours := coverage.hours) and hours.start is not None and hours.end is not None:
        yield f"{clock_text(hours.start)} to {clock_text(hours.end)}"
    if scope and scope.zone:
        yield f"{scope.zone.key} time"
    if coverage.series:
        yield counted(len(coverage.series), "series", "series")


def gap_results(study: Study) -> Iterator[GapResult]:
    journal = study.journal
    tallies = study.tally.gaps if study.tallied else [None] * len(journal.gaps)
    for gap, own in zip(journal.gaps, tallies, strict=True):
        yield GapResult(
            kind=gap.kind,
            reason=gap.reason,
            where=gap.where.text,
            declared=gap.cases if journal.intact(*gap.key, "cases") else None,
            found=own.found if own else None,
            rows=own.rows if own and gap.kind != "absent" else None,
        )
