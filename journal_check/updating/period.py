"""Where `--to` moves the end of the period."""

from pathlib import Path

from journal_check.base.problems import Edit
from journal_check.journal.tree import parse_tree
from journal_check.pipeline import examine
from journal_check.repository.discover import Target
from journal_check.times.zones import format_instant
from journal_check.updating.splices import Blocked

LAST = "last"
_END = ("coverage", "to")


def moved_end(path: Path, content: bytes, to: str) -> list[Edit]:
    if not parse_tree(content).find(_END):
        raise Blocked("it has no coverage.to for --to to move")
    if to != LAST:
        return [Edit(_END, to)]
    study = examine(Target(path, content))
    end, last = study.journal.coverage.end, study.recount and study.recount.last_time
    if not (study.scope and study.recount and end):
        return []  # What is wrong will be told.
    if not isinstance(last, int):
        raise Blocked("it reads no time column, so it has no last row")
    zone, step = study.scope.zone, study.journal.coverage.every
    if last <= end.last(zone):
        return []
    # Under a day, the last day may not be over.
    as_date = not step.is_under_a_day if step else bool(end.length)
    return [Edit(_END, format_instant(last, zone, as_date=as_date))]
