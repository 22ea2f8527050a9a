"""The report for a terminal: in full for one journal, a line each for many."""

from collections.abc import Iterable, Iterator

from journal_check.base.messages import Text, aside, joined, say
from journal_check.base.problems import Severity
from journal_check.base.text import visible
from journal_check.report.formats import phrases, table_phrases
from journal_check.report.formats.lines import WIDTH, Line, columns, plain, wrapped
from journal_check.report.model import Finding, JournalReport, Run, State, Status
from journal_check.report.results import GroupResult
from journal_check.stats.table import Table

_LABEL_WIDTH = 13
_STYLES: dict[str, str] = {
    Status.PASS: "green",
    Status.FAIL: "red",
    Status.UNVERIFIED: "yellow",
    Severity.ERROR: "red",
    Severity.WARNING: "yellow",
    State.VERIFIED: "green",
    State.FAILED: "red",
}


def render(report: Run) -> str:
    return plain(usual(report))


def usual(report: Run) -> Iterator[Line]:
    return _in_full(report.journals[0]) if len(report.journals) == 1 else in_brief(report)


def in_brief(report: Run) -> Iterator[Line]:
    yield from findings_only(report)
    for journal in report.journals:
        yield from _heading(journal, width=max(len(str(phrases.NAMES[own])) for own in Status))
    yield from wrapped(phrases.summary(report), style="bold")


def for_a_commit(report: Run) -> Iterator[Line]:
    """Nearly silent when all is well."""
    yield from findings_only(report)
    if report.journals:
        yield from wrapped(phrases.summary(report), style="bold")


def findings_only(report: Run) -> Iterator[Line]:
    for finding in report.findings:
        yield from (*_finding(finding), [])


def _heading(journal: JournalReport, width: int = 0) -> Iterator[Line]:
    status = (
        f"{str(phrases.NAMES[journal.status]).upper():{width}}  ",
        f"bold {_STYLES[journal.status]}",
    )
    return wrapped(journal.path, status)


def _in_full(journal: JournalReport) -> Iterator[Line]:
    sections = [
        [*_heading(journal), *(wrapped(journal.title, style="bold") if journal.title else ())],
        _study(journal) if journal.is_readable else (),
        *(_group(group) for group in table_phrases.shown_groups(journal)),
        _requirements(journal) if journal.is_readable else (),
        [line for title, items in phrases.lists(journal) for line in _labelled(title, items)],
        *(_finding(finding) for finding in journal.findings),
    ]
    for section in filter(None, map(list, sections)):
        yield from (*section, [])
    yield from wrapped(phrases.verdict(journal), style=f"bold {_STYLES[journal.status]}")
    yield from wrapped(phrases.SCOPE, style="dim")


def _labelled(label: Text, items: Iterable[Text]) -> Iterator[Line]:
    for item in items:
        yield from wrapped(item, (f"{label!s:{_LABEL_WIDTH}}", "bold"))
        label = ""


def _study(journal: JournalReport) -> Iterator[Line]:
    for label, text in phrases.facts(journal):
        yield from _labelled(label, [text])
    yield from _labelled(say("Gaps"), [] if journal.gaps else [phrases.no_gaps(journal)])
    for index, gap in enumerate(journal.gaps):
        size = joined([phrases.gap_size(gap), gap.reason or say("no reason given")], ": ")
        yield from _labelled("" if index else say("Gaps"), [size])
        details = joined(filter(None, (gap.where, phrases.gap_contents(gap))), "; ")
        yield from wrapped(details, (" " * (_LABEL_WIDTH + 2), ""), "dim")


def _group(group: GroupResult) -> Iterator[Line]:
    assert group.table is not None
    title = aside(table_phrases.group_title(group), table_phrases.group_source(group))
    yield from wrapped(title, style="bold")
    yield from (*_table(group.table), [])
    rows = [
        [
            (table_phrases.metric_label(m), ""),
            (m.text, "bold"),
            (m.share or "", ""),
            (table_phrases.interval_text(m), "dim"),
        ]
        for m in group.headline
    ]
    yield from (*columns(rows, "<><<"), [])
    yield from wrapped(table_phrases.plain_sentences(group), ("  ", ""))
    for note in table_phrases.group_notes(group):
        yield from wrapped(note, ("  ", ""), "dim")
    for verdict in group.claims:
        text = say("Claimed {metric} {figure}: {result}; it is {true}.", metric=verdict.claim.label)
        text = text.given(figure=table_phrases.claimed(verdict), true=verdict.true_figure)
        text = text.given(result=table_phrases.claim_result(verdict))
        yield from wrapped(text, ("  ", ""), "" if verdict.is_right else "red", indent=4)


def _table(table: Table) -> Iterator[Line]:
    (warned, silent, total), sides = table_phrases.HEADS, table_phrases.SIDES
    rows: list[list[tuple[object, str]]] = [
        [(text, "dim") for text in ("", "", warned, "", silent, f"    {total}")]
    ]
    names = ("TP", "  FN"), ("FP", "  TN"), ("", "")
    for side, (left, right), numbers in zip(sides, names, table.with_totals, strict=True):
        style = "bold" if left else ""
        cells = (left, "dim"), (numbers[0], style), (right, "dim"), (numbers[1], style)
        rows.append([(side, "dim"), *cells, (numbers[2], "")])
    return columns(rows, "<>>>>>")


def _requirements(journal: JournalReport) -> Iterator[Line]:
    yield [(str(say("Requirements")), "bold")]
    rows = [
        [(r.name, ""), (phrases.NAMES[r.state], _STYLES.get(r.state, "")), (r.note, "dim")]
        for r in journal.requirements
    ]
    yield from columns(rows, "<<<")


def _finding(finding: Finding) -> Iterator[Line]:
    place = f"{visible(finding.file)}:{finding.line}: "
    kind = (
        f"{phrases.NAMES[finding.severity]} [{finding.check}]",
        f"bold {_STYLES[finding.severity]}",
    )
    # The place is never broken, so that a terminal can make it a link.
    fits = len(place) + len(kind[0]) <= WIDTH
    yield from [[(place, "bold"), kind]] if fits else [[(place, "bold")], [("  ", ""), kind]]
    yield from wrapped(finding.problem.message, ("  ", ""))
    if places := phrases.places(finding):
        yield from wrapped(places, ("  ", ""), "dim")
    yield from wrapped(finding.problem.hint, (f"  {say('fix:')} ", "cyan"))
    for entry in finding.paste.splitlines():
        yield from _pasted(entry)


def _pasted(entry: str) -> Iterator[Line]:
    """Broken only where YAML allows it."""
    first, where, rest = entry.partition(" where: ")
    parts = [entry] if len(entry) + 4 <= WIDTH or not where else [first, f"where: {rest}"]
    for part, margin in zip(parts, (" " * 4, " " * 7), strict=False):
        yield from wrapped(part, (margin, ""), "cyan", indent=8)
