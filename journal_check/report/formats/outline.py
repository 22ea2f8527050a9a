"""The sections of a written report, defined once. Markdown and HTML only give each block a look."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from journal_check.base.messages import Text, joined, say
from journal_check.report.formats import chain, phrases, quote_phrases, table_phrases
from journal_check.report.model import JournalReport
from journal_check.report.results import GroupResult, MetricResult
from journal_check.stats.table import CELLS

MOST_IN_FULL = 4  # Of the main rule's tables. Any other is only in the overview, with its claims.


_TWO_SHARES = say(
    "Recall is the share of events that were found, "
    "and precision the share of warnings that were right."
)


class Block(NamedTuple):
    """Each format knows every kind; one that it cannot show, such as a picture, it leaves out."""

    kind: str
    content: object


class Tabulated(NamedTuple):
    look: str
    heads: Sequence[Text]
    aligns: str
    rows: Sequence[Sequence[object]]


class Chapter(NamedTuple):
    title: Text
    blocks: Sequence[Block]
    remark: Text = ""


def sections(journal: JournalReport) -> Iterator[Chapter]:
    """What a reviewer needs comes first: the tables, and how far they are checked."""
    tables = table_phrases.groups_first(journal)
    if tables:
        yield Chapter(
            say("Figures"), list(_overview(journal, table_phrases.leading_tables(journal)))
        )
    if journal.is_readable:
        yield Chapter(say("How far it is checked"), [Block("chain", list(chain.links(journal)))])
    if journal.findings:
        yield Chapter(say("Findings"), [Block("findings", journal.findings)])
    if journal.is_readable:
        yield Chapter(say("Study"), [Block("facts", list(phrases.facts(journal)))])
    yield from _tables(journal, tables)
    yield from _pictured(journal)
    if journal.quotes or journal.passages:
        others = list(quote_phrases.without_passages(journal))
        blocks = [
            Block("note", quote_phrases.KEY),
            Block("passages", journal.passages),
            Block("items", others),
        ]
        yield Chapter(say("Write-up"), blocks, quote_phrases.tallies(journal))
    yield from (Chapter(title, [Block("items", items)]) for title, items in phrases.lists(journal))
    yield Chapter(
        say("Requirements"),
        [Block("requirements", journal.requirements), Block("note", phrases.STARD)],
    )
    yield Chapter(say("Inputs"), [Block("inputs", journal.inputs)], say("with their SHA-256"))


def _side_by_side(tables: Sequence[GroupResult]) -> Block:
    heads = [table_phrases.metric_label(result) for result in table_phrases.compared(tables[0])]
    rows = [
        (
            table_phrases.short_name(group),
            *group.table.cells,
            *(result.text for result in table_phrases.compared(group)),
        )
        for group in tables
        if group.table
    ]
    return Block(
        "grid",
        Tabulated(
            "overview", ("", *map(str.upper, CELLS), *heads), "<" + ">" * (4 + len(heads)), rows
        ),
    )


def _overview(journal: JournalReport, tables: Sequence[GroupResult]) -> Iterator[Block]:
    if tables:
        yield _side_by_side(tables)
    yield from (Block("text", sentence) for sentence in table_phrases.leading_sentences(tables))
    yield Block("note", _TWO_SHARES)
    if journal.other_rules:
        yield Block("note", table_phrases.rules_tried(journal))


def _tables(journal: JournalReport, tables: Sequence[GroupResult]) -> Iterator[Chapter]:
    of_main_rule = [group for group in tables if not group.rule]
    in_full = (
        of_main_rule
        if len(of_main_rule) <= MOST_IN_FULL
        else [group for group in of_main_rule if not group.where]
    )
    for group in tables:
        blocks = (
            list(_in_full(group))
            if any(group is each for each in in_full)
            else list(_claims(group))
        )
        if blocks:
            yield Chapter(
                table_phrases.group_title(group), blocks, table_phrases.group_source(group)
            )
    paired = [
        joined([rule.name, joined(table_phrases.paired_sentences(rule), " ")], ": ")
        for rule in journal.other_rules
        if rule.paired
    ]
    in_groups = [group for group in tables if group.rule and group.where]
    blocks = [_side_by_side(in_groups)] if in_groups else []
    yield Chapter(say("Each other rule against the first"), [*blocks, Block("items", paired)])


def _in_full(group: GroupResult) -> Iterator[Block]:
    yield Block("cells", group.table)
    yield Block("grid", _metrics(group.headline))
    if episodes := table_phrases.episode_sentences(group):
        yield Block("text", episodes)
    yield from (Block("note", note) for note in table_phrases.group_notes(group))
    yield from _claims(group)
    yield Block("folded", _metrics(group.other_metrics))


def _metrics(results: Sequence[MetricResult]) -> Tabulated:
    width = 4 if any(map(table_phrases.interval_and_clusters, results)) else 3
    heads = say("Metric"), say("Value"), say("Out of"), say("95% interval")
    rows = [
        (
            table_phrases.metric_label(each),
            each.text,
            each.share or "",
            table_phrases.interval_and_clusters(each),
        )[:width]
        for each in results
    ]
    return Tabulated("metrics", heads[:width], "<><<"[:width], rows)


def _claims(group: GroupResult) -> Iterator[Block]:
    heads = say("Claim"), say("Written"), say("In the declared table"), say("Result")
    rows = [
        (
            table_phrases.claim_name(each),
            table_phrases.claimed(each),
            each.true_text,
            table_phrases.claim_result(each),
        )
        for each in group.claims
    ]
    if rows:
        yield Block("grid", Tabulated("stacked", heads, "<<<<", rows))


def _pictured(journal: JournalReport) -> Iterator[Chapter]:
    if journal.tables:
        yield Chapter(say("Precision depends on prevalence"), [Block("chart", journal.tables)])
    blocks = [Block("flow", journal)] if journal.is_readable else []
    heads = say("Gap"), say("Reason"), say("Where"), say("Its rows")
    rows = [
        (phrases.gap_size(gap), gap.reason or "", gap.where, phrases.gap_contents(gap))
        for gap in journal.gaps
    ]
    if rows:
        blocks.append(Block("grid", Tabulated("stacked", heads, "<<<<", rows)))
    yield Chapter(say("From expected to counted"), blocks)
