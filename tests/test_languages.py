"""Reports in Russian and in diagnostic words."""

import ast
import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from babel.messages import mofile, pofile
from studies import RARE, ROOT, SAMPLES, cases, journal, write

import journal_check
from journal_check.base.locales.refresh import refreshed, template
from journal_check.base.messages import percent, say_n
from journal_check.base.voice import CATALOGUES, LANGUAGES, Voice, vocabulary

FILES = [CATALOGUES / f"{language}.po" for language in LANGUAGES[1:]]


def forms(texts):
    return [texts] if isinstance(texts, str) else list(texts)


def placeholders(text):
    return set(re.findall(r"{\w+}", text))


@pytest.mark.parametrize("file", FILES)
def test_a_catalogue_is_current_and_whole(file):
    with file.open("rb") as source, file.with_suffix(".mo").open("rb") as compiled:
        catalogues = pofile.read_po(source), mofile.read_mo(compiled), template()
    messages, shipped, needed = (
        [entry for entry in catalogue if entry.id] for catalogue in catalogues
    )
    assert sorted(forms(entry.id) for entry in messages) == sorted(
        forms(entry.id) for entry in needed
    )
    assert sorted((forms(entry.id), forms(entry.string)) for entry in messages) == sorted(
        (forms(entry.id), forms(entry.string)) for entry in shipped
    )
    for message in messages:
        for text in forms(message.string):
            assert text, message.id
            assert not message.fuzzy, message.id
            assert placeholders(text) == placeholders(forms(message.id)[-1]), message.id


def test_every_marked_sentence_and_diagnostic_term_is_known():
    known = {text for entry in template() for text in forms(entry.id)}
    nodes = (
        node
        for file in (ROOT / "journal_check").rglob("*.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
    )
    calls = (
        node
        for node in nodes
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("say", "say_n")
    )
    assert {call.args[0].value for call in calls} <= known
    for plain, diagnostic in vocabulary("diagnostic").items():
        assert plain in known
        assert placeholders(plain) == placeholders(diagnostic)


def test_a_new_language_starts_from_every_message():
    source, _ = refreshed(Path("de.po"))
    assert b'msgid "All counted cases"\nmsgstr ""' in source
    assert b"Language: de" in source


def test_russian_plurals_and_numbers():
    told = [Voice("ru").tell(say_n("{n} row", "{n} rows", n)) for n in (1, 2, 5, 11, 21, 3507)]
    assert told == ["1 строка", "2 строки", "5 строк", "11 строк", "21 строка", "3\xa0507 строк"]
    assert Voice("ru").tell(percent(0.2453)) == "24,53\xa0%"


@pytest.mark.parametrize(
    "format", ["text", "markdown", "html", "svg", "github", "junit", "sarif", "json"]
)
def test_every_format_follows_the_language(format):
    write("cases.csv", cases(RARE))
    write("study.yaml", journal((90, 10, 9405, 495), language="ru"))
    said = journal_check.check("study.yaml").render(format)
    assert "9\xa0405" in said
    assert not re.search("but the rows give|were right|(All c|C)ounted cases(?! and)", said)
    assert "9,405" in journal_check.check("study.yaml", language="en").render(format)


def test_keys_states_and_yaml_to_paste_never_change():
    write("cases.csv", cases(RARE))
    write("study.yaml", journal((90, 10, 9405, 495)))
    reports = [journal_check.check(language=language) for language in ("en", "ru")]
    english, russian = (json.loads(report.render("json"))["journals"][0] for report in reports)
    assert [(r["id"], r["state"]) for r in english["requirements"]] == [
        (r["id"], r["state"]) for r in russian["requirements"]
    ]
    assert reports[0].findings[0].paste == reports[1].findings[0].paste != ""
    assert "по строкам выходит" in reports[1].findings[0].message


def test_journals_share_a_language_or_speak_english(command, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "ru")
    write("cases.csv", cases())
    write("a.study.yaml", journal(language="ru"))
    write("b.study.yaml", journal(language="ru"))
    assert "2 журнала" in command().out
    write("b.study.yaml", journal())
    assert "2 journals" in command().out
    assert "2 журнала" in command("--language", "ru").out


def test_the_wyckoff_sample_is_short_and_says_what_matters():
    said = journal_check.check(SAMPLES / "wyckoff", language="en").render()
    assert "includes the prevalence (15.37%)" in " ".join(said.split())
    assert "17.75%; with no interval, the difference may be chance" in " ".join(said.split())
    assert said.splitlines()[2] == "The journal agrees with its rows."


@pytest.mark.parametrize(
    ("cells", "says"),
    [
        ((2, 1, 3, 4), "includes the"),
        ((20, 1, 3, 40), "is above the"),
        ((1, 1, 4, 4), "equals the"),
        ((1, 20, 40, 3), "is below the"),
    ],
)
def test_precision_is_compared_with_prevalence(check, cells, says):
    assert f"{says} prevalence" in journal_check.Report(
        (check(journal(cells), cases(cells)),)
    ).render("markdown")


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_diagnostic_wording(format):
    said = journal_check.check(SAMPLES / "clinical").render(format).split("</style>")[-1]
    shown = re.sub("<[^>]*>", " ", said)
    assert re.search(r"(?s)sensitivity.*specificity.*PPV.*NPV", shown)
    assert not re.search("profit|recall|precision|warning", shown)


def test_a_warning_of_ours_is_no_positive_test(check):
    report = check(journal(wording="diagnostic", claims="{recall: 66.7%}"))
    said = journal_check.Report((report,)).render()
    assert "1 warning." in said
    assert "recall is claimed without PPV" in said


def test_the_diagram_adds_up_and_keeps_text_as_text(command):
    reason = "<b>&amp; " + "a long reason " * 9
    write("cases.csv", cases())
    write(
        "study.yaml", journal(expected=13, gaps=f"[{{kind: absent, cases: 3, reason: '{reason}'}}]")
    )
    assert command("--report", "flow.svg").status == 0
    lines = [element.text for element in ElementTree.parse("flow.svg").iterfind(".//{*}text")]
    assert reason.strip() in " ".join(lines)
    assert max(map(len, lines)) < 40
    sizes = [line for line in lines if " = " in line]
    assert sizes == ["n = 13", "n = 10", "n = 5", "TP = 2", "FP = 3", "n = 5", "FN = 1", "TN = 4"]
    write("study.yaml", journal(expected=11))
    assert "does not hold" in command("--format", "svg").out
    write("b.study.yaml", journal())
    assert command("--report", "two.svg").status == 2


def test_the_diagram_puts_unknown_labels_after_the_test(command):
    write("cases.csv", cases() + "c11,,1\nc12,,0\n")
    gaps = "[{kind: absent, cases: 3, reason: Declined}, {kind: unknown, cases: 2, reason: Lost}]"
    write("study.yaml", journal(expected=15, gaps=gaps))
    assert command("--report", "flow.svg").status == 0
    texts = ElementTree.parse("flow.svg").iterfind(".//{*}text")
    from_the_top = [text.text for text in sorted(texts, key=lambda text: float(text.get("y")))]
    order = ["n = 15", "Declined", "n = 12", "Lost", "n = 10"]
    assert [line for line in from_the_top if line in order] == order


@pytest.mark.parametrize(
    "path",
    sorted(SAMPLES.glob("*/*study.yaml")),
    ids=lambda path: f"{path.parent.name}/{path.name}",
)
def test_each_sample_fits_forty_lines(monkeypatch, path):
    monkeypatch.chdir(SAMPLES.parent)
    lines = journal_check.check(path).render().splitlines()
    assert len(lines) <= 40
    if path.parent.name == "two_groups":
        assert all(figure in "\n".join(lines[:14]) for figure in ("15.38%", "66.67%"))
