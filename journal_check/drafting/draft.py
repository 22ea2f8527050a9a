"""The text of a first journal, and what to tell its author."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from journal_check.base.paths import name_text
from journal_check.base.problems import Fault, Rows, UsageError
from journal_check.base.text import name_key, quoted, yaml_text
from journal_check.cases.columns import ID_NAMES
from journal_check.checks.pastes import unknown_gap
from journal_check.drafting.answers import EVENT, RULE, Choice, candidate_lines, choose, need_of
from journal_check.drafting.grid_offer import grid_keys
from journal_check.drafting.layout import Layout, layout_of
from journal_check.drafting.survey import Survey, survey
from journal_check.pipeline import examine
from journal_check.repository.discover import Target
from journal_check.sources.file import FileSource
from journal_check.study import Study

_HEAD = """\
# Fill in each TODO and each empty value, then run: journal-check update
# Once it passes, "journal-check update --seal" makes every later change to its past show.
journal: 1

event:
  definition: TODO  # What counts as an event, such as: {event_example}.
{event}

rule:
{rule}

data:
{data}

coverage:
  population: TODO  # Which cases should exist, such as: {population_example}.
  expected:  # How many, from the study's design. A number copied from the rows proves nothing.
{grid}"""
_CASES = {
    "event_example": "sepsis within 48 hours",
    "population_example": "every admission in 2024",
}
_TIMES = {"event_example": "an outage in this hour", "population_example": "every reading in 2024"}
_BARS = {
    "event_example": "a 4% rise within 5 bars",
    "population_example": "every daily bar of 2024",
}
_OFFER = "In place of expected: the rows fit this grid. If it is the study's design, uncomment it."
_GAPS_COMMENT = "# Covered cases that are in none of the four cells."
_NO_COUNTS = 'counts:  # Once the columns are settled, "journal-check update" writes them.'
# A draft has these by design; any other fault is why there are no counts.
_TO_FILL_IN = ("placeholder-text", "missing-field")


class Draft(NamedTuple):
    source: str
    remarks: list[str]
    choices: tuple[Choice, Choice]
    candidates: list[str]


def draft(cases: Path, journal: Path, event: str | None, rule: str | None) -> Draft:
    source = FileSource(cases, journal)
    found = survey(source, [need_of(EVENT, event), need_of(RULE, rule)])
    if found.obstacle and found.obstacle.check in ("data-missing", "no-cases"):
        raise UsageError(f"{found.obstacle.problem.message}; {found.obstacle.problem.hint}")
    choices = _choices(found, event, rule)
    layout = layout_of(found, [choice.column for choice in choices])
    grid = list(grid_keys(source, layout.time.name, layout.time_format)) if layout.time else []
    if grid and layout.series:
        grid.append(f"series: [{', '.join(map(yaml_text, layout.series.known))}]")
    path = name_text(
        Path(
            os.path.relpath(cases, os.path.realpath(journal.parent))
            if cases.parent != journal.parent
            else cases.name
        ).as_posix()
    )

    def written(layout: Layout) -> tuple[str, Study]:
        is_market = layout.series or any(key.startswith("calendar") for key in grid)
        head = _HEAD.format(
            event=_indented([f"# {choices[0].remark}", *choices[0].keys]),
            rule=_indented([f"# {choices[1].remark}", *choices[1].keys]),
            data=_indented([f"path: {yaml_text(path)}", *layout.data_keys()]),
            grid="".join(f"  # {line}\n" for line in [_OFFER, *grid] if grid),
            **(_BARS if is_market else _TIMES if grid else _CASES),
        )
        return head, examine(Target(journal, f"{head}gaps: []\n".encode()))

    head, study = written(layout)
    ids = (
        f"The column {quoted(layout.id.name)}."
        if layout.id
        else "None recognised; name a column in data.id to have duplicates checked."
    )
    if layout.id and name_key(layout.id.name) not in ID_NAMES and study.has_fault("duplicate-case"):
        ids = f"{quoted(layout.id.name)} repeats; name it in data.cluster, or with more in data.id."
        layout = layout._replace(id=None, cluster=layout.cluster or layout.id)
        head, study = written(layout)
    remarks = [f"Event: {choices[0].remark}", f"Rule: {choices[1].remark}", f"Ids: {ids}"]
    if layout.cluster:
        name = quoted(layout.cluster.name)
        remarks.append(f"Clusters: {name} repeats, so data.cluster is offered as a comment.")
    if grid:
        remarks.append(f"Grid: the rows fit {'; '.join(grid[2:])}. It is offered as a comment.")
    obstacle = found.obstacle
    if all(choice.is_settled for choice in choices):
        obstacle = next((fault for fault in study.faults if fault.check not in _TO_FILL_IN), None)
    if obstacle:
        remarks.append(_obstacle(obstacle))
    candidates = [] if all(choice.column for choice in choices) else list(candidate_lines(found))
    return Draft(f"{head}\n{_results(study)}\n", remarks, choices, candidates)


def _choices(found: Survey, event: str | None, rule: str | None) -> tuple[Choice, Choice]:
    """A column that serves one role is not offered for the other."""
    of_rule = choose(RULE, rule, found, []).column
    for_event = choose(EVENT, event, found, [of_rule] if of_rule else [])
    return for_event, choose(RULE, rule, found, [for_event.column] if for_event.column else [])


def _indented(lines: Iterable[str]) -> str:
    return "\n".join(f"  {line}".rstrip() for line in lines)


def _obstacle(fault: Fault) -> str:
    at = fault.problem.at
    line = f" (line {at.lines[0]})" if isinstance(at, Rows) else ""
    return f"No counts yet: {fault.problem.message}{line}; {fault.problem.hint}."


def _results(study: Study) -> str:
    gaps = f"gaps: []  {_GAPS_COMMENT}"
    if not study.sound_recount:
        return f"{gaps}\n\n{_NO_COUNTS}"
    if unknown := study.sound_recount.undeclared.count:
        gaps = f"gaps:  {_GAPS_COMMENT}\n  {unknown_gap(unknown)}"
    return f"{gaps}\n\n{study.sound_recount.counted.as_yaml()}"
