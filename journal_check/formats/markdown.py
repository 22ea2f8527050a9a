"""The report as GitHub renders it."""

import re
from collections.abc import Iterable, Iterator, Sequence

from journal_check.formats import phrases, table_phrases
from journal_check.report.model import Finding, JournalReport, Report
from journal_check.report.results import GroupResult, MetricResult
from journal_check.version import VERSION
from journal_check.wording import one_line

# Signs that make emphasis, links, HTML, tables, maths, emoji, a heading or a list.
_SIGNS = re.compile(
    r"[\\`*\[\]<>|~&#$]|(?<![^\W_])_|_(?![^\W_])|:(?=[^\s\d])|^[-+=]|^\d+[.)](?= |$)"
)
# GitHub links these after it has read the escapes, so only a code span keeps them text.
_LINKED = re.compile(r"((?<![^\s`])[^\s`]*(?:://|www\.|@)[^\s`]*)", re.IGNORECASE)


def render(report: Report) -> str:
    blocks = [f"**{phrases.summary(report)}**"] if len(report.journals) != 1 else []
    blocks += [block for journal in report.journals for block in _journal(journal)]
    blocks.append(f"{phrases.SCOPE} Written by journal-check {VERSION}.")
    return "\n\n".join(blocks) + "\n"


def _text(text: str) -> str:
    def escaped(part: str) -> str:
        return _SIGNS.sub(lambda sign: f"{sign[0][:-1]}\\{sign[0][-1]}", part)

    def as_code(part: str) -> str:
        return "`" + part.replace("|", "\\|").replace("##[", "##\\[") + "`"

    parts = _LINKED.split(one_line(text))
    return "".join((as_code if index % 2 else escaped)(part) for index, part in enumerate(parts))


def _table(header: Sequence[str], aligns: str, rows: Iterable[Sequence[str]]) -> str:
    rule = ["---:" if align == ">" else "---" for align in aligns]
    return "\n".join(
        f"| {' | '.join(row)} |" for row in (header, rule, *([*map(_text, r)] for r in rows))
    )


def _journal(journal: JournalReport) -> Iterator[str]:
    yield f"# {journal.status.upper()}: {_text(journal.title or journal.path)}"
    yield f"**{phrases.verdict(journal)}**"
    if journal.findings:
        yield "## Findings"
        yield from map(_finding, journal.findings)
    if journal.is_readable:
        yield from _study(journal)
    for group in table_phrases.shown_groups(journal):
        yield from _group(group)
    for title, items in phrases.lists(journal):
        yield from (f"## {title}", "\n".join(f"- {_text(item)}" for item in items))
    rows = ((r.name, r.state, r.note, r.stard) for r in journal.requirements)
    yield from ("## Requirements", _table(("Requirement", "State", "Note", "STARD"), "<<<<", rows))
    yield from (phrases.STARD, "## Inputs")
    yield _table(
        ("File", "SHA-256"), "<<", ((f.path, f.sha256 or "not read") for f in journal.inputs)
    )


def _finding(finding: Finding) -> str:
    place = _text(f"{finding.file}:{finding.line}")
    message = " ".join(filter(None, (finding.message + ".", phrases.places(finding))))
    blocks = [f"- **{finding.severity}** `{finding.check}` at {place}: {_text(message)}"]
    blocks.append(f"  Fix: {_text(finding.advice)}")
    if finding.paste:
        # Each line starts with YAML of ours, so none can close the fence.
        blocks.append(
            "\n".join(f"  {line}" for line in ("```yaml", *finding.paste.split("\n"), "```"))
        )
    return "\n\n".join(blocks)


def _study(journal: JournalReport) -> Iterator[str]:
    facts = [
        *phrases.facts(journal),
        *([] if journal.gaps else [("Gaps", phrases.no_gaps(journal))]),
    ]
    yield from ("## Study", "\n".join(f"- **{label}:** {_text(text)}" for label, text in facts))
    if journal.gaps:
        rows = (
            (phrases.gap_size(gap), gap.reason or "", gap.where, phrases.gap_contents(gap))
            for gap in journal.gaps
        )
        yield _table(("Gap", "Reason", "Where", "Its rows"), "<<<<", rows)


def _group(group: GroupResult) -> Iterator[str]:
    t = group.table
    assert t is not None
    yield f"## {_text(table_phrases.group_title(group))}"
    yield table_phrases.plain_sentences(group)
    yield f"Counts: {_text(table_phrases.group_source(group))}."
    rows = (
        ("event", f"TP {t.tp:,}", f"FN {t.fn:,}", f"{t.events:,}"),
        ("no event", f"FP {t.fp:,}", f"TN {t.tn:,}", f"{t.non_events:,}"),
        ("total", f"{t.warnings:,}", f"{t.silences:,}", f"{t.total:,}"),
    )
    yield _table(("", "warning", "no warning", "total"), "<>>>", rows)
    yield _metrics(group.headline)
    yield from map(_text, table_phrases.group_notes(group))
    if group.claims:
        claims = (
            (v.claim.label, table_phrases.claimed(v), v.true_text, table_phrases.claim_result(v))
            for v in group.claims
        )
        yield _table(("Claim", "Written", "In the declared table", "Result"), "<><<", claims)
    yield "<details><summary>Other metrics</summary>"
    yield from (_metrics(group.other_metrics), "</details>")


def _metrics(results: list[MetricResult]) -> str:
    width = 4 if any(result.interval for result in results) else 3
    rows = (
        (table_phrases.metric_label(m), m.text, m.share or "", table_phrases.interval(m))
        for m in results
    )
    header = ("Metric", "Value", "Out of", "95% interval")
    return _table(header[:width], "<><<"[:width], (row[:width] for row in rows))
