"""Labels, ids, gaps and groups."""

import json
import random
from collections import Counter

import numpy as np
import pytest
from studies import TEN, cases, counts, found, journal, words

from journal_check.validation import repeats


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


@pytest.mark.parametrize("cell", ["2", "-1", "0.9", "maybe", "1.000", "01", "None", "inf"])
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
    rows = 'event,p\n0,"0,7"\n0,8e-1\n0,-1\n0,.1\n0,-999.0\n0,\n'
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
    monkeypatch.setattr(repeats, "_hashes", lambda ids: np.zeros(len(ids), np.uint64))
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
    assert [(*own[:2], *(None if v is None else float(v) for v in own[2:])) for own in pairs] == [
        (("event", "warning"), 50, 0.7, 0.4),
        (("event", "third"), 1, 1, None),
        (("warning", "third"), 1, 1, None),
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
    rows = [{name: dice.choice(own) for name, own in choices.items()} for _ in range(300)]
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
    parts = [left, *([row for row in left if fits(row, own["where"])] for own in groups.values())]
    assert [group.recounted.cells for group in report.groups] == [
        naive_counts(part) for part in parts
    ]
