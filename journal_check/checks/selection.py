"""Whether cases were left out, or tables chosen, by how the rule did on them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from journal_check.checks.registry import Findings, Input, Skip, check
from journal_check.problems import KeyPath, Problem, Severity
from journal_check.stats.odds import Rate
from journal_check.stats.table import Crosstab, Table
from journal_check.wording import dotted, listing, percent, quoted

if TYPE_CHECKING:
    from journal_check.journal.where import Condition
    from journal_check.study import Study


def _columns(conditions: list[Condition]) -> str:
    return listing([quoted(condition.column) for condition in conditions])


@check(needs=Input.JOURNAL)
def selected_on_outcome(study: Study) -> Findings:
    """Cases are excluded by a label, or a group chosen by its outcome stands for the study.

    Why: leaving out the false alarms makes any rule look good, and among the events alone
    precision is always 100%.
    Fix: select by what was known beforehand. A group chosen by a label or a score needs top-level
    `counts` beside it, and one chosen by a label can have no claims.
    """
    journal = study.journal
    top, *groups = journal.groups
    for gap in journal.gaps:
        if gap.kind == "excluded" and (named := gap.where.naming(journal.answer_labels)):
            message = f"{dotted(gap.key)} selects by the outcome, in {_columns(named)}"
            hint = "count these cases; if they have no label, write kind: unknown"
            yield Problem(named[0].key, message, hint)
    for group in groups:
        named = group.where.naming(journal.answer_labels)
        if named and (group.claims or group.prevalences):
            hint = "its figures follow from how it was chosen: delete its claims and at_prevalence"
        elif not top.counts and (named := named + group.where.naming(journal.scores)):
            hint = "add the top-level counts of all cases"
        else:
            continue
        message = f"{dotted(group.key)} selects by the outcome, in {_columns(named)}"
        yield Problem(named[0].key, message, hint)


class _Part(NamedTuple):
    """The rows of one gap, or of several together."""

    key: KeyPath
    rows: Crosstab
    is_by_time: bool  # Chosen by time and series alone.

    @property
    def name(self) -> str:
        return dotted(self.key) if len(self.key) > 1 else "the gaps together"


def _parts(study: Study, *kinds: str) -> tuple[list[_Part], list[_Part]]:
    """Each gap of these kinds; then all together, without and with those chosen by time."""
    pairs = zip(study.journal.gaps, study.tally.gaps, strict=True)
    each = [
        _Part(gap.key, own.rows, study.journal.selects_by_time(gap.where))
        for gap, own in pairs
        if gap.kind in kinds
    ]
    pools = ([part for part in each if not part.is_by_time], False), (each, True)
    return each, [
        _Part(("gaps",), sum((part.rows for part in parts), Crosstab()), is_by_time)
        for parts, is_by_time in pools
        if len(parts) > 1
    ]


@check(needs=Input.JOURNAL, waivable=True)
def suspect_exclusion(study: Study) -> Findings:
    """An excluded gap selects by a score or a rater, or holds the rule's errors.

    Why: any column can stand in for the outcome. A gap holds the errors when, at odds under 1 in
    1,000, over half of its labelled rows are FP or FN; or, if it selects by more than time and
    series, when it has over half of the file's FP (or FN) at over twice the counted rows' rate.
    Each excluded gap is tested, and all together.
    Fix: count these cases. If the exclusion was fixed before the results were seen, say so under
    `ignore`.
    """
    journal = study.journal
    hint = "count these cases, or say under ignore why the exclusion does not follow the results"
    settled = set()
    for gap in journal.gaps:
        if gap.kind != "excluded":
            continue
        if gap.where.naming(journal.answer_labels):
            settled.add(gap.key)
        elif named := gap.where.naming((*journal.scores, *journal.raters)):
            settled.add(gap.key)
            message = f"{dotted(gap.key)} selects by a score or a rater, in {_columns(named)}"
            yield Problem(named[0].key, message, hint)
    if not study.has_sound_recount:
        yield Skip()
        return
    each, together = _parts(study, "excluded")
    suspects = [(part, held) for part in each if (held := _errors_held(part, study))]
    pooled = [(part, held) for part in together if (held := _errors_held(part, study))]
    for part, held in suspects or pooled[: not settled]:
        if part.key not in settled:
            yield Problem(part.key, f"in {part.name}, {held}", hint)


def _errors_held(part: _Part, study: Study) -> str | None:
    own, kept, file = part.rows.known, study.tally.counted, study.tally.rows.known
    errors, kept_errors = (Rate(table.fp + table.fn, table.total) for table in (own, kept))
    if 2 * errors.hits > errors.rows and errors.is_improbably_above(kept_errors):
        return (
            f"the rule is wrong in {errors.hits:,} of {errors.rows:,} labelled rows, "
            f"against {kept_errors.hits:,} of the {kept.total:,} counted"
        )
    for cell in () if part.is_by_time else ("fp", "fn"):
        rate, usual, whole = (Rate(getattr(t, cell), t.total) for t in (own, kept, file))
        if 2 * rate.hits > whole.hits and _is_far_above(rate, usual):
            return (
                f"{own.total:,} of the file's {file.total:,} labelled rows "
                f"hold {rate.hits:,} of its {whole.hits:,} {cell.upper()}"
            )
    return None


def _is_far_above(rate: Rate, other: Rate) -> bool:
    return rate.is_over_twice(other) and rate.is_improbably_above(other)


@check(needs=Input.RECOUNT, severity=Severity.WARNING)
def lopsided_gaps(study: Study) -> Findings:
    """A gap has far more, or far fewer, warnings or events than the counted rows.

    Why: what is left out then differs from what is counted. At odds under 1 in 1,000, the gap has
    over twice the counted rows' rate and over 10% of the file's warnings (or events); or, unless
    its `where` names only time and series, under half their rate and over 10% of the rows. Each
    gap is tested, and all together.
    Fix: label those cases, or explain the imbalance under `ignore`. The report shows how far
    they could move recall and precision.
    """
    each, together = (
        [(part, leaning) for part in parts if (leaning := list(_leanings(part, study)))]
        for parts in _parts(study, "unknown", "excluded")
    )
    for part, leaning in each or together[:1]:
        hint = "label and count these cases, or say under ignore why the gaps lean this way"
        yield Problem(part.key, f"in {part.name}, {'; '.join(leaning)}", hint)


def _leanings(part: _Part, study: Study) -> Iterator[str]:
    file = study.tally.rows
    is_large = 10 * part.rows.total > file.total and not part.is_by_time
    tables: list[Crosstab | Table] = [part.rows, study.tally.counted, file]
    for kind, own, usual, whole in zip(("warnings", "events"), *map(_rates, tables), strict=True):
        is_heavy = 10 * own.hits > whole.hits and _is_far_above(own, usual)
        if is_heavy or (is_large and _is_far_above(usual, own)):
            yield (
                f"{own.hits:,} of {own.rows:,} rows are {kind} ({percent(own.hits / own.rows)}), "
                f"against {percent(usual.hits / usual.rows)} of the counted rows"
            )


def _rates(rows: Crosstab | Table) -> tuple[Rate, Rate]:
    """Of warnings and of events, each among the rows where that label is known."""
    return (
        Rate(rows.warnings, rows.warnings + rows.silences),
        Rate(rows.events, rows.events + rows.non_events),
    )
