"""The report for a terminal: in full for one journal, a line each for many."""

from collections.abc import Iterable, Iterator

from journal_check.formats import phrases, table_phrases
from journal_check.formats.lines import WIDTH, Line, columns, plain, wrapped
from journal_check.problems import Severity
from journal_check.report.model import Finding, JournalReport, Report, State, Status
from journal_check.report.results import GroupResult
from journal_check.stats.table import Table
from journal_check.wording import visible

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


def render(report: Report) -> str:
    return plain(usual(report))


def usual(report: Report) -> Iterator[Line]:
    return _in_full(report.journals[0]) if len(report.journals) == 1 else in_brief(report)


def in_brief(report: Report) -> Iterator[Line]:
    yield from findings_only(report)
    for journal in report.journals:
        yield from _heading(journal, width=len(max(Status, key=len)))
    yield from wrapped(phrases.summary(report), style="bold")


def for_a_commit(report: Report) -> Iterator[Line]:
    """Nearly silent when all is well."""
    yield from findings_only(report)
    if report.journals:
        yield from wrapped(phrases.summary(report), style="bold")


def findings_only(report: Report) -> Iterator[Line]:
    for finding in report.findings:
        yield from (*_finding(finding), [])


def _heading(journal: JournalReport, width: int = 0) -> Iterator[Line]:
    status = f"{journal.status.upper():{width}}  ", f"bold {_STYLES[journal.status]}"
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


def _labelled(label: str, items: Iterable[str]) -> Iterator[Line]:
    for item in items:
        yield from wrapped(item, (f"{label:{_LABEL_WIDTH}}", "bold"))
        label = ""


def _study(journal: JournalReport) -> Iterator[Line]:
    for label, text in phrases.facts(journal):
        yield from _labelled(label, [text])
    yield from _labelled("Gaps", [] if journal.gaps else [phrases.no_gaps(journal)])
    for index, gap in enumerate(journal.gaps):
        size = f"{phrases.gap_size(gap)}: {gap.reason or 'no reason given'}"
        yield from _labelled("" if index else "Gaps", [size])
        details = "; ".join(filter(None, (gap.where, phrases.gap_contents(gap))))
        yield from wrapped(details, (" " * (_LABEL_WIDTH + 2), ""), "dim")


def _group(group: GroupResult) -> Iterator[Line]:
    assert group.table is not None
    yield from wrapped(
        f"{table_phrases.group_title(group)} ({table_phrases.group_source(group)})", style="bold"
    )
    yield from (*_table(group.table), [])
    rows = [
        [
            (table_phrases.metric_label(m), ""),
            (m.text, "bold"),
            (m.share or "", ""),
            (table_phrases.interval(m), "dim"),
        ]
        for m in group.headline
    ]
    yield from (*columns(rows, "<><<"), [])
    yield from wrapped(table_phrases.plain_sentences(group), ("  ", ""))
    for note in table_phrases.group_notes(group):
        yield from wrapped(note, ("  ", ""), "dim")
    for verdict in group.claims:
        claim = f"Claimed {verdict.claim.label} {table_phrases.claimed(verdict)}"
        text = f"{claim}: {table_phrases.claim_result(verdict)}; it is {verdict.true_figure}."
        yield from wrapped(text, ("  ", ""), "" if verdict.is_right else "red", indent=4)


def _table(table: Table) -> Iterator[Line]:
    def row(label: str, names: tuple[str, str], *numbers: int) -> Line:
        warned, silent, total = (f"{number:,}" for number in numbers)
        style = "bold" if names[0] else ""
        cells = (names[0], "dim"), (warned, style), (names[1], "dim"), (silent, style)
        return [(label, "dim"), *cells, (total, "")]

    rows = [
        [(text, "dim") for text in ("", "", "warning", "", "no warning", "    total")],
        row("event", ("TP", "  FN"), table.tp, table.fn, table.events),
        row("no event", ("FP", "  TN"), table.fp, table.tn, table.non_events),
        row("total", ("", ""), table.warnings, table.silences, table.total),
    ]
    return columns(rows, "<>>>>>")


def _requirements(journal: JournalReport) -> Iterator[Line]:
    yield [("Requirements", "bold")]
    rows = [
        [(r.name, ""), (r.state, _STYLES.get(r.state, "")), (r.note, "dim")]
        for r in journal.requirements
    ]
    yield from columns(rows, "<<<")


def _finding(finding: Finding) -> Iterator[Line]:
    place = f"{visible(finding.file)}:{finding.line}: "
    kind = f"{finding.severity} [{finding.check}]", f"bold {_STYLES[finding.severity]}"
    # The place is never broken, so that a terminal can make it a link.
    fits = len(place) + len(kind[0]) <= WIDTH
    yield from [[(place, "bold"), kind]] if fits else [[(place, "bold")], [("  ", ""), kind]]
    yield from wrapped(finding.message, ("  ", ""))
    if places := phrases.places(finding):
        yield from wrapped(places, ("  ", ""), "dim")
    yield from wrapped(finding.advice, ("  fix: ", "cyan"))
    for entry in finding.paste.splitlines():
        yield from _pasted(entry)


def _pasted(entry: str) -> Iterator[Line]:
    """Broken only where YAML allows it."""
    first, where, rest = entry.partition(" where: ")
    parts = [entry] if len(entry) + 4 <= WIDTH or not where else [first, f"where: {rest}"]
    for part, margin in zip(parts, (" " * 4, " " * 7), strict=False):
        yield from wrapped(part, (margin, ""), "cyan", indent=8)
