"""Drafts a first journal. What only the author knows is left for them to write."""

import os
from argparse import Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path

from journal_check.base.matching import NO_WORDS, UNKNOWN_WORDS, YES_WORDS
from journal_check.base.messages import listing
from journal_check.base.paths import name_text, shown
from journal_check.base.problems import UsageError
from journal_check.base.text import quoted, visible, yaml_text
from journal_check.checks.pastes import unknown_gap
from journal_check.cli.arguments import existing_file
from journal_check.cli.output import show
from journal_check.cli.progress import progress
from journal_check.cli.report_files import write_atomically
from journal_check.cli.survey import Candidate, Survey, survey
from journal_check.pipeline import examine
from journal_check.report.formats.lines import wrapped
from journal_check.repository.discover import Target
from journal_check.sources.file import FileSource
from journal_check.study import Study

_HEAD = """\
# Fill in each TODO and each empty value, then run: journal-check study.yaml
journal: 1

event:
  definition: TODO  # What counts as an event, so that someone else could label a case.
{event}

rule:
{rule}

data:
{data}

coverage:
  population: TODO  # Which cases should exist, such as every admission in 2024.
  expected:  # How many, from the study's design. A number copied from the rows proves nothing.
"""
_GAPS_COMMENT = "# Covered cases that are in none of the four cells."
_NO_COUNTS = 'counts:  # Settle the columns, then paste what "journal-check count" prints.'


def run(arguments: Namespace) -> int:
    cases = existing_file(arguments.subject)
    journal = cases.with_name("study.yaml")
    if os.path.lexists(journal):
        raise UsageError(f"{visible(shown(journal))} is there already, and was left as it is")
    with progress() as announce:
        announce(f"reading {shown(cases)}")
        source, remarks = _draft(cases, journal)
    write_atomically(journal, source)
    show(line for remark in remarks for line in wrapped(remark, indent=2))
    return 0


def _draft(cases: Path, journal: Path) -> tuple[str, list[str]]:
    """The journal's text, and what to tell its author."""
    found = survey(FileSource(cases, journal))
    obstacles = []
    if found.obstacle:
        problem = found.obstacle.problem
        obstacles.append(f"The file cannot be read yet: {problem.message}; {problem.hint}.")
        if found.obstacle.check in ("data-missing", "no-cases"):
            raise UsageError(f"{problem.message}; {problem.hint}")
    head = _HEAD.format(
        event=_indented(_keys(found.event, found, "outcomes")),
        rule=_indented(_keys(found.warning, found, "warnings")),
        data=_indented(
            [*map("# {}".format, obstacles), f"path: {yaml_text(name_text(cases.name))}"]
        ),
    )
    study = examine(Target(journal, f"{head}gaps: []\n".encode()))
    no_ids = "None recognised; name a column in data.id to have duplicates checked."
    remarks = [
        f"Wrote {shown(journal)}.",
        *obstacles,
        f"Event: {_remark(found.event, found)}",
        f"Rule: {_remark(found.warning, found)}",
        f"Ids: {f'The column {quoted(found.id)}.' if found.id else no_ids}",
        f"Fill in each TODO and each empty value, then run: journal-check {shown(journal)}",
    ]
    return f"{head}\n{_results(study)}\n", remarks


def _indented(lines: Iterable[str]) -> str:
    return "\n".join(f"  {line}" for line in lines)


def _keys(own: Candidate | None, found: Survey, holding: str) -> Iterator[str]:
    yield f"# {_remark(own, found)}"
    if own is None:
        yield f"column: TODO name the column of {holding}"
    elif own.holds_scores:
        yield from (f"score: {yaml_text(own.column)}", "at_least:  # Or above, at_most or below.")
    else:
        yield f"column: {yaml_text(own.column)}"
        yield from () if own.has_usual_words else ("positive:", "negative:")


def _remark(own: Candidate | None, found: Survey) -> str:
    if own is None:
        choices = f" The file has {_listed(list(found.columns))}." if found.columns else ""
        return f"Which column is it?{choices}"
    text = f"The column {quoted(own.column)}"
    if own.rivals:
        text += f" (not {listing([*map(quoted, own.rivals)], 'or')})"
    if own.holds_scores:
        return f"{text} holds scores. Which threshold did the study use?"
    if not own.has_usual_words:
        return f"{text} holds {_listed(list(own.values))}. Which means yes, and which no?"
    meanings = (("yes", YES_WORDS), ("no", NO_WORDS), ("unknown", UNKNOWN_WORDS))
    parts = [
        f"{_listed(values)} as {name}" for name, words in meanings if (values := own.among(words))
    ]
    return f"{text}, with {', '.join(parts)}." if parts else f"{text}."


def _listed(values: list[str]) -> str:
    return str(listing([*map(quoted, values)]))


def _results(study: Study) -> str:
    if not study.tally:
        return f"gaps: []  {_GAPS_COMMENT}\n\n{_NO_COUNTS}"
    gaps = f"gaps: []  {_GAPS_COMMENT}"
    if unknown := study.tally.undeclared.count:
        gaps = f"gaps:  {_GAPS_COMMENT}\n  {unknown_gap(unknown)}"
    return f"{gaps}\n\n{study.tally.counted.as_yaml()}"
