"""The report as GitHub renders it."""

import re
from collections.abc import Iterable, Iterator, Sequence

from journal_check.base.messages import Text, joined, say, worded
from journal_check.base.text import one_line
from journal_check.base.voice import speaking
from journal_check.report.formats import phrases, table_phrases
from journal_check.report.model import Finding, JournalReport, Run
from journal_check.report.results import GroupResult, MetricResult
from journal_check.stats.table import CELLS
from journal_check.version import VERSION

# Signs that make emphasis, links, HTML, tables, maths, emoji, a heading or a list.
_SIGNS = re.compile(
    r"[\\`*\[\]<>|~&#$]|(?<![^\W_])_|_(?![^\W_])|:(?=[^\s\d])|^[-+=]|^\d+[.)](?= |$)"
)
# GitHub links these after it has read the escapes, so only a code span keeps them text.
_LINKED = re.compile(r"((?<![^\s`])[^\s`]*(?:://|www\.|@)[^\s`]*)", re.IGNORECASE)


def render(report: Run) -> str:
    blocks = [f"**{phrases.summary(report)}**"] if len(report.journals) != 1 else []
    if len(report.journals) > 1:
        rows = (
            (journal.path, phrases.NAMES[journal.status], phrases.key_figures(journal) or "")
            for journal in report.journals
        )
        blocks.append(_table((say("Journal"), say("Result"), ""), "<<<", rows))
    for journal in report.journals:
        with speaking(journal.voice):
            blocks += _journal(journal)
    blocks.append(str(say("Written by journal-check {version}.", version=VERSION)))
    return "\n\n".join(blocks) + "\n"


def _text(text: object) -> str:
    def escaped(part: str) -> str:
        return _SIGNS.sub(lambda sign: f"{sign[0][:-1]}\\{sign[0][-1]}", part)

    def as_code(part: str) -> str:
        return "`" + part.replace("|", "\\|").replace("##[", "##\\[") + "`"

    parts = _LINKED.split(one_line(worded(text)))
    return "".join((as_code if index % 2 else escaped)(part) for index, part in enumerate(parts))


def _heading(title: Text) -> str:
    return f"## {title}"


def _table(header: Sequence[Text], aligns: str, rows: Iterable[Sequence[object]]) -> str:
    rule = ["---:" if align == ">" else "---" for align in aligns]
    lines = ([*map(str, header)], rule, *([*map(_text, row)] for row in rows))
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _journal(journal: JournalReport) -> Iterator[str]:
    yield f"# {str(phrases.NAMES[journal.status]).upper()}: {_text(journal.title or journal.path)}"
    yield f"**{phrases.verdict(journal)}** {phrases.SCOPE}"
    if journal.findings:
        yield from (_heading(say("Findings")), *map(_finding, journal.findings))
    if journal.is_readable:
        yield from _study(journal)
    if len(journal.tables) > 1:
        yield from _overview(journal)
    for group in journal.tables:
        yield from _group(group)
    for title, items in phrases.lists(journal):
        yield from (f"## {title}", "\n".join(f"- {_text(item)}" for item in items))
    rows = ((r.name, phrases.NAMES[r.state], r.note, r.stard) for r in journal.requirements)
    yield _heading(say("Requirements"))
    yield _table((say("Requirement"), say("State"), say("Note"), "STARD"), "<<<<", rows)
    files = ((file.path, file.sha256 or say("not read")) for file in journal.inputs)
    yield from (
        str(phrases.STARD),
        _heading(say("Inputs")),
        _table((say("File"), "SHA-256"), "<<", files),
    )


def _finding(finding: Finding) -> str:
    message = joined(filter(None, (finding.problem.message, phrases.places(finding))), ". ")
    text = _text(message) + ("" if phrases.places(finding) else ".")
    check, place = f"`{finding.check}`", _text(f"{finding.file}:{finding.line}")
    where = say("{check} at {place}", check=check, place=place)
    blocks = [f"- **{phrases.NAMES[finding.severity]}** {where}: {text}"]
    blocks.append("  " + str(say("Fix: {hint}", hint=_text(finding.problem.hint))))
    if finding.paste:
        # Each line starts with YAML of ours, so none can close the fence.
        blocks.append(
            "\n".join(f"  {line}" for line in ("```yaml", *finding.paste.split("\n"), "```"))
        )
    return "\n\n".join(blocks)


def _study(journal: JournalReport) -> Iterator[str]:
    gaps = [] if journal.gaps else [(say("Gaps"), phrases.no_gaps(journal))]
    facts = (f"- **{label}:** {_text(text)}" for label, text in (*phrases.facts(journal), *gaps))
    yield from (_heading(say("Study")), "\n".join(facts))
    if journal.gaps:
        rows = (
            (phrases.gap_size(gap), gap.reason or "", gap.where, phrases.gap_contents(gap))
            for gap in journal.gaps
        )
        yield _table((say("Gap"), say("Reason"), say("Where"), say("Its rows")), "<<<<", rows)


def _overview(journal: JournalReport) -> Iterator[str]:
    tables = journal.tables
    heads = [table_phrases.metric_label(result) for result in tables[0].headline]
    rows = (
        (table_phrases.short_name(group), *group.table.cells, *(m.text for m in group.headline))
        for group in tables
        if group.table
    )
    yield _heading(say("Every table"))
    yield _table(("", *map(str.upper, CELLS), *heads), "<" + ">" * (4 + len(heads)), rows)
    if journal.other_rules:
        yield _text(table_phrases.rules_tried(journal))
    for rule in journal.other_rules:
        if rule.paired:
            sentences = joined(table_phrases.paired_sentences(rule), " ")
            yield f"- **{_text(rule.name)}:** {_text(sentences)}"


def _group(group: GroupResult) -> Iterator[str]:
    assert group.table is not None
    yield f"## {_text(table_phrases.group_title(group))}"
    yield str(table_phrases.plain_sentences(group))
    yield _text(say("Counts: {source}.", source=table_phrases.group_source(group)))
    parts = zip(
        table_phrases.SIDES,
        ("TP ", "FP ", ""),
        ("FN ", "TN ", ""),
        group.table.with_totals,
        strict=True,
    )
    rows = ((side, a + worded(n[0]), b + worded(n[1]), n[2]) for side, a, b, n in parts)
    yield from (_table(("", *table_phrases.HEADS), "<>>>", rows), _metrics(group.headline))
    notes = (table_phrases.episode_sentences(group), *table_phrases.group_notes(group))
    yield from map(_text, filter(None, notes))
    if group.claims:
        claims = (
            (v.claim.label, table_phrases.claimed(v), v.true_text, table_phrases.claim_result(v))
            for v in group.claims
        )
        header = say("Claim"), say("Written"), say("In the declared table"), say("Result")
        yield _table(header, "<><<", claims)
    yield "<details><summary>" + str(say("Other metrics")) + "</summary>"
    yield from (_metrics(group.other_metrics), "</details>")


def _metrics(results: list[MetricResult]) -> str:
    width = 4 if any(map(table_phrases.interval_and_clusters, results)) else 3
    rows = (
        (
            table_phrases.metric_label(m),
            m.text,
            m.share or "",
            table_phrases.interval_and_clusters(m),
        )
        for m in results
    )
    header = say("Metric"), say("Value"), say("Out of"), say("95% interval")
    return _table(header[:width], "<><<"[:width], (row[:width] for row in rows))
