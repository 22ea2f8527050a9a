"""The report for a terminal: did it pass, what are the figures, and what is not verified."""

from collections.abc import Iterable, Iterator, Sequence

from journal_check.base.messages import Text, aside, joined, listing, say
from journal_check.base.problems import Severity
from journal_check.base.text import visible
from journal_check.report.formats import chain, phrases, text_tables
from journal_check.report.formats.lines import WIDTH, Line, plain, wrapped
from journal_check.report.model import Finding, JournalReport, Run, Status

_STYLES: dict[str, str] = {
    Status.PASS: "green",
    Status.FAIL: "red",
    Status.UNVERIFIED: "yellow",
    Severity.ERROR: "red",
    Severity.WARNING: "yellow",
}


def render(report: Run) -> str:
    return plain(usual(report))


def usual(report: Run) -> Iterator[Line]:
    return _in_full(report.journals[0]) if len(report.journals) == 1 else in_brief(report)


def in_brief(report: Run) -> Iterator[Line]:
    yield from each_finding_once(report)
    width = max((len(str(phrases.NAMES[journal.status])) for journal in report.journals), default=0)
    for journal in report.journals:
        yield from _heading(journal, width, phrases.key_figures(journal))
    yield from wrapped(phrases.summary(report), style="bold")


def for_a_commit(report: Run) -> Iterator[Line]:
    """Nearly silent when all is well."""
    yield from each_finding_once(report)
    if report.journals:
        yield from wrapped(phrases.summary(report), style="bold")


def each_finding_once(report: Run) -> Iterator[Line]:
    """Journals that share a file share its faults, so such a finding says whose it is."""
    shared: dict[object, tuple[Finding, list[str]]] = {}
    for journal in report.journals:
        for finding in journal.findings:
            key = finding.file, finding.lines, finding.check, finding.message, finding.hint
            owners = shared.setdefault(key, (finding, []))[1]
            if finding.file != journal.path and len(report.journals) > 1:
                owners.append(journal.path)
    for finding, owners in shared.values():
        yield from _finding(finding)
        if owners:
            found = say("found by {journals}", journals=listing(list(dict.fromkeys(owners))))
            yield from wrapped(found, ("  ", ""), "dim")
        yield []


def findings_only(findings: Iterable[Finding]) -> Iterator[Line]:
    for finding in findings:
        yield from (*_finding(finding), [])


def _heading(journal: JournalReport, width: int = 0, remark: Text | None = None) -> Iterator[Line]:
    status = f"{str(phrases.NAMES[journal.status]).upper():{width}}  "
    return wrapped(aside(journal.path, remark), (status, f"bold {_STYLES[journal.status]}"))


def _in_full(journal: JournalReport) -> Iterator[Line]:
    title = wrapped(journal.title, style="bold") if journal.title else ()
    verdict = wrapped(phrases.verdict(journal), style=f"bold {_STYLES[journal.status]}")
    links = [(link.name, [link.text]) for link in chain.links(journal) if journal.is_readable]
    sections = [
        [*_heading(journal), *title, *verdict],
        *(_finding(finding) for finding in journal.findings),
        *text_tables.sections(journal),
        _labelled([*links, *phrases.reservations(journal)]),
    ]
    if journal.status is not Status.FAIL:
        sections.append(wrapped(phrases.SCOPE, style="dim"))
    for number, section in enumerate(filter(None, map(list, sections))):
        yield from [[], *section] if number else section


def _labelled(parts: Sequence[tuple[Text, Sequence[Text]]]) -> Iterator[Line]:
    width = 2 + max((len(str(label)) for label, _ in parts), default=0)
    for label, items in parts:
        for index, item in enumerate(items):
            yield from wrapped(item, (f"{'' if index else label!s:{width}}", "bold"))


def _finding(finding: Finding) -> Iterator[Line]:
    place = f"{visible(finding.file)}:{finding.line}: "
    kind = (
        f"{phrases.NAMES[finding.severity]} [{finding.check}]",
        f"bold {_STYLES[finding.severity]}",
    )
    # The place is never broken, so that a terminal can make it a link.
    fits = len(place) + len(kind[0]) <= WIDTH
    yield from [[(place, "bold"), kind]] if fits else [[(place, "bold")], [("  ", ""), kind]]
    yield from wrapped(finding.message, ("  ", ""))
    if places := phrases.places(finding):
        yield from wrapped(places, ("  ", ""), "dim")
    yield from wrapped(finding.advice, (str(joined(["  ", say("fix:"), " "], "")), "cyan"))
    for entry in finding.paste.splitlines():
        yield from _pasted(entry)


def _pasted(entry: str) -> Iterator[Line]:
    """Broken only where YAML allows it."""
    first, where, rest = entry.partition(" where: ")
    parts = [entry] if len(entry) + 4 <= WIDTH or not where else [first, f"where: {rest}"]
    for part, margin in zip(parts, (" " * 4, " " * 7), strict=False):
        yield from wrapped(part, (margin, ""), "cyan", indent=8)
