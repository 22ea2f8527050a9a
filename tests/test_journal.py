"""Journals as people type them."""

import pytest
from studies import RARE, cases, counts, found, journal, words

from journal_check.journal.tree import parse_tree


@pytest.mark.parametrize(
    "tn", ["9405", '"9405"', "9_405", "9 405", "9\u00a0405", "9405.0", "09405"]
)
def test_spellings_of_a_count(check, tn):
    text = journal(RARE, counts=f"{{TP: 90, Fn: 010, fp: 495, tn: {tn}, total: 10000}}")
    assert found(check(text, cases(RARE))) == []


@pytest.mark.parametrize(
    "tn",
    [
        '"9,405"',
        "9,405",
        "1,200,300",
        "4.5",
        "-4",
        "1e3",
        "0x4",
        "true",
        "[4]",
        "1000000000000001",
        "٤",
        "9.000",
    ],
)
def test_what_is_not_a_count(check, tn):
    text = journal(counts=f"{{tp: 2, fn: 1, fp: 3, tn: {tn}, total: 10}}")
    assert found(check(text)) == ["invalid-field study.yaml:5"]


@pytest.mark.parametrize("empty", ["", "null", "~", '""'])
def test_an_empty_value_is_missing(check, empty):
    assert found(check(journal(event=empty))) == ["missing-field study.yaml:1"]


def test_scalars_keep_the_text_that_was_typed(check):
    event = "{definition: 1:30, positive: on, negative: no}"
    report = check(
        journal(event=event, title="0.90"), cases().replace(",1,", ",on,").replace(",0,", ",no,")
    )
    assert (found(report), report.title, report.event.text) == ([], "0.90", "1:30")


def test_anchors_and_merge_keys(check):
    text = journal(
        event="{definition: Up, <<: &words {positive: up, negative: down}}",
        rule="{<<: *words}",
        counts="&all " + counts(2, 1, 3, 4),
        groups="{everything: {counts: *all}}",
    )
    assert found(check(text, cases(yes="up", no="down", group="everything"))) == []


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + journal().replace("\n", "\r\n"),
        "---\n" + journal() + "...\n",
        journal().replace("\n", "\r").upper().replace("CASES.CSV", "cases.csv"),
        journal(notes="{any: [thing, {at: all}], Any: 1}", journal="1", authors="[A, B]"),
    ],
)
def test_harmless_differences(check, text):
    assert found(check(text)) == []


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        (journal(event="Spring: a dip"), 1, "unquoted colon"),
        (journal(coverage="\n\tpopulation: All"), 4, "tab"),
        (journal().replace("gaps: ", "gaps:\u00a0"), 4, "no-break space"),
        (journal(coverage="\n\u00a0\u00a0population: All"), 4, "no-break space"),
        (f"```yaml\n{journal()}```\n", 1, "code fence"),
        (journal(title="Спринг").encode("cp1251"), 6, "not UTF-8"),
        (journal().encode("utf-16"), 1, "not UTF-8"),
        (journal(data='"C:\\data\\cases.csv"'), 2, "backslash"),
        (journal(title="a\x07"), 6, "control character"),
        (journal() + "---\n" + journal(), 7, "second YAML document"),
        (journal(counts="{tp: 1, TP: 2}"), 5, "given twice"),
        (journal(title="*nothing"), 6, "alias"),
        ("", 1, "is empty"),
        ("- a list\n", 1, "not a mapping"),
        (journal(notes="x" * 2**21), 1, "over 2 MB"),
        (journal(notes="[" * 50_000 + "]" * 50_000), 6, "32 levels"),
        (journal(notes=f"[&a [{'x,' * 999}], [{'*a,' * 999}]]"), 6, "200,000 nodes"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_unreadable_journal_names_the_slip(check, text, line, says):
    report = check(text)
    assert found(report) == [f"journal-unreadable study.yaml:{line}"]
    assert says in words(report)


def test_an_unquoted_decimal_comma_says_to_quote_it(check):
    report = check(journal(claims="{precision: 40,00%}"))
    assert found(report) == ["unknown-field study.yaml:6"]
    assert "quote it" in words(report)


def test_a_misspelt_required_key_is_unknown_and_missing(check):
    report = check(journal().replace("gaps", "gapz"))
    assert found(report) == ["missing-field study.yaml:1", "unknown-field study.yaml:4"]
    assert "did you mean gaps?" in words(report)


@pytest.mark.parametrize(
    ("keys", "finding", "says"),
    [
        ({"journal": "2"}, "invalid-field", "only format 1"),
        ({"rule": "{column: EVENT}"}, "invalid-field", "both read from"),
        ({"rule": "{positive: up}"}, "missing-field", "no negative"),
        ({"rule": "{positive: [a], negative: [A]}"}, "invalid-field", "under both"),
        ({"rule": "{score: p}"}, "missing-field", "no threshold"),
        ({"rule": "{above: 1}"}, "missing-field", "no score"),
        ({"rule": "{score: p, above: 1, below: 2}"}, "invalid-field", "keep one"),
        ({"rule": "{score: p, above: high}"}, "invalid-field", "not a number"),
        ({"groups": f"{{All: {{counts: {counts(0, 0, 0, 0)}}}}}"}, "invalid-field", "rename"),
        ({"data": "https://example.invalid/cases.csv"}, "invalid-field", "URL"),
        ({"data": "{path: cases.csv, encoding: klingon}"}, "invalid-field", "not a text encoding"),
        ({"gaps": "none"}, "invalid-field", "gaps: []"),
        (
            {"gaps": "[{kind: unknown, cases: unknown, reason: Lost}]"},
            "invalid-field",
            "can be counted",
        ),
        (
            {"gaps": "[{kind: absent, cases: 0, reason: Lost, where: {site: a}}]"},
            "invalid-field",
            "only time and series",
        ),
        (
            {"coverage": "{population: All, every: 1d, from: 2024-01-01}"},
            "missing-field",
            "coverage.to",
        ),
        (
            {"coverage": "{population: All, expected: 10, from: 2024-02-01, to: 2024-01-01}"},
            "invalid-field",
            "ends before",
        ),
        (
            {"coverage": "{population: All, expected: 10, timezone: Moscow}"},
            "invalid-field",
            "Europe/Moscow",
        ),
        (
            {"coverage": "{population: All, expected: 10, from: 01/02/2024}"},
            "invalid-field",
            "day or the month",
        ),
        (
            {"coverage": "{population: All, every: 1s, from: 1900-01-01, to: 2100-01-01}"},
            "invalid-field",
            "100 million",
        ),
    ],
)
def test_keys_that_cannot_be_followed(check, keys, finding, says):
    report = check(journal(**keys))
    assert [finding.check for finding in report.findings] == [finding]
    assert says in words(report)


def test_a_real_text_may_start_like_a_placeholder(check):
    assert found(check(journal(event="Todos los rebotes"))) == []


@pytest.mark.parametrize("text", ["Уточнить", "н/д", "нет  данных."])
def test_russian_placeholders(check, text):
    assert found(check(journal(event=text))) == ["placeholder-text study.yaml:1"]


def test_the_tree_knows_where_each_value_is_typed():
    text = "а: 'я'\nb: &x {c: [1, 22]}\nd: *x\ne: {<<: *x, f: 3}\n"
    tree = parse_tree(text.encode())
    nodes = map(tree.find, [("а",), ("b", "c", 1), ("d", "c"), ("e", "c", 0), ("e", "f")])
    assert [(text[slice(*node.span)], node.is_shared) for node in nodes] == [
        ("'я'", False),
        ("22", True),
        ("[1, 22]", True),
        ("1", True),
        ("3", False),
    ]
