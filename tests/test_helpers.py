"""`init`, `count`, `explain` and `schema`."""

import json
import re
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml
from packed import PACKED
from studies import ROOT, SAMPLES, cases, counts, found, journal, run, write

import journal_check
from journal_check.checks import CHECKS
from journal_check.cli.commands.explain import docs_page


def filled_in(expected=10, **values):
    text = Path("study.yaml").read_text("utf-8").replace("TODO", "Something real")
    for key, value in {"expected": expected, **values}.items():
        text = text.replace(f"{key}:", f"{key}: {value}", 1)
    write("study.yaml", text)
    return found(journal_check.check("study.yaml"))


def test_init_counts_and_leaves_the_rest_to_the_author(command):
    write(
        "my cases.csv",
        cases(yes="True", no="False").replace("event,warning", "Y_true,y_pred") + "u,,True\n",
    )
    done = command("init", "my cases.csv")
    assert done.status == 0
    assert '"Y_true", with "True" as yes, "False" as no, "" as unknown' in " ".join(
        done.out.split()
    )
    draft = yaml.safe_load(Path("study.yaml").read_text())
    assert draft["coverage"] == {"population": "TODO", "expected": None}
    assert draft["counts"] == yaml.safe_load(counts(2, 1, 3, 4))
    assert {finding.check for finding in journal_check.check().findings} == {
        "placeholder-text",
        "missing-field",
    }
    assert filled_in(11) == []


@pytest.mark.parametrize("name", PACKED)
def test_init_reads_every_format(command, name):
    write(name, PACKED[name])
    assert command("init", name).status == 0
    assert filled_in() == []


def test_init_never_guesses_which_value_means_yes(command):
    write("cases.csv", cases().replace(",1,", ",2,").replace(",0,", ",1,"))
    assert "Which means yes" in " ".join(command("init", "cases.csv").out.split())
    draft = yaml.safe_load(Path("study.yaml").read_text())
    assert (draft["event"]["positive"], draft["counts"]) == (None, None)
    assert command("count", "study.yaml").status == 1
    assert [f.split()[0] for f in filled_in(positive=2, negative=1)] == ["missing-field"]
    assert command("count", "study.yaml").out == f"counts: {counts(2, 1, 3, 4)}\n"


def test_init_never_chooses_a_threshold(command):
    write("cases.csv", "label,score\n1,0.9\n0,0.2\n")
    command("init", "cases.csv")
    assert yaml.safe_load(Path("study.yaml").read_text())["rule"] == {
        "score": "score",
        "at_least": None,
    }


def test_init_asks_for_columns_that_it_does_not_know(command):
    write("data/cases.csv", "a,b\n1,0\n")
    assert '  a: "1"\n  b: "0"\n' in command("init", "data/cases.csv").out
    assert yaml.safe_load(Path("data/study.yaml").read_text())["rule"] == {
        "column": "TODO name the column of warnings"
    }


def test_init_leaves_a_place_for_the_encoding(command):
    write("cases.csv", cases(yes="да", no="нет").encode("cp1251"))
    assert "data.encoding" in command("init", "cases.csv").out
    filled_in(data="\n  encoding: cp1251")
    assert command("count", "study.yaml").out == f"counts: {counts(2, 1, 3, 4)}\n"


def test_init_gives_the_next_command_and_then_replaces_its_own_draft(command):
    write("c.csv", "patient,Way,p up\nA,Up,0.9\nB,Down,0.5\nC,flat,0.6\nD,NA,0.1\n")
    said = command("init", "c.csv").out
    assert 'Way=YES: "Down", "Up" and "flat"' in said
    assert "  journal-check init c.csv --event Way=YES --rule 'p up>=THRESHOLD'\n" in said
    answers = "--event", "way=up", "--rule", "p up > 0.5"
    assert command("init", "c.csv", *answers).status == 0
    draft = yaml.safe_load(Path("study.yaml").read_text())
    assert (draft["event"]["negative"], draft["rule"]["above"]) == (["Down", "flat"], 0.5)
    assert draft["data"]["id"] == "patient"
    assert filled_in(4) == []
    assert command("init", "c.csv", *answers).status == 2


@pytest.mark.parametrize(
    ("option", "says"),
    [("nope", "names no column"), ("event=maybe", 'has no "maybe"'), ("event>=x", "not a number")],
)
def test_init_refuses_a_wrong_option(command, option, says):
    write("cases.csv", cases())
    done = command("init", "cases.csv", "--event", option)
    assert (done.status, says in done.err, Path("study.yaml").exists()) == (2, True, False)


@pytest.mark.parametrize(
    ("times", "offer"),
    [
        ([f"2024-01-{day:02}" for day in (8, 9, 10, 11, 12, 16, 17)], "calendar: XNYS"),
        ([f"2024-01-{day:02}" for day in (8, 9, 10, 11, 12, 15, 16)], "calendar: weekdays"),
        ([f"2024-{month:02}-01" for month in range(1, 8)], "every: 1mo"),
        ([1709546400000 + 300_000 * n for n in range(5)], "every: 5min"),
        (
            [f"2024-01-0{day} {hour}:30" for day in (2, 3, 4) for hour in (10, 11, 12)],
            'to: "12:30"',
        ),
    ],
)
def test_the_grid_that_init_offers_holds(command, times, offer):
    rows = (f"{ticker},{time},0,0\n" for ticker in "AB" for time in times)
    write("data/bars.csv", "".join(["Ticker,open_time,event,warning\n", *rows]))
    assert command("init", "data/bars.csv", "--output", "study.yaml").status == 0
    text = Path("study.yaml").read_text()
    assert offer in text
    assert "daily bar" in text
    write("study.yaml", re.sub(r"# (?=[a-z]+: )", "", text).replace("TODO", "Made-up bars"))
    assert command("update").status == 0
    assert journal_check.check().journals[0].coverage.is_verified


def test_init_lists_words_among_scores_and_asks_for_their_reason(command):
    write("cases.csv", (SAMPLES / "clinical/cases.csv").read_text())
    assert "marker>=THRESHOLD" in command("init", "cases.csv").out
    command("init", "cases.csv", "--event", "infarction", "--rule", "marker>=14")
    draft = yaml.safe_load(Path("study.yaml").read_text())
    assert (draft["rule"]["unknown"], draft["gaps"][0]["cases"]) == (["haemolysed"], 14)
    assert filled_in(597) == []


def test_init_says_why_it_has_no_counts(command):
    write("cases.csv", cases() + "c11,1\n")
    assert "No counts yet: this row has 2 fields" in command("init", "cases.csv").out


def test_init_names_an_id_that_repeats(command):
    write("cases.csv", "patient,event,warning\nA,1,1\nA,0,0\n")
    assert '"patient" repeats' in command("init", "cases.csv").out
    assert filled_in(2) == []


def test_init_keeps_a_journal_that_is_there(command):
    write("cases.csv", cases())
    write("study.yaml", "mine")
    assert command("init", "cases.csv").status == 2
    assert Path("study.yaml").read_text() == "mine"


def test_what_count_prints_can_be_pasted(command):
    groups = (
        '{"a: b": {where: {id: [c1, c7]}, claims: {precision: "100,0%"}}, x: {counts: {tp: many}}}'
    )
    write("study.yaml", journal((9, 9, 9, 9), 10, groups=groups))
    write("cases.csv", cases(group="x"))
    done = command("count", "study.yaml")
    write("study.yaml", journal(counts=None) + done.out)
    (report,) = journal_check.check().journals
    assert (done.status, found(report), len(report.groups[1].claims)) == (0, [], 1)


def test_count_does_not_count_a_case_twice(command):
    write("study.yaml", journal())
    write("cases.csv", cases() + "c1,1,1\n")
    done = command("count", "study.yaml")
    assert (done.status, done.out) == (1, "")
    assert "duplicate-case" in done.err


def test_explain(command):
    assert all(name in command("explain").out for name in CHECKS)
    assert "Why: a file of hits alone" in command("explain", "no-true-negatives").out


def test_the_page_of_checks_is_current():
    assert (ROOT / "docs" / "checks.md").read_text("utf-8") == docs_page()


@pytest.fixture
def editor(command):
    schema = json.loads(command("schema").out)
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    # To an editor, a date and a key are text.
    return lambda text: validator.is_valid(
        json.loads(json.dumps(yaml.safe_load(text), default=str))
    )


@pytest.mark.parametrize(
    "sample", sorted(SAMPLES.glob("*/study.yaml")), ids=lambda path: path.parent.name
)
def test_the_editor_schema_accepts_each_good_sample(editor, sample):
    assert editor(sample.read_text("utf-8"))


@pytest.mark.parametrize(
    "keys",
    [
        {"titel": "x"},
        {"gaps": None},
        {"gaps": ""},
        {"event": None},
        {"counts": "{tp: 1}"},
        {"claims": "{hit_rate: 1}"},
        {"gaps": "[{kind: lost, cases: 1, reason: x}]"},
        {"coverage": "{expected: 1}"},
    ],
)
def test_the_editor_schema_refuses_slips(editor, keys):
    assert editor(journal())
    assert not editor(journal(**keys))


def test_explain_needs_no_docstrings():
    done = run(sys.executable, "-OO", "-m", "journal_check", "explain", "count-mismatch")
    assert "Why: the rows are the evidence" in done.stdout
