"""A journal's tables in a terminal: the first in detail, and several side by side."""

import math
from collections.abc import Iterator, Sequence

from journal_check.base.messages import aside, joined
from journal_check.base.text import one_line
from journal_check.report.formats import table_phrases
from journal_check.report.formats.lines import Line, columns, fits, width_of, wrapped
from journal_check.report.model import JournalReport
from journal_check.report.results import GroupResult
from journal_check.stats.table import CELLS

Row = list[tuple[object, str]]

_MARGIN = ("  ", "")
_MOST_NAME = 24  # A longer name stands on a line of its own.


def sections(journal: JournalReport) -> Iterator[list[Line]]:
    if not (tables := journal.tables):
        return
    first = tables[0]
    title = aside(table_phrases.group_title(first), table_phrases.group_source(first))
    cells = [] if tables[1:] else [*_cells(first), []]
    yield [*wrapped(title, style="bold"), *cells, *_metrics(first)]
    yield [*wrapped(table_phrases.plain_sentences(first), _MARGIN), *_remarks(tables)]
    if tables[1:]:
        yield list(_overview(tables))
    if journal.other_rules:
        yield list(_comparisons(journal))


def _cells(group: GroupResult) -> Iterator[Line]:
    assert group.table is not None
    (warned, silent, total), sides = table_phrases.HEADS, table_phrases.SIDES
    rows: list[Row] = [[(text, "dim") for text in ("", "", warned, "", silent, f"    {total}")]]
    names = ("TP", "  FN"), ("FP", "  TN"), ("", "")
    for side, (left, right), numbers in zip(sides, names, group.table.with_totals, strict=True):
        style = "bold" if left else ""
        cells = (left, "dim"), (numbers[0], style), (right, "dim"), (numbers[1], style)
        rows.append([(side, "dim"), *cells, (numbers[2], "")])
    return columns(rows, "<>>>>>")


def _metrics(group: GroupResult) -> Iterator[Line]:
    rows: list[Row] = [
        [
            (table_phrases.metric_label(m), ""),
            (m.text, "bold"),
            (m.share or "", ""),
            (table_phrases.interval_text(m), "dim"),
        ]
        for m in group.headline
    ]
    if not fits(rows):
        for row, m in zip(rows, group.headline, strict=True):
            row[2] = joined([m.numerator, m.denominator], "/"), ""
    return columns(rows, "<><<")


def _remarks(tables: Sequence[GroupResult]) -> Iterator[Line]:
    first = tables[0]
    if episodes := table_phrases.episode_sentences(first):
        yield from wrapped(episodes, _MARGIN)
    caveats = dict.fromkeys(note for group in tables for note in table_phrases.caveats(group))
    notes = [*caveats, *table_phrases.bounds(first), *table_phrases.rescaled(first)]
    for group in tables[1:]:
        name = table_phrases.short_name(group)
        notes += [joined([name, note], ": ") for note in table_phrases.rescaled(group)]
    for note in notes:
        yield from wrapped(note, _MARGIN, "dim")


def _overview(tables: Sequence[GroupResult]) -> Iterator[Line]:
    """In one block if it fits; else the counts, then the figures."""
    counts: list[Row] = [[(cell.upper(), "dim") for cell in CELLS]]
    counts += [[(n, "") for n in group.table.cells] for group in tables if group.table]
    figures = [_figure_heads(tables[0]), *map(_figures, tables)]
    names = ["", *(one_line(str(table_phrases.short_name(group))) for group in tables)]
    labels: list[Row] = [[(name if width_of(name) <= _MOST_NAME else "", "")] for name in names]
    together = [a + b for a, b in zip(counts, figures, strict=True)]
    is_narrow = fits([a + b for a, b in zip(labels, together, strict=True)])
    for block in [together] if is_narrow else [counts, figures]:
        rows = [a + b for a, b in zip(labels, block, strict=True)]
        lines = columns(rows, "<" + ">" * len(block[0]))
        if not fits(rows):
            yield from _one_under_another(names[1:], block)
            continue
        for name, line in zip(names, lines, strict=True):
            yield from wrapped(name, _MARGIN) if width_of(name) > _MOST_NAME else ()
            yield line


def _one_under_another(names: Sequence[str], block: Sequence[Row]) -> Iterator[Line]:
    for name, row in zip(names, block[1:], strict=True):
        pairs = (
            joined([head, cell], " ") for (head, _), (cell, _) in zip(block[0], row, strict=True)
        )
        yield from wrapped(joined([name, joined(pairs, "; ")], ": "), _MARGIN, indent=4)


def _figure_heads(group: GroupResult) -> Row:
    recall, precision, prevalence = (group.metrics[name] for name in table_phrases.COMPARED)
    return [(table_phrases.metric_label(own), "dim") for own in (recall, precision, prevalence)]


def _figures(group: GroupResult) -> Row:
    recall, precision, prevalence = (group.metrics[name].text for name in table_phrases.COMPARED)
    ends = group.metrics["precision"].interval
    if ends:
        precision += f" ({math.floor(100 * ends[0])}-{math.ceil(100 * ends[1])})"
    return [
        (recall, ""),
        (precision, "bold"),
        (f"{table_phrases.comparison_sign(group)} {prevalence}", ""),
    ]


def _comparisons(journal: JournalReport) -> Iterator[Line]:
    yield from wrapped(table_phrases.rules_tried(journal), style="bold")
    for rule in journal.other_rules:
        if rule.paired:
            sentences = joined(table_phrases.paired_sentences(rule), " ")
            yield from wrapped(joined([rule.name, sentences], ": "), _MARGIN, indent=4)
