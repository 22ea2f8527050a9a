"""`quoted_in`: each format, and which table a quote is about."""

import io
import json
from pathlib import Path

import docx
import pytest
from studies import RARE, cases, counts, found, journal, words, write

import journal_check
from journal_check.report.formats import FORMATS
from journal_check.writeups.judging import reading
from journal_check.writeups.readers import document, files

BOTH = "Recall was 90% and precision 15.38%."
WRONG = "quote-mismatch"


@pytest.fixture
def note(check):
    def note(content, name="note.md", **keys):
        write(name, content)
        return check(journal(RARE, **{"quoted_in": name} | keys), cases(RARE))

    return note


def word(*parts):
    made, buffer = docx.Document(), io.BytesIO()
    for part in parts:
        part(made)
    made.save(buffer)
    return buffer.getvalue()


def notebook(*cells):
    listed = [{"cell_type": kind, "metadata": {}, "source": source} for kind, source in cells]
    return json.dumps({"cells": listed, "nbformat": 4}, indent=1)


def word_table(made):
    for cell, text in zip(made.add_table(2, 2)._cells, ["", "PPV", "ours", "90%"], strict=True):
        cell.text = text


def word_runs(made):
    paragraph = made.add_paragraph("It was 9")
    paragraph.add_run("0% sensitive; earlier, 82% specific.")
    paragraph.add_run("12").font.superscript = True


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        (
            "a.qmd",
            "<!--\n\nrecall 1%\n-->\n```{r}\nrecall = 0.1\n```\n> - [Precision](x) is\r\n> **90**&nbsp;%",
            [(9, "fails")],
        ),
        (
            "a.md",
            "Precision `r x` was\n_15%_ <!-- recall 1% -->.\n\n    recall 90%",
            [(2, "holds"), (4, "holds")],
        ),
        ("a.txt", "\ufeffTitle\r\n\r\nPrecision was\r\n90%.", [(4, "fails")]),
        (
            "a.tex",
            "% recall 1\\%\nPrecision is $15{,}4$\\,\\%, % or 1\\%\nand $F_1 = 0.26$.\n\n"
            "Recall was \\SI{82}{\\percent}~\\cite[p.~3]{lee}.\n\nPPV is $\\frac{2}{13}$.\n"
            "\\begin{tabular}{@{}lcc@{}}\\toprule\n & \\multicolumn{2}{c}{NPV} \\\\ \\midrule\n"
            "ours & \\textbf{99.9} & 0.5 \\\\\n\\end{tabular}",
            [
                (2, "holds"),
                (3, "holds"),
                (5, "not-checked"),
                (7, "holds"),
                (10, "holds"),
                (10, "fails"),
            ],
        ),
        (
            "a.ipynb",
            notebook(
                ("code", ["recall = 0.1"]),
                ("markdown", ["Полнота 90%,\n", 'а "точность" 90%']),
                ("markdown", "PPV 15%"),
            ),
            [(14, "holds"), (15, "fails"), (21, "holds")],
        ),
        (
            "a.docx",
            word(lambda each: each.add_heading("A"), word_table, word_runs),
            [(5, "fails"), (6, "not-checked"), (6, "not-checked")],
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 9 else "",
)
def test_each_format_knows_its_lines(note, name, content, expected):
    assert [(each.line, each.state) for each in note(content, name).quotes] == expected


@pytest.mark.parametrize(
    ("sentence", "holds"),
    [
        ("Precision is about 15%.", True),
        ("Specificity is about 100%.", False),
        ("Accuracy is about 95%.", True),
        ("F1 is about 25%.", True),
        ("F1 is about 30%.", False),
        ("F1 is 25%.", False),
        ("Two warnings in ten are right.", True),
        ("One warning in ten is right.", False),
        ("3 of 20 warnings are right.", True),
        ("3 of 21 warnings are right.", False),
        ("Precision is 3/20.", False),
        ("Precision is over 15.38%.", True),
        ("Precision is over 15.39%.", False),
        ("Precision is under 15.38%.", False),
        ("Точность 94,95%.", True),
        ("The false alarm rate is 84.6%.", True),
        ("There were 9,405 true negatives and about 500 false positives.", True),
        ("There were 500 false positives.", False),
        ("There were over 400 false positives and under 11 false negatives.", True),
        ("There were under 400 false positives and over 11 false negatives.", False),
        ("Precision is 15.4% (95% CI 12.5-18.3).", True),  # Wald.
        ("Precision is 15.4% (90% CI 13.1-18.0).", True),
        ("Precision is 15.4% (95% CI 13.1-18.0).", False),
        ("Precision is 15.4% (95% CI 8-24).", True),  # As claimed.
    ],
)
def test_when_a_quote_holds(note, sentence, holds):
    report = note(sentence, claims="{ppv: {value: 2/13, interval: [0.081, 0.24], method: other}}")
    assert {each.state for each in report.quotes} == {"holds" if holds else "fails"}


def test_a_finding_shows_the_passage_the_truth_and_a_way_out(note):
    report = note(f"{BOTH}\n\nNine warnings\nin ten are right. Sales rose 5%.")
    assert found(report) == [f"{WRONG} note.md:3"]
    for part in (
        '"Nine warnings in ten are right"',
        "15.38% (90 of 585 warnings)",
        "9/10 is the recall",
    ):
        assert part in words(report)
    run = journal_check.Report((report,))
    assert "file=note.md,line=3" in run.render("github")
    assert "1 other percentage was left unread" in " ".join(run.render().split())
    content = Path("note.md").read_text()
    assert found(note(content, quoted_in="\n" + report.findings[0].paste)) == []


@pytest.mark.parametrize(
    ("passage", "findings"),
    [
        ("specificity of 82%", []),
        ("This OTHER rule", []),
        ("**specificity** of 82\\\\% and an NPV of 50%", []),
        ("of 7", [WRONG, WRONG, WRONG, WRONG, "invalid-field"]),
        ("%", [WRONG, WRONG, WRONG, WRONG, "invalid-field"]),
    ],
)
def test_an_exception_covers_one_sentence_and_its_repeats(note, passage, findings):
    sentence = "This other rule had a **specificity** of\n82% and an NPV of 50%."
    report = note(
        f"{BOTH}\n\n{sentence}\n\n{sentence}", quoted_in=f'{{path: note.md, except: "{passage}"}}'
    )
    assert [finding.check for finding in report.findings] == findings


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", "PPV 1%\n\n## 2. Main results {#sec}\n### Deep\nPPV 15%\n\nNext\n====\nPPV 2%"),
        (
            "a.tex",
            "PPV 1\\%\n\\section*{Main results}\\subsection{Deep} PPV 15\\%\n\\section{Next} PPV 2\\%",
        ),
        (
            "a.docx",
            word(
                *(
                    lambda each, t=t, n=n: each.add_heading(t, n)
                    for t, n in (("Main results", 1), ("PPV 15%", 2), ("PPV 2%", 1))
                )
            ),
        ),
    ],
    ids=["md", "tex", "docx"],
)
def test_one_section(note, name, content):
    report = note(content, name, quoted_in=f'"{name}#main-results"')
    assert [each.state for each in report.quotes] == ["holds"]
    assert "no heading" in words(note(content, name, quoted_in=f'"{name}#Results"'))


@pytest.mark.parametrize(
    ("name", "content", "says"),
    [
        ("a.docx", word()[:-99], "damaged"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + bytes(600), "locked"),
        ("a.ipynb", '{"cells": [{"cell_type": 1}]}', "not a notebook"),
        ("a.md", "Точность".encode("cp1251"), "UTF-8"),
        ("a.txt", BOTH.encode("utf-16-le"), "UTF-8"),
        ("a.pdf", "", "not read"),
    ],
    ids=lambda value: str(value)[:9],
)
def test_a_write_up_that_cannot_be_read(note, name, content, says):
    report = note(content, name)
    assert (found(report), says in words(report)) == (["invalid-field study.yaml:6"], True)


@pytest.mark.parametrize("entry", ["gone.md", "[{}]", "{path: [a]}", "[[a]]", "{pth: note.md}"])
def test_an_entry_that_names_no_file(note, entry):
    assert [each.line for each in note(BOTH, quoted_in=entry).findings] == [6]


@pytest.mark.parametrize(
    ("module", "limit", "size"),
    [
        (files, "MAX_FILE_BYTES", len(BOTH)),
        (document, "MAX_CHARACTERS", len(BOTH)),
        (reading, "MAX_QUOTES", 2),
    ],
)
def test_the_limits(note, monkeypatch, module, limit, size):
    for each, findings in ((size, []), (size - 1, ["invalid-field study.yaml:6"])):
        monkeypatch.setattr(module, limit, each)
        assert found(note(BOTH)) == findings


def test_recall_alone_is_a_warning(note):
    assert found(note("\nIt finds 90% of events.")) == ["recall-without-precision note.md:2"]
    assert found(note("It finds 90% of events, and 85% of alerts are false.")) == []


def test_quotes_wait_for_counts_that_the_rows_give(note):
    report = note(BOTH, counts=counts(90, 10, 496, 9404))
    assert (found(report), {each.state for each in report.quotes}) == (
        ["count-mismatch study.yaml:5"],
        {"not-checked"},
    )


def test_a_title_is_read_for_mismatches_only(check):
    assert check(journal(title="A rule with 67% recall")).quotes == ()


def test_words_outside_the_repository_are_never_shown(note, monkeypatch, command):
    write("private.md", "Precision of hunter2 was 90%.")
    write("repository/.git/HEAD", "")
    monkeypatch.chdir("repository")
    report = journal_check.Report((note("", quoted_in="../private.md"),))
    assert found(report) == [f"{WRONG} ../private.md:1"]
    assert not any("hunter2" in report.render(name) for name in FORMATS)


def test_no_report_is_written_over_a_write_up(note, command):
    note(BOTH)
    assert (command("--report", "note.md").status, Path("note.md").read_text()) == (2, BOTH)


def standing(report):
    return next(each for each in report.requirements if each.topic.name == "QUOTES").state


@pytest.mark.parametrize(
    ("text", "state", "unread"),
    [
        (BOTH, "verified", []),
        (f"{BOTH} It took 3 days.", "verified", []),
        (f"In 3 days, {BOTH.lower()}", "verified", ["3"]),
        (f"{BOTH} Sales rose 5%.", "partial", ["5%"]),
        (f"{BOTH} We need a recall of 99%.", "partial", []),
        (f"{BOTH}\n\n{{{{< include gone.qmd >}}}}", "partial", ["{{< include gone.qmd >}}"]),
    ],
)
def test_verified_is_said_only_of_a_text_that_was_read_whole(note, text, state, unread):
    report = note(text)
    assert (standing(report), [each.text for each in report.unread], found(report)) == (
        state,
        unread,
        [],
    )


def test_the_hook_sees_an_included_file(note, command):
    write("parts/more.tex", "Recall was 12\\%.")
    note("Precision was 15.4\\%. \\input{parts/more}", "paper.tex")
    assert "parts/more.tex:1" in command("--changed", "parts/more.tex").out
