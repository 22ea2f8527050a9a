"""JUnit XML: a suite for each journal, and a test for each check."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from journal_check.base.messages import joined, say
from journal_check.base.problems import Severity
from journal_check.base.text import visible
from journal_check.checks import CHECKS
from journal_check.report.formats import past_phrases, phrases
from journal_check.report.formats.lines import defused
from journal_check.report.model import Finding, JournalReport, Run


def render(report: Run) -> str:
    root = Element("testsuites", name="journal-check")
    for journal in report.journals:
        suite = SubElement(root, "testsuite", name=visible(journal.path))
        suite.extend([_case(check, journal, report.strict) for check in CHECKS])
        if record := past_phrases.record(journal):
            SubElement(suite, "system-out").text = "\n".join(visible(str(line)) for line in record)
    for element in (root, *root):
        for name, tag in (("tests", "testcase"), ("failures", "failure"), ("skipped", "skipped")):
            element.set(name, str(len(element.findall(f".//{tag}"))))
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{defused(tostring(root, "unicode"))}\n'


def _case(check: str, journal: JournalReport, strict: bool) -> Element:
    # GitLab drops a test whose name it has seen, so the name holds the journal.
    path = visible(journal.path)
    case = Element("testcase", classname=path, name=f"{check} in {path}", file=path)
    found = [finding for finding in journal.findings if finding.check == check]
    notes = [say("waived: {reason}", reason=n.reason) for n in journal.waivers if n.check == check]
    notes += [joined([note.reason]) for note in journal.skipped if note.check == check]
    if found and (strict or found[0].severity is Severity.ERROR):
        failure = SubElement(case, "failure", type=check, message=visible(found[0].message))
        failure.text = _described(found)
    elif found:
        SubElement(case, "system-out").text = _described(found)
    elif notes:
        SubElement(case, "skipped", message=visible(str(notes[0])))
    return case


def _described(findings: list[Finding]) -> str:
    # `visible` also takes out the characters that XML cannot hold.
    texts = (f"{visible(f.file)}:{f.line}: {f.severity}: {phrases.in_full(f)}" for f in findings)
    return "\n".join(visible(line) for text in texts for line in text.split("\n"))
