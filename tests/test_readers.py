"""The readers give what a person sees, whichever program wrote it."""

import shutil

import pandas as pd
import pytest
from sklearn.metrics import classification_report, confusion_matrix
from studies import RARE, cases, journal, labels, run, write
from tabulate import tabulate
from test_writeups import word

TRUE = [("recall", "holds"), ("precision", "holds")]
ROWS = pd.DataFrame({"Recall": [0.9], "Precision": [2 / 13]}, index=["ours"])
TALL = pd.DataFrame(
    {("Test set", "Recall"): [0.5, 0.9], ("Test set", "Precision"): [0.5, 2 / 13]},
    index=pd.MultiIndex.from_tuples([("2 layers", "baseline"), ("2 layers", "ours")]),
)


@pytest.fixture
def read(check):
    def read(content, name="note.md"):
        if content is not None:
            write(name, content)
        report = check(journal(RARE, quoted_in=name), cases(RARE))
        return [(quote.metric, quote.state) for quote in report.quotes]

    return read


@pytest.mark.parametrize(
    ("method", "name"),
    [("to_markdown", "a.md"), ("to_html", "a.md"), ("to_latex", "a.tex"), ("to_string", "a.txt")],
)
def test_what_pandas_writes(read, method, name):
    assert read(getattr(ROWS, method)(), name) == TRUE
    assert read(getattr(ROWS.T, method)(), name) == TRUE
    assert read(getattr(ROWS * 0.9, method)(), name) == [(metric, "fails") for metric, _ in TRUE]


@pytest.mark.parametrize(("method", "name"), [("to_html", "a.md"), ("to_latex", "a.tex")])
def test_cells_that_span_rows_and_columns(read, method, name):
    assert read(getattr(TALL, method)(), name) == [*((m, "not-checked") for m, _ in TRUE), *TRUE]


@pytest.mark.parametrize(
    "style",
    [
        "plain",
        "simple",
        "github",
        "grid",
        "fancy_grid",
        "pipe",
        "psql",
        "rst",
        "orgtbl",
        "html",
        "latex_booktabs",
    ],
)
def test_what_tabulate_writes(read, style):
    text = tabulate(ROWS, headers="keys", tablefmt=style)
    assert read(text, "a.tex" if "latex" in style else "a.md") == TRUE


@pytest.mark.parametrize("names", [None, ["calm", "storm"]])
@pytest.mark.parametrize("fence", ["```text\n{}\n```", "```\n{}\n```", "{}"])
def test_what_scikit_learn_prints(read, names, fence):
    events, warnings = zip(*labels(RARE), strict=True)
    quotes = read(fence.format(classification_report(events, warnings, target_names=names)))
    assert [metric for metric, state in quotes if state != "not-checked"] == [
        "precision",
        "recall",
        "f1",
        "events",
        "accuracy",
    ]
    assert "fails" not in dict(quotes).values()
    swapped = read(fence.format(classification_report(warnings, events, target_names=names)))
    assert ("precision", "fails") in swapped
    assert read(fence.format(confusion_matrix(events, warnings))) == [
        (cell, "holds") for cell in ("tn", "fp", "fn", "tp")
    ]


def test_a_crosstab_must_be_the_right_way_round(read):
    frame = pd.DataFrame(labels(RARE), columns=["actual", "predicted"])
    right = pd.crosstab(frame.actual, frame.predicted)
    assert {state for _, state in read(f"```\n{right}\n```")} == {"holds"}
    turned = right.rename_axis(index="predicted", columns="actual")
    assert ("fp", "fails") in read(f"```\n{turned}\n```")


SOURCE = """# Results

Recall was **90%** (95% CI 82.6--94.5), and the MCC was −0.25.[^1] A scan had a recall of 71%.^12^

~~Precision was 99%.~~ Specificity was $\\geq$ 94%.

| Rule | Precision, % | NPV |
|------|-------------:|-----|
| ours | 15.4 | 0.50 |

: The test set

[^1]: Its accuracy was 95%.
"""


@pytest.mark.skipif(not shutil.which("pandoc"), reason="needs Pandoc")
@pytest.mark.parametrize(
    ("name", "format"),
    [
        ("a.md", "markdown"),
        ("a.md", "gfm"),
        ("a.md", "markdown-simple_tables-multiline_tables-pipe_tables"),
        ("a.tex", "latex"),
        ("a.docx", "docx"),
    ],
)
def test_every_conversion_of_one_source_gives_the_same_quotes(read, name, format):
    expected = [
        ("recall", "holds"),
        ("mcc", "fails"),
        ("recall", "not-checked"),
        ("specificity", "holds"),
        ("precision", "holds"),
        ("npv", "fails"),
        ("accuracy", "holds"),
    ]
    assert sorted(read(SOURCE, "source.md")) == sorted(expected)
    assert run("pandoc", "source.md", "-t", format, "-o", name).returncode == 0
    assert sorted(read(None, name)) == sorted(expected)


@pytest.mark.parametrize(
    "text",
    [
        r"\verb|%| Recall was 90\%.",
        r"\iffalse Recall was 1\%. \else Recall was 90\%. \fi",
        r"Recall was $\frac{90}{90+10} = 0.9$.",
        r"Recall was \SI[round-precision=1]{90}{\percent}.",
        r"\sout{Recall was 1\%.} \DIFdel{Recall was 2\%.} Recall was 90\%.",
        r"Recall was $\gtrsim 85\%$.",
        r"\begin{tblr}{ll} \makecell{Our\\rule} & Recall \\ ours & 0.90 \\ \end{tblr}",
        r"\begin{tabular}{lll} & Recall & $\sigma$ \\ ours & 0.90 & 0.02 \\ \end{tabular}",
    ],
)
def test_latex_as_a_person_sees_it(read, text):
    assert read(text, "a.tex") == TRUE[:1]


@pytest.mark.parametrize(
    "text",
    [
        "<del>Recall was 1%.</del> Recall was 90%.",
        "As p<alpha, recall was 90%, and n>30.",
        "![Recall was 90%.](plot.png)",
        "".join(f"{'  ' * depth}- item\n" for depth in range(12)) + "\nRecall was 90%.",
        "---\nparams:\n  recall: 0.1\n---\n\nRecall was 0·90.",
        "Specificity = 1 − FPR. Recall was 90% [@fig-roc].",
        "At 25 kg/m<sup>2</sup>, recall was 90%.",
    ],
)
def test_markdown_as_a_person_sees_it(read, text):
    assert read(text) == TRUE[:1]


@pytest.mark.parametrize(
    "citation", ["(Smith 2019)", "(12)", "^12^", "[see @key]", "[12, с. 45]", "(doi:10.1000/x1)"]
)
def test_a_citation_in_any_style(read, citation):
    assert read(f"A scan had a recall of 71% {citation}.") == [("recall", "not-checked")]


@pytest.mark.parametrize("removal", ["moveFrom", "del", "hidden", "strike"])
def test_word_text_that_was_removed_is_not_read(read, removal):
    def paragraph(document):
        added = document.add_paragraph("Recall was 90%. ")
        removed = added.add_run("Precision was 99%.")
        if removal in ("hidden", "strike"):
            setattr(removed.font, removal, True)
        else:
            wrapper = added._p.makeelement(added._p.tag[:-1] + removal)
            added._p.append(wrapper)
            wrapper.append(removed._r)

    assert read(word(paragraph), "a.docx") == TRUE[:1]
