"""Where the marks of the HTML report's pictures go, in per cent of each picture."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from math import floor, log10
from typing import NamedTuple

from journal_check.base.messages import Message, Text, joined, listing, numeral, percent, say, say_n
from journal_check.coverage.model import Lane, Slot
from journal_check.report.formats import phrases, table_phrases
from journal_check.report.model import JournalReport
from journal_check.report.results import GroupResult
from journal_check.stats.table import Table

MOST_GROUPS = 12  # Drawn and shown in full; the rest stand in one table.

_CURVE_POINTS = 48
_MOST_STEPS = 20
_SLOT_NAMES = {
    Slot.COUNTED: ("counted", say("counted")),
    Slot.ROW_IN_GAP: ("left-out", say("unknown or excluded")),
    Slot.ABSENT: ("absent", say("declared absent")),
    Slot.HOLE: ("wrong", say("missing, and in no gap")),
}


class Box(NamedTuple):
    x: float
    width: float
    kind: str


class Bar(NamedTuple):
    label: Text
    detail: Text
    boxes: tuple[Box, ...]


class Mark(NamedTuple):
    x: float
    y: float
    number: int
    is_observed: bool


class Chart(NamedTuple):
    ticks: list[tuple[float, Message]]
    curves: list[list[tuple[float, float]]]
    marks: list[Mark]
    labels: list[Message]  # One for each mark.
    dots: list[tuple[float, float]]  # For the groups that have no curve.


def denominators(table: Table) -> list[Bar]:
    """The events and the warnings on one scale, starting with the cases that they share."""
    scale = 100 / max(table.events, table.warnings, 1)

    def bar(label: Message, detail: Message, rest: int, kind: str) -> Bar:
        boxes = Box(0, table.tp * scale, "counted"), Box(table.tp * scale, rest * scale, kind)
        return Bar(label, detail.given(hits=table.tp, rest=rest), boxes)

    events = say_n("{n} event", "{n} events", table.events), say("{hits} found, {rest} missed")
    warnings = (
        say_n("{n} warning", "{n} warnings", table.warnings),
        say("{hits} right, {rest} false"),
    )
    return [bar(*events, table.fn, "left-out"), bar(*warnings, table.fp, "wrong")]


def flow(journal: JournalReport) -> list[Bar]:
    """From the expected cases, through each gap, to the counted ones."""
    coverage, steps = journal.coverage, list(steps_out(journal))
    if coverage.expected is None or coverage.counted is None:
        return []
    left = max(coverage.expected, coverage.counted + sum(step[0] for step in steps))
    scale = 100 / max(left, 1)
    whole = Box(0, coverage.expected * scale, "whole")
    bars = [Bar(say("{cases} expected", cases=coverage.expected), "", (whole,))]
    for cases, label, detail, kind in steps:
        left -= cases
        width = max(cases * scale, 0.6 if cases else 0)  # A small gap must still be seen.
        boxes = Box(0, left * scale, "whole"), Box(min(left * scale, 100 - width), width, kind)
        bars.append(Bar(joined(["\N{MINUS SIGN}", label], " "), detail, boxes))
    counted = Box(0, coverage.counted * scale, "counted")
    return [*bars, Bar(say("{cases} counted", cases=coverage.counted), "", (counted,))]


def steps_out(journal: JournalReport) -> Iterator[tuple[int, Message, Text, str]]:
    """The cases that were expected and not counted: how many, a label, the reason and a style."""
    gaps, coverage = journal.gaps, journal.coverage
    sizes = [(gap.declared if gap.found is None else gap.found) or 0 for gap in gaps]
    for gap, cases in zip(gaps[:_MOST_STEPS], sizes, strict=False):
        kind = "absent" if gap.kind == "absent" else "left-out"
        yield cases, phrases.gap_size(gap), gap.reason or "", kind
    if rest := sizes[_MOST_STEPS:]:
        more = say_n("in {n} more gap", "in {n} more gaps", len(rest))
        yield sum(rest), phrases.number(sum(rest)), more, "left-out"
    undeclared = {"unknown": coverage.undeclared_rows, "absent": coverage.undeclared_slots}
    for kind, cases in undeclared.items():
        if cases:
            yield cases, phrases.sized(kind, cases), say("in no gap"), "wrong"


def lane(of_series: Lane) -> Bar:
    boxes, x = [], 0.0
    for slot, run in groupby(of_series.cells):
        width = 100 * len(list(run)) / len(of_series.cells)
        boxes += [Box(x, width, _SLOT_NAMES[slot][0])] if slot else []
        x += width
    return Bar(listing(of_series.series, most=1), "", tuple(boxes))


def legend(lanes: Sequence[Lane]) -> list[tuple[str, Message]]:
    return [
        names for slot, names in _SLOT_NAMES.items() if any(slot in drawn.cells for drawn in lanes)
    ]


def prevalence_chart(groups: Sequence[GroupResult]) -> Chart | None:
    """Precision against prevalence, on a log axis that ends at 100%."""
    usable = [group for group in groups if group.precision_at(Fraction(1, 2)) is not None]
    drawn = usable[:MOST_GROUPS]
    points = [point for group in drawn for point in _points(group)]
    others = [point for group in usable[MOST_GROUPS:] for point in _points(group)]
    if not points:
        return None
    decades = max(3, -floor(log10(min(point[0] for point in points + others) / 2)))

    def place(prevalence: Fraction, precision: Fraction | None) -> tuple[float, float]:
        return 100 + 100 * log10(prevalence) / decades, 100 - 100 * float(precision or 0)

    grid = [
        Fraction(0.9999 * 10 ** (-decades * n / _CURVE_POINTS)) for n in range(_CURVE_POINTS + 1)
    ]
    powers = range(0, decades + 1, 1 + (decades - 1) // 4)
    # Points whose marks would touch on a phone share one.
    shared: dict[Mark, list[Message]] = {}
    for prevalence, precision, label, is_observed in points:
        x, y = place(prevalence, precision)
        near = (mark for mark in shared if abs(mark.x - x) < 7 and abs(mark.y - y) < 8.5)
        shared.setdefault(next(near, Mark(x, y, len(shared) + 1, is_observed)), []).append(label)
    return Chart(
        ticks=[(100 - 100 * n / decades, numeral(f"{100 / 10**n:g}%")) for n in powers],
        curves=[[place(p, group.precision_at(p)) for p in grid] for group in drawn],
        marks=list(shared),
        dots=[place(*point[:2]) for point in others],
        labels=[joined(labels, "; ") for labels in shared.values()],
    )


def _points(group: GroupResult) -> Iterator[tuple[Fraction, Fraction, Message, bool]]:
    prevalence, precision = (group.metrics[name].exact for name in ("prevalence", "precision"))
    name = table_phrases.short_name(group)
    if prevalence and precision is not None:
        label = say("{name}: {precision} at {p}", name=name, precision=percent(precision))
        yield prevalence, precision, label.given(p=percent(prevalence)), True
    for point in group.at_prevalence[:_MOST_STEPS]:
        if point.precision is not None:
            label = say("{name}: would be {precision} at {p}", p=table_phrases.prevalence(point))
            label = label.given(name=name, precision=percent(point.precision))
            yield point.prevalence, point.precision, label, False
