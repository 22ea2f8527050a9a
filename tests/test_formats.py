"""What the reports say, and that users' text stays text in each."""

import json
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from rich.cells import cell_len
from studies import RARE, SAMPLES, cases, counts, journal, write

import journal_check
from journal_check.report.formats import FORMATS

HOSTILE = (
    "::error::a ##[group]b <script>c</script> \x1b[31md\x9b \u202ee ]]> "
    "| *f* [g](http://h.invalid) "
    "`i` $j$ @k :smile: &amp; www.l.invalid\n::stop-commands::m\n# n\n" + "::o " * 40 + "長" * 90
)


def report_of(text, rows):
    write("study.yaml", text)
    write("cases.csv", rows)
    return journal_check.check("study.yaml")


@pytest.fixture
def hostile():
    text = json.dumps(HOSTILE)
    keys = {
        "title": text,
        "event": text,
        "limitations": text,
        "gaps": f"[{{kind: absent, cases: 0, reason: {text}}}]",
        "groups": f'{{{text[:60]}": {{counts: {counts(1, 0, 0, 0)}}}}}',
        "ignore": f"{{lopsided-gaps: {text}}}",
        '"::error::##[x]<b>"': "1",
    }
    write("::a,b ##[c] <i>%0A.study.yaml", journal(**keys))
    write("cases.csv", cases(group="a"))
    return journal_check.check()


@pytest.mark.parametrize("name", ["text", "markdown", "html"])
def test_a_report_for_people_holds_the_facts(name):
    text = journal(
        RARE,
        10001,
        gaps="[{kind: unknown, cases: 1, reason: No label yet}]",
        limitations="One market",
    )
    page = " ".join(report_of(text, cases(RARE) + "u,,0\n").render(name).split())
    for fact in ("The price rebounds", "No label yet", "One market", "only declared"):
        assert (fact in page) == (name != "text")
    for fact in (
        "10,001 expected, as declared",
        "9,405",
        "90.00%",
        "90 of 100 events",
        "15.38%",
        "90 of 585 warnings",
        "5.00%",
        "495 of 9,900 non-events",
        "1.00%",
        "100 of 10,000 cases",
        "Of 585 warnings, 90 were right (15.38%)",
        "independent cases",
        "recall 89.11% to 90.00%",
        "future performance and profit are not checked",
    ):
        assert fact in page


@pytest.mark.parametrize("name", ["text", "markdown", "html"])
def test_a_zero_denominator_reads_undefined(name):
    page = report_of(journal((0, 3, 0, 7)), cases((0, 3, 0, 7))).render(name)
    assert "precision is undefined" in page


def test_a_case_control_report_marks_what_the_sampling_sets():
    coverage = "{population: Enrolled, expected: 10, sampling: case-control}"
    page = report_of(journal(coverage=coverage), cases()).render()
    assert "precision *" in page
    assert "recall *" not in page


def test_the_json_report_keeps_its_keys():
    text = journal(RARE, claims="{precision: 90%}", at_prevalence="{10%: {}}")
    top = json.loads(report_of(text, cases(RARE)).render("json"))
    (checked,) = top["journals"]
    assert (top["report"], top["ok"], checked["path"], checked["status"]) == (
        1,
        False,
        "study.yaml",
        "fail",
    )
    assert checked["event"]["definition"] == "The price rebounds"
    assert [checked[key] for key in ("title", "limitations", "gaps", "skipped", "waived")] == [
        None,
        [],
        [],
        [],
        [],
    ]
    assert checked["data"].keys() == {"path", "sha256", "rows", "sheet"}
    place = {
        "check": "claim-mismatch",
        "severity": "error",
        "file": "study.yaml",
        "line": 6,
        "count": 1,
    }
    assert place.items() <= checked["findings"][0].items()
    flow = {
        "basis": "declared",
        "expected": 10000,
        "counted": 10000,
        "absent": 0,
        "unknown": 0,
        "excluded": 0,
    }
    assert flow.items() <= checked["coverage"].items()
    (group,) = checked["groups"]
    assert (
        group["declared"]
        == group["recounted"]
        == {"tp": 90, "fn": 10, "fp": 495, "tn": 9405, "total": 10000}
    )
    assert group["metrics"]["precision"] == {
        "value": 2 / 13,
        "numerator": 90,
        "denominator": 585,
        "interval": pytest.approx([0.1269, 0.1853], abs=1e-4),
        "bounds": [2 / 13, 2 / 13],
    }
    assert group["at_prevalence"] == [{"prevalence": 0.1, "precision": 2 / 3, "npv": 855 / 865}]


@pytest.mark.parametrize("name", FORMATS)
def test_no_format_carries_a_command_or_an_escape(hostile, name):
    page = hostile.render(name)
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", page)
    assert "##[" not in page
    commands = [line for line in page.splitlines() if line.lstrip().startswith("::")]
    assert len(commands) == (len(hostile.findings) if name == "github" else 0)


def test_json_keeps_the_text_exactly(hostile):
    assert json.loads(hostile.render("json"))["journals"][0]["title"] == HOSTILE


def test_text_fits_80_columns(hostile, monkeypatch):
    monkeypatch.chdir(SAMPLES)
    huge = journal_check.Report(journal_check.check().journals)
    for report in (hostile, huge, *(journal_check.Report((checked,)) for checked in huge.journals)):
        assert max(map(cell_len, report.render().splitlines())) <= 80


def test_the_largest_counts_fit_80_columns():
    text = journal((2 * 10**14,) * 4, data="{path: none.csv, external: true}")
    assert max(map(len, report_of(text, "").render().splitlines())) <= 80


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def test_markup_in_users_text_is_not_obeyed(hostile):
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    for page in map(Page, (hostile.render("html"), markdown.render(hostile.render("markdown")))):
        assert page.tags.isdisjoint({"script", "em", "a", "i"})
        for words in ("<script>c</script>", "| *f* [g](http://h.invalid) `i` $j$ @k :smile: &amp;"):
            assert words in page.text


def test_annotations_are_escaped(hostile):
    first = hostile.render("github").splitlines()[0]
    assert first.startswith("::error file=%3A\\%3Aa%2Cb ##\\[c] <i>%250A.study.yaml,line=")


def test_sarif_results_name_their_rule_and_place(hostile):
    (sarif_run,) = json.loads(hostile.render("sarif"))["runs"]
    rules = sarif_run["tool"]["driver"]["rules"]
    assert all(
        rule[part]["text"]
        for rule in rules
        for part in ("shortDescription", "fullDescription", "help")
    )
    for result, finding in zip(sarif_run["results"], hostile.findings, strict=True):
        place = result["locations"][0]["physicalLocation"]
        assert rules[result["ruleIndex"]]["id"] == result["ruleId"] == finding.check
        assert place["region"] == {"startLine": finding.line}
        assert re.fullmatch(r"[\w%./-]+", place["artifactLocation"]["uri"])


def test_junit_names_are_unique_and_its_counts_true(hostile):
    write("other.study.yaml", journal(claims="{recall: 2/3}"))
    for strict in (False, True):
        root = ElementTree.fromstring(journal_check.check(strict=strict).render("junit"))
        names = [case.get("name") for case in root.iter("testcase")]
        assert len(set(names)) == len(names) == int(root.get("tests"))
        assert int(root.get("failures")) == len(hostile.findings) + strict


def test_an_html_report_stays_under_a_megabyte():
    reason = "<" * 1500
    gaps = json.dumps([{"kind": "absent", "cases": 0, "reason": reason}] * 1000)
    groups = ", ".join(f"g{n}: {{counts: {counts(1, 1, 1, 1)}}}" for n in range(2000))
    text = journal(data="{path: none.csv, external: true}", gaps=gaps, groups=f"{{{groups}}}")
    page = report_of(text, "").render("html")
    assert len(page.encode()) < 10**6
    assert "more; the JSON report has them all" in page


@pytest.mark.parametrize("name", ["github", "sarif"])
def test_ci_paths_start_at_the_repository(monkeypatch, name):
    write(".git/HEAD", "")
    write("a/b/notes.txt", "")
    write("a/study.yaml", journal())
    monkeypatch.chdir("a/b")
    assert re.search('(file=|"uri": ")a/study.yaml', journal_check.check("..").render(name))


def test_sarif_doubles_braces():
    (run,) = json.loads(report_of(journal((2, 3, 1, 4)), cases()).render("sarif"))["runs"]
    assert (
        "counts: {{tp: 2, fn: 1, fp: 3, tn: 4, total: 10}}" in run["results"][0]["message"]["text"]
    )


def test_a_share_is_never_rounded_to_none_or_all():
    text = journal((1, 0, 1, 10**6), data="{path: none.csv, external: true}")
    metrics = report_of(text, "").journals[0].groups[0].metrics
    names = "false_positive_rate", "specificity", "recall", "false_negative_rate"
    assert [metrics[name].text for name in names] == ["<0.01%", ">99.99%", "100.00%", "0.00%"]
