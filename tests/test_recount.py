"""Labels, ids, gaps and groups."""

import json
import random
from collections import Counter

import numpy as np
import pyarrow as pa
import pytest
from studies import TEN, cases, counts, found, journal, words

from journal_check.base import hashing
from journal_check.sources import blocks


@pytest.mark.parametrize(
    ("yes", "no"),
    [
        ("1.0", "0.0"),
        ('"1,0"', '"0,0"'),
        (" TRUE", "false "),
        ("Y", "n"),
        ("Pos", "NEGATIVE"),
        ("Да", "НЕТ"),
        ("ИСТИНА", "ложь"),
    ],
)
def test_the_usual_words(check, yes, no):
    assert check(rows=cases(yes=yes, no=no)).groups[0].recounted.cells == TEN


@pytest.mark.parametrize("cell", ["2", "-1", "0.9", "maybe", "1.000", "10", "None", "inf"])
def test_nothing_is_coerced(check, cell):
    assert found(check(rows=cases().replace("c3,1,", f"c3,{cell},"))) == [
        "invalid-value cases.csv:4"
    ]


def test_own_words_replace_the_usual_ones_and_beat_the_unknown_ones(check):
    text = journal(event="{definition: Up, positive: NA, negative: [x, y]}")
    rows = cases().replace(",1,", ",na,").replace(",0,", ",Y,")
    assert found(check(text, rows)) == []
    assert found(check(text, rows.replace("c1,na", "c1,1"))) == ["invalid-value cases.csv:2"]


@pytest.mark.parametrize(
    ("comparison", "warnings"), [("at_least", 2), ("above", 1), ("at_most", 3), ("below", 2)]
)
def test_thresholds(check, comparison, warnings):
    rows = 'event,p\n0,"0.7"\n0,8e-1\n0,-1\n0,.1\n0,-999.0\n0,\n'
    text = journal(rule=f"{{score: p, {comparison}: 0.70, unknown: -999}}")
    report = check(text, rows)
    assert report.groups[0].recounted.cells == (0, 0, warnings, 4 - warnings)
    assert report.coverage.unknown == 2


def test_ids_are_text(check):
    rows = (
        cases()
        .replace("c1,", "007,")
        .replace("c2,", "7,")
        .replace("c3,", "NA,")
        .replace("c4,", "7.0,")
    )
    assert found(check(rows=rows)) == []


def test_an_id_of_two_columns(check):
    text = journal((0, 0, 0, 3), data="{path: cases.csv, id: [a, b]}")
    rows = "a,b,event,warning\n1,23,0,0\n12,3,0,0\n1,3,0,0\n"
    assert found(check(text, rows)) == []
    assert found(check(text, rows.replace("1,3", "12,3"))) == ["duplicate-case cases.csv:4"]


def test_equal_hashes_are_confirmed_on_the_text(check, monkeypatch):
    monkeypatch.setattr(hashing, "_hashes", lambda ids: np.zeros(len(ids), np.uint64))
    assert found(check()) == []
    assert found(check(rows=cases().replace("c7,", "c5,"))) == ["duplicate-case cases.csv:8"]


def test_a_case_belongs_to_the_first_gap_that_fits(check):
    gaps = [
        {"kind": "excluded", "cases": 2, "reason": "Pilot", "where": {"id": ["U1", "u3"]}},
        {"kind": "unknown", "cases": 1, "reason": "Lost"},
    ]
    report = check(journal(expected=13, gaps=json.dumps(gaps)), cases() + "u1,,1\nu2,1,\nu3,1,1\n")
    assert found(report) == []
    assert [(gap.rows.events, gap.rows.warnings) for gap in report.gaps] == [(1, 2), (1, 0)]


@pytest.mark.parametrize(
    ("expected", "findings"), [(9, ["coverage-mismatch study.yaml:3"]), (10, []), (99, [])]
)
def test_an_uncounted_gap_makes_expected_an_upper_bound(check, expected, findings):
    report = check(
        journal(expected=expected, gaps="[{kind: absent, cases: unknown, reason: Lost}]")
    )
    assert (found(report), report.coverage.absent) == (findings, None)


def test_a_group_by_outcome_needs_the_whole_beside_it(check):
    groups = f"{{warned: {{where: {{warning: 1}}, counts: {counts(2, 0, 3, 0)}}}}}"
    assert found(check(journal(groups=groups))) == []
    assert "selected-on-outcome study.yaml:5" in found(check(journal(counts=None, groups=groups)))


def test_an_empty_group_says_so(check):
    report = check(journal(groups=f"{{rare: {{counts: {counts(*TEN)}}}}}"), cases(group="rear"))
    assert "no counted row has this: group is rare" in words(report)


def test_raters(check):
    rows = cases((20, 5, 10, 15), third="").replace("c1,1,1,", "c1,1,1,1")
    text = journal((20, 5, 10, 15), event="{definition: Up, raters: [event, warning, third]}")
    pairs = [(r.columns, r.cases, r.agreement, r.kappa) for r in check(text, rows).raters]
    assert [
        (*pair[:2], *(None if v is None else float(v) for v in pair[2:])) for pair in pairs
    ] == [
        (("event", "warning"), 50, 0.7, 0.4),
        (("event", "third"), 1, 1, None),
        (("warning", "third"), 1, 1, None),
        (("warning", "event"), 50, 0.7, 0.4),
        (("third", "event"), 1, 1, None),
    ]


def random_where(dice):
    low = dice.randrange(20)
    sites = dice.sample("abcd", dice.randint(1, 2))
    by_size = {"size": {"from": low, "to": low + dice.randrange(4)}}
    return dice.choice([{"site": sites}, by_size, {"site": sites} | by_size])


def fits(row, where):
    in_range = "size" not in where or (
        row["size"] != "" and where["size"]["from"] <= row["size"] <= where["size"]["to"]
    )
    return in_range and row["site"] in where.get("site", "abcd")


def naive_counts(rows):
    pairs = Counter((row["event"], row["warning"]) for row in rows)
    return tuple(pairs[pair] for pair in ((1, 1), (1, 0), (0, 1), (0, 0)))


@pytest.mark.parametrize("seed", range(40))
def test_the_recount_is_a_naive_count(check, seed):
    dice = random.Random(seed)
    choices = {
        "event": [0, 0, 1, ""],
        "warning": [0, 0, 1, ""],
        "site": "abcd",
        "size": [*range(20), ""],
    }
    rows = [{name: dice.choice(choice) for name, choice in choices.items()} for _ in range(300)]
    # With many selections, a column is sorted instead of scanned.
    gaps = [
        {
            "kind": dice.choice(["unknown", "unknown", "excluded"]),
            "cases": 0,
            "reason": "Some",
            "where": random_where(dice),
        }
        for _ in range(dice.choice([0, 2, 8]))
    ]
    groups = {f"g{n}": {"where": random_where(dice)} for n in range(dice.choice([1, 60]))}
    text = "".join(
        ",".join(map(str, row)) + "\n" for row in [choices, *(row.values() for row in rows)]
    )
    report = check(journal(gaps=json.dumps(gaps), groups=json.dumps(groups)), text)

    left, sizes = rows, []
    for gap in gaps:
        kept = [
            row
            for row in left
            if not fits(row, gap["where"])
            or (gap["kind"] == "unknown" and "" not in (row["event"], row["warning"]))
        ]
        sizes.append(len(left) - len(kept))
        left = kept
    assert [gap.found for gap in report.gaps] == sizes
    parts = [
        left,
        *([row for row in left if fits(row, group["where"])] for group in groups.values()),
    ]
    assert [group.recounted.cells for group in report.groups] == [
        naive_counts(part) for part in parts
    ]


def test_a_repeat_is_found_across_blocks(check, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 64)
    rows = cases((0, 0, 0, 300)).replace("c299,", "c2,")
    assert found(check(journal((0, 0, 0, 300)), rows)) == ["duplicate-case cases.csv:300"]


def test_raters_are_labels_beside_a_score(check):
    event = "{definition: High, score: t, at_least: 14, raters: [a, b], positive: P, negative: Q}"
    report = check(
        journal((1, 1, 1, 1), event=event), "t,warning,a,b\n50,1,P,Q\n40,0,P,Q\n3,1,Q,P\n2,0,Q,\n"
    )
    assert [(r.columns, r.cases, r.agreement) for r in report.raters] == [
        (("a", "b"), 3, 0),
        (("a", "t"), 4, 1),
        (("b", "t"), 3, 0),
    ]


@pytest.mark.parametrize(("raters", "findings"), [(50, []), (51, ["invalid-field study.yaml:1"])])
def test_the_limit_on_raters(check, raters, findings):
    columns = {f"r{n}": "1" for n in range(raters)}
    text = journal(event=f"{{definition: Up, raters: [{', '.join(columns)}]}}")
    assert found(check(text, cases(**columns))) == findings


@pytest.mark.parametrize(("positive", "holds"), [("[TP, FP]", True), ("[TP, FN]", False)])
def test_one_column_may_hold_all_four_cells(check, positive, holds):
    negative = "[FN, TN]" if holds else "[FP, TN]"
    text = journal(
        (1, 1, 1, 1),
        event="{definition: Up, column: r, positive: [TP, FN], negative: [FP, TN]}",
        rule=f"{{column: r, positive: {positive}, negative: {negative}}}",
    )
    assert found(check(text, "r\nTP\nFN\nFP\nTN\n")) == ["invalid-field study.yaml:6"] * (not holds)


class TestALabelBesideItsScore:
    RULE = "{column: warning, score: p, at_least: 0.5}"

    def report(self, check, row, gap="{kind: unknown, cases: 1, reason: Lost}"):
        text = journal((1, 0, 0, 1), 3, rule=self.RULE, gaps=f"[{gap}]")
        return check(text, f"id,event,warning,p\na,1,1,0.9\nb,0,0,0.1\nc,{row}\n")

    def test_it_may_not_be_blank(self, check):
        assert found(self.report(check, "0,,0.9")) == ["threshold-mismatch cases.csv:4"]
        gap = "{kind: excluded, cases: 1, reason: Pilot, where: {id: c}}"
        assert found(self.report(check, "0,,0.9", gap)) == []

    @pytest.mark.parametrize("row", ["0,,", ",1,"])
    def test_an_unknown_score_disagrees_with_nothing(self, check, row):
        assert found(self.report(check, row)) == []

    @pytest.mark.parametrize(("score", "is_rounded"), [("0.50", True), ("0.51", False)])
    def test_rounding_is_named_only_at_the_threshold(self, check, score, is_rounded):
        report = self.report(check, f",0,{score}")
        assert found(report) == ["threshold-mismatch cases.csv:4"]
        assert ("rounded" in words(report)) == is_rounded


def scored(check, scores, rule="at_least: 500", **data):
    text = journal(rule=f"{{score: p, {rule}}}", data=json.dumps({"path": "cases.csv", **data}))
    report = check(text, "event;p\n" + "".join(f"0;{score}\n" for score in scores))
    table = report.groups[0].recounted
    return table.fp if table else found(report)


@pytest.mark.parametrize("block", [8, 2**21])
@pytest.mark.parametrize(
    ("scores", "data", "result"),
    [
        (["620", "1,250"], {}, ["invalid-value cases.csv:3"]),
        (["1,250", *["7"] * 150, "0,125"], {}, 0),
        (["1,250", "620,5"], {}, 1),
        (["0.5", *["7.5"] * 150, "620,5"], {}, ["invalid-value cases.csv:153"]),
        (["1,250", "85.5", "1 250.5", "1,000,000"], {"decimal": "."}, 3),
        (["1,250", "1.250", "1\u00a0250,5"], {"decimal": ","}, 2),
        (["620,5"], {"decimal": "."}, ["invalid-value cases.csv:2"]),
        (["620.5"], {"decimal": ","}, ["invalid-value cases.csv:2"]),
        (["0.125"], {"decimal": ","}, ["invalid-value cases.csv:2"]),
        (["1,250.5"], {}, ["invalid-value cases.csv:2"]),
        (["620", "-999.0", "-99"], {}, ["invalid-value cases.csv:3"]),
        (["620", "-9999"], {}, ["invalid-value cases.csv:3"]),
        (["-9999", *["7"] * 150, "-100"], {}, 0),
    ],
    ids=lambda value: str(value)[:24],
)
def test_the_whole_column_says_what_a_number_means(check, monkeypatch, block, scores, data, result):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", block)
    assert scored(check, scores, **data) == result


def test_a_missing_code_may_be_declared(check):
    assert scored(check, ["620", "-999"], "at_least: 500, unknown: -999") == 1
    assert scored(check, ["620,5", "-999.0"], "at_least: 500, unknown: -999") == 1


@pytest.mark.parametrize(
    ("threshold", "result"),
    [('"1,000"', None), ("1,000", None), ('"0,125"', 2), ('"1,5"', 1), ("1.000", 2)],
)
def test_a_comma_in_the_journal(check, threshold, result):
    refused = ["invalid-field study.yaml:6"]
    assert scored(check, ["1", "2"], f"at_least: {threshold}") == (result or refused)


def test_a_group_may_be_the_whole(check):
    text = journal(
        data="{path: x.csv, external: true}", groups=f"{{a: {{counts: {counts(*TEN)}}}}}"
    )
    assert check(text).status == "unverified"


def test_a_group_has_bounds_from_its_rows_in_gaps(check):
    gaps = "[{kind: excluded, cases: 1, reason: Pilot, where: {id: e}}, "
    gaps += "{kind: unknown, cases: 2, reason: Lost}]"
    text = journal(expected=13, gaps=gaps, groups=f"{{a: {{counts: {counts(*TEN)}}}}}")
    report = check(text, cases(group="a") + "e,0,1,a\nu,,1,a\nv,,1,b\n")
    group = report.groups[1]
    assert (group.in_gaps, [*map(float, group.metrics["precision"].bounds)]) == (2, [2 / 7, 3 / 7])


def test_rounding_is_not_blamed_if_any_score_is_off_the_threshold(check):
    text = journal((0, 0, 0, 2), rule="{column: warning, score: p, at_least: 0.5}")
    assert "rounded" not in words(check(text, "event,warning,p\n0,0,0.5\n0,0,0.9\n"))


def test_an_ids_hash_does_not_depend_on_its_neighbours():
    ids = pa.chunked_array([[b"a", b"b"], [b"a", b"a much longer id than that"]])
    assert hashing.repeated(ids).tolist() == [False, False, True, False]


def test_a_where_may_name_a_spreadsheet_error(check):
    groups = f"{{'#REF!': {{counts: {counts(*TEN)}}}}}"
    assert found(check(journal(groups=groups), cases(group="#REF!"))) == []
