"""A journal's tables in a terminal: one in detail, or several side by side."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from journal_check.base.messages import Text, joined
from journal_check.base.text import one_line
from journal_check.report.formats import table_phrases
from journal_check.report.formats.lines import Line, columns, fits, width_of, wrapped
from journal_check.report.model import JournalReport
from journal_check.report.results import GroupResult
from journal_check.stats.table import CELLS

Row = list[tuple[object, str]]

_MARGIN = ("  ", "")
_MOST_HEAD = 14
_MOST_NAME = 24  # A longer name stands on a line of its own.


def sections(journal: JournalReport) -> Iterator[list[Line]]:
    tables = table_phrases.leading_tables(journal)
    if len(tables) > 1:
        yield list(_overview(tables))
    elif tables:
        yield [*_cells(tables[0]), [], *_metrics(tables[0])]
    sentences = table_phrases.leading_sentences(tables)
    yield [
        *(line for each in sentences for line in wrapped(each, _MARGIN, indent=4)),
        *_remarks(journal, tables),
    ]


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


def _remarks(journal: JournalReport, tables: Sequence[GroupResult]) -> Iterator[Line]:
    notes = list(dict.fromkeys(note for group in tables for note in table_phrases.caveats(group)))
    rescaled = []
    for group in (group for group in tables if not group.rule):
        notes += () if group.where else table_phrases.bounds(group)
        for note in table_phrases.rescaled(group):
            rescaled.append(joined([group.name, note], ": ") if group.where else note)
    if journal.other_rules:
        notes.append(table_phrases.rules_tried(journal))
    for note in rescaled:
        yield from wrapped(note, _MARGIN, indent=4)
    if notes:
        yield from wrapped(joined(notes, " "), _MARGIN, "dim")


def _overview(tables: Sequence[GroupResult]) -> Iterator[Line]:
    """In one block if it fits; else the counts, then the figures."""
    heads = [table_phrases.metric_label(result) for result in table_phrases.compared(tables[0])]
    names = [one_line(str(table_phrases.short_name(group))) for group in tables]
    counts: list[Row] = [[(n, "") for n in group.table.cells] for group in tables if group.table]
    figures, cells = [*map(_figures, tables)], [cell.upper() for cell in CELLS]
    together = [a + b for a, b in zip(counts, figures, strict=True)]
    if fits(_with_heads(names, [*cells, *heads], together)):
        yield from _block(names, [*cells, *heads], together)
    else:
        yield from (*_block(names, cells, counts), *_block(names, heads, figures))


def _with_heads(names: Sequence[str], heads: Sequence[Text], rows: Sequence[Row]) -> list[Row]:
    lines = [textwrap.wrap(str(head), _MOST_HEAD, break_long_words=False) for head in heads]
    top: list[Row] = [
        [(text, "dim") for text in ("", *row)] for row in zip_longest(*lines, fillvalue="")
    ]
    labels = (name if width_of(name) <= _MOST_NAME else "" for name in names)
    return top + [[(label, ""), *row] for label, row in zip(labels, rows, strict=True)]


def _block(names: Sequence[str], heads: Sequence[Text], rows: Sequence[Row]) -> Iterator[Line]:
    if not fits(cells := _with_heads(names, heads, rows)):
        yield from _one_under_another(names, heads, rows)
        return
    lines = list(columns(cells, "<" + ">" * len(heads)))
    yield from lines[: -len(rows)]
    for name, line in zip(names, lines[-len(rows) :], strict=True):
        yield from wrapped(name, _MARGIN) if width_of(name) > _MOST_NAME else ()
        yield line


def _one_under_another(
    names: Sequence[str], heads: Sequence[Text], rows: Sequence[Row]
) -> Iterator[Line]:
    for name, row in zip(names, rows, strict=True):
        pairs = (joined([head, cell], " ") for head, (cell, _) in zip(heads, row, strict=True))
        yield from wrapped(joined([name, joined(pairs, "; ")], ": "), _MARGIN, indent=4)


def _figures(group: GroupResult) -> Row:
    return [
        (each.text, "bold" if each.metric.name == "precision" else "")
        for each in table_phrases.compared(group)
    ]
