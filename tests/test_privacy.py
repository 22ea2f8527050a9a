"""What a log may show of files outside the project, and of external data."""

import os

import pytest
from packed import SHEET, json_lines, workbook
from studies import WEEK, cases, found, journal, quiet_at, words, write

import journal_check
from journal_check.report.formats import FORMATS

SECRET = "hunter2"


@pytest.fixture(autouse=True)
def _a_repository(_in_an_empty_folder, monkeypatch):
    write("repository/.git/HEAD", "")
    monkeypatch.chdir("repository")


def everything_shown(command):
    runs = [command("--format", name) for name in FORMATS]
    runs += [command("update", "--diff"), command("update"), command("count", "study.yaml")]
    return "".join(done.out + done.err for done in runs)


LEAKS = {
    "a label": (journal(), cases().replace("c1,1", f"c1,{SECRET}"), SECRET),
    "an id": (journal(), cases().replace("c1,", f"{SECRET},").replace("c2,", f"{SECRET},"), SECRET),
    "a header": (journal(), f"event,{SECRET}\n1,1\n", SECRET),
    "a score": (journal(rule="{score: s, above: 1}"), 'event,s\n1,"7,654"\n0,2\n', "7,654"),
    "a series": (*quiet_at([SECRET], "expected: 1, series: [A]", "series"), SECRET),
    "a time": (*quiet_at(["2031-07-07"], WEEK), "2031"),
    "a first time": (*quiet_at(["2031-07-07"], "expected: 1, from: 2020-01-01"), "2031"),
    "a date": (*quiet_at(["01/02/2031"], "expected: 1, from: 2020-01-01"), "2031"),
    "JSON": (journal(data="cases.jsonl"), json_lines({"event": [SECRET], "warning": [1]}), SECRET),
    "a sheet": (journal(data="cases.xlsx"), workbook(**{SECRET: SHEET}), SECRET),
    "two sheets": (journal(data="cases.xlsx"), workbook(**{SECRET: SHEET, "b": SHEET}), SECRET),
}


@pytest.mark.parametrize("leak", LEAKS)
def test_data_outside_gives_lines_but_no_text(command, leak):
    text, rows, secret = LEAKS[leak]
    name = text.splitlines()[1].removeprefix("data: ")
    write("study.yaml", text)
    write(name, rows)
    inside = found(journal_check.check())
    assert secret in command("--format", "json").out
    os.rename(name, f"../{name}")
    os.symlink(f"../{name}", name)
    assert found(journal_check.check()) == inside
    assert secret not in everything_shown(command)


@pytest.mark.parametrize(
    ("keys", "rows"),
    [
        ("", cases().replace("c1,", f"{SECRET},").replace("c2,", f"{SECRET},")),
        ("", f"{SECRET},1,1\n"),
        (", cluster: event", cases().replace("c1,1", f"c1,{SECRET}")),
    ],
    ids=["repeated", "no header", "cluster"],
)
def test_no_id_of_external_data_is_quoted(check, command, keys, rows):
    assert check(journal(data=f"{{path: cases.csv, external: true{keys}}}"), rows).findings
    assert SECRET not in everything_shown(command)


def test_other_cells_of_external_data_are(check):
    rows = cases().replace("c1,1", "c1,maybe")
    assert "maybe" in words(check(journal(data="{path: cases.csv, external: true}"), rows))


@pytest.mark.parametrize(
    "text",
    [journal(title=SECRET, counts=None), journal(**{SECRET: 1}), f"{SECRET}: 1\n{SECRET}: 2\n",
     journal(ignore=f"{{lopsided-gaps: {SECRET}}}"), journal(data=SECRET)],
)  # fmt: skip
def test_a_linked_journal_outside_shows_none_of_its_text(command, text):
    write("../secret.yaml", text)
    write("cases.csv", cases())
    os.symlink("../secret.yaml", "study.yaml")
    assert SECRET not in everything_shown(command)


@pytest.mark.parametrize(
    ("passage", "checks"),
    [
        ("Precision of hunter2 was 90%.", set()),
        ("Precision of hun", {"invalid-field", "quote-mismatch"}),
        ("Precision of xyz", {"invalid-field", "quote-mismatch"}),
    ],
)
def test_an_exception_cannot_spell_out_a_file_outside(check, passage, checks):
    write("../note.md", "Precision of hunter2 was 90%.")
    report = check(journal(quoted_in=f"{{path: ../note.md, except: {passage}}}"))
    assert {finding.check for finding in report.findings} == checks


def test_with_no_repository_the_working_folder_is_inside(check, monkeypatch):
    os.remove(".git/HEAD")
    os.rmdir(".git")
    write("cases.csv", cases().replace("c1,1", f"c1,{SECRET}"))
    write("a/study.yaml", journal(data="../cases.csv"))
    assert SECRET in words(journal_check.check())
    monkeypatch.chdir("a")
    assert SECRET not in words(journal_check.check())
