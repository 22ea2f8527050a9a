"""Works out each table's figures."""

from collections.abc import Iterator
from fractions import Fraction
from math import sqrt

from journal_check.counting.model import GroupRecount
from journal_check.journal.model import Group
from journal_check.report.results import (
    AtPrevalence,
    GroupResult,
    MetricResult,
    Metrics,
    RaterResult,
)
from journal_check.stats.bounds import Bounds, precision_bounds, recall_bounds
from journal_check.stats.claims import Evidence
from journal_check.stats.intervals import methods_for
from journal_check.stats.metrics import (
    EPISODE_METRICS,
    HEADLINES,
    METRICS,
    PREVALENCE_DEPENDENT,
    Metric,
    Scale,
)
from journal_check.stats.table import Crosstab, Episodes, Table
from journal_check.study import Study


def group_result(group: Group, study: Study) -> GroupResult:
    journal, table = study.journal, study.table(group)
    found = study.recount.groups[group.key] if study.recount else None
    metrics, rescaled = [], []
    if table:
        bounds = _bounds(study, group, table, found)
        evidence = study.evidence(group, table)
        metrics = [_metric(m, evidence, bounds.get(name), study) for name, m in METRICS.items()]
        metrics += _episode_metrics(found.episodes) if found and found.episodes else ()
        rescaled = [_at_prevalence(table, f.value) for f in group.prevalences if f.value]
    return GroupResult(
        name=group.name,
        where=group.where.text or "",
        declared=journal.cells(group),
        declared_total=group.total,
        recounted=found.table if found else None,
        table=table,
        metrics=Metrics(metrics),
        at_prevalence=tuple(rescaled),
        claims=tuple(study.verdicts[group.key]),
        event_runs=found.event_runs if found else None,
        in_gaps=found.rows.total - found.table.total if found else None,
        episodes=found.episodes if found else None,
        rule=group.rule,
        leading=HEADLINES[journal.voice.wording],
    )


def _metric(
    metric: Metric, evidence: Evidence, bounds: Bounds | None, study: Study
) -> MetricResult:
    table, is_fraction = evidence.table, metric.name != "mcc"
    numerator, denominator = metric.terms(table)
    spread = evidence.spread if metric.scale is Scale.SHARE else None
    variance = spread.variance(metric, table) if spread else None
    # For cases that are not independent, the usual intervals would be too narrow.
    methods = methods_for(metric) if evidence.are_independent else ()
    if spread:
        methods = ("cluster",)
    return MetricResult(
        metric=metric,
        exact=metric.value(table),
        numerator=numerator if is_fraction else None,
        denominator=denominator if is_fraction else None,
        share=metric.share(table),
        interval=evidence.interval(metric, methods[0], 0.95) if methods else None,
        clusters=spread.clusters(metric) if spread else None,
        standard_error=None if variance is None else sqrt(variance),
        bounds=bounds,
        follows_sampling=study.journal.is_case_control and metric.name in PREVALENCE_DEPENDENT,
    )


def _episode_metrics(episodes: Episodes) -> Iterator[MetricResult]:
    for metric in EPISODE_METRICS.values():
        numerator, denominator = metric.terms(episodes)
        yield MetricResult(
            metric=metric,
            exact=metric.value(episodes),
            numerator=numerator,
            denominator=denominator,
            share=metric.share(episodes),
            interval=None,
            bounds=None,
            follows_sampling=False,
        )


def _bounds(
    study: Study, group: Group, table: Table, found: GroupRecount | None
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
    for pair in study.recount.raters if study.recount else ():
        agreement, kappa = (METRICS[name].value(pair.table) for name in ("accuracy", "kappa"))
        yield RaterResult(pair.columns, pair.table.total, agreement, kappa)
