"""Works out each table's figures."""

from collections.abc import Iterator
from fractions import Fraction
from types import MappingProxyType

from journal_check.journal.model import Group
from journal_check.report.results import AtPrevalence, GroupResult, MetricResult, RaterResult
from journal_check.scoring.model import GroupTally
from journal_check.stats.bounds import Bounds, precision_bounds, recall_bounds
from journal_check.stats.intervals import wilson
from journal_check.stats.metrics import METRICS, PREVALENCE_DEPENDENT, Metric, Scale
from journal_check.stats.table import Crosstab, Table
from journal_check.study import Study


def group_result(group: Group, study: Study) -> GroupResult:
    journal, table = study.journal, study.table(group)
    found = study.tally.groups[group.key] if study.tally else None
    metrics, rescaled = {}, []
    if table:
        bounds = _bounds(study, group, table, found)
        metrics = {name: _metric(m, table, bounds.get(name), study) for name, m in METRICS.items()}
        rescaled = [_at_prevalence(table, f.value) for f in group.prevalences if f.value]
    return GroupResult(
        name=group.name,
        where=group.where.text or "",
        declared=journal.cells(group),
        declared_total=group.total,
        recounted=found.table if found else None,
        table=table,
        metrics=MappingProxyType(metrics),
        at_prevalence=tuple(rescaled),
        claims=tuple(study.verdicts[group.key]),
        event_runs=found.event_runs if found else None,
        in_gaps=found.rows.total - found.table.total if found else None,
    )


def _metric(metric: Metric, table: Table, bounds: Bounds | None, study: Study) -> MetricResult:
    numerator, denominator = metric.terms(table)
    is_fraction = metric.name != "mcc"
    # For cases that are not independent, an interval would be too narrow.
    has_interval = (
        metric.scale is Scale.SHARE and denominator and study.journal.has_independent_cases
    )
    return MetricResult(
        metric=metric,
        exact=metric.value(table),
        numerator=numerator if is_fraction else None,
        denominator=denominator if is_fraction else None,
        share=metric.share(table),
        interval=wilson(numerator, denominator) if has_interval else None,
        bounds=bounds,
        follows_sampling=study.journal.is_case_control and metric.name in PREVALENCE_DEPENDENT,
    )


def _bounds(
    study: Study, group: Group, table: Table, found: GroupTally | None
) -> dict[str, Bounds | None]:
    if found:
        # Nothing says to which group an absent case belongs.
        rows, unseen = found.rows, study.flow.absent if group.is_whole else 0
    elif not group.is_whole:
        return {}
    else:
        rows, unseen = Crosstab.of_table(table), study.flow.in_gaps
    if unseen is None:
        return {}
    return {"recall": recall_bounds(rows, unseen), "precision": precision_bounds(rows, unseen)}


def _at_prevalence(table: Table, prevalence: Fraction) -> AtPrevalence:
    rescaled = table.at_prevalence(prevalence)
    return AtPrevalence(
        prevalence, *(METRICS[name].value(rescaled) for name in ("precision", "npv"))
    )


def rater_results(study: Study) -> Iterator[RaterResult]:
    for pair in study.tally.raters if study.tally else ():
        agreement, kappa = (METRICS[name].value(pair.table) for name in ("accuracy", "kappa"))
        yield RaterResult(pair.columns, pair.table.total, agreement, kappa)
