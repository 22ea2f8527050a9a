"""Numbers with two readings, gaps that hide errors, and clusters in two spellings."""

import pytest
from statsmodels.stats.proportion import proportion_confint
from studies import DAYS, WEEK, cases, counts, found, journal, quiet_at

from journal_check.stats.intervals import interval
from journal_check.stats.metrics import METRICS
from journal_check.stats.table import Table

FOUR = (1, 1, 1, 1)
FIELD = ["invalid-field study.yaml:6"]


def value_at(line):
    return [f"invalid-value cases.csv:{line}"]


@pytest.mark.parametrize(
    ("threshold", "scores", "findings"),
    [
        ("50%", "0.9 0.2 0.8 0.1", FIELD),
        ("50%", "90 1 80 0.5", []),
        ("0.5%", "1 -1 0.8 0.1", FIELD),
        ("0.5%", "1.01 -1 0.8 0.1", []),
        ("0%", "0.9 -0.2 0.8 -0.1", []),
        ("0.5", "90% 0.2% 80% 0.1%", FIELD),
        ("1", "90% 0.2% 80% 0.1%", FIELD),
        ("1.5", "90% 0.2% 80% 0.1%", []),
        ("0", "9% -2% 8% -1%", []),
        ("50%", "90% 0.9 80% 10%", value_at(3)),
        ("50%", "90% 0 80% 10", []),
        ("500", "1.250 300 620 40", value_at(2)),
        ("500", "1.250 0.125 620 40", ["count-mismatch study.yaml:5"]),
        ("500", "1.250 1.300 2.100 1.040", ["count-mismatch study.yaml:5"]),
        ("1", "1.250 0 3 0", []),
        ("0", "9 -999 7 -99.5", value_at(3)),
        ("0", "9 -9999 7 -1", value_at(3)),
        ("0", "9 -999 7 -100", []),
        ("0", "9 -99 7 -1", []),
    ],
)
def test_a_column_of_scores(check, threshold, scores, findings):
    rows = "".join(
        f"{event},{score}\n" for event, score in zip("1100", scores.split(), strict=True)
    )
    text = journal(FOUR, rule=f"{{score: s, at_least: {threshold}}}")
    assert found(check(text, "event,s\n" + rows)) == findings


@pytest.mark.parametrize(("decimal", "findings"), [("", value_at(2)), (', decimal: ","', [])])
def test_a_point_in_a_range_of_where(check, decimal, findings):
    groups = f"{{large: {{where: {{size: {{from: 500}}}}, counts: {counts(1, 0, 0, 0)}}}}}"
    text = journal((1, 0, 0, 1), data=f"{{path: cases.csv{decimal}}}", groups=groups)
    assert found(check(text, "event,warning,size\n1,1,1.250\n0,0,300\n")) == findings


@pytest.mark.parametrize(
    ("cells", "blanked", "is_suspect"),
    [
        ((90, 10, 30, 900), [",1"] * 31, True),
        ((90, 10, 30, 900), [",1"] * 30, False),
        ((90, 10, 30, 900), ["1,"] * 11, True),
        ((90, 10, 30, 900), ["1,"] * 10, False),
        ((90, 10, 30, 900), [",1"] * 31 + [",0"] * 110, False),  # Under twice the rate.
        ((9, 1, 0, 90), [",1"] * 2, False),  # It could be chance.
    ],
)
def test_an_unknown_gap_that_holds_the_errors(check, cells, blanked, is_suspect):
    gaps = f"[{{kind: unknown, cases: {len(blanked)}, reason: Unclear}}]"
    rows = cases(cells) + "".join(f"u{n},{row}\n" for n, row in enumerate(blanked))
    report = check(journal(cells, sum(cells) + len(blanked), gaps=gaps), rows)
    assert ("suspect-exclusion study.yaml:4" in found(report)) == is_suspect


@pytest.mark.parametrize(
    ("first", "second", "overlap"),
    [("7", "7.0", True), ("007", "7", True), ("P7", "p7", True), ("1e+05", "100000", True),
     ("7.50", "7.5", True), ("7", "70", False), ("7", "-7", False),
     ("9007199254740993", "9007199254740992", False)],
)  # fmt: skip
def test_one_patient_in_two_spellings(check, first, second, overlap):
    groups = f"{{a: {{counts: {counts(1, 0, 0, 0)}}}, b: {{apart_from: a, counts: {counts(0, 0, 0, 1)}}}}}"
    text = journal((1, 0, 0, 1), data="{path: cases.csv, cluster: who}", groups=groups)
    report = check(text, f"who,event,warning,group\n{first},1,1,a\n{second},0,0,b\n")
    assert found(report) == (["groups-overlap cases.csv:3"] if overlap else [])


@pytest.mark.parametrize("calendar", ["", ", calendar: weekdays"])
def test_a_closed_day_leaves_the_coverage_declared(check, calendar):
    coverage = check(*quiet_at(DAYS[1:], f"{WEEK}, closed: [2024-01-15]{calendar}")).coverage
    assert (coverage.taken_out, coverage.is_verified) == (("2024-01-15",), False)


@pytest.mark.parametrize(
    ("counted", "checks"), [(4, []), (3, ["gap-mismatch"]), (6, ["coverage-mismatch"])]
)
def test_surplus_rows_add_up_with_no_data(check, counted, checks):
    gaps = "[{kind: excluded, cases: 2, reason: Sent twice, where: {time: 2024-01-19}}]"
    text, _ = quiet_at(range(counted), WEEK, data="{path: x.csv, external: true}", gaps=gaps)
    assert {f.check for f in check(text, file=None).findings} == {"data-not-verified", *checks}


@pytest.mark.parametrize("method", ["agresti-coull", "jeffreys"])
@pytest.mark.parametrize("hits", [1, 30, 57])
def test_more_intervals_against_statsmodels(method, hits):
    ours = interval(METRICS["recall"], Table(hits, 58 - hits, 1, 1), method, 0.9)
    assert ours == pytest.approx(proportion_confint(hits, 58, 0.1, method.replace("-", "_")))


@pytest.mark.parametrize(
    ("claim", "findings"),
    [
        # 81 of 263, with continuity correction, from Newcombe 1998.
        ("{value: 0.308, interval: [0.2535, 0.3682]}", []),
        ("{value: 0.308, interval: [0.2535, 0.3682], method: wilson-cc}", []),
        ("{value: 0.308, interval: [0.2951, 0.3212], method: logit}", []),
        ("{value: 0.308, interval: [0.2951, 0.3212]}", ["interval-mismatch study.yaml:6"]),
    ],
)
def test_logit_fits_only_when_it_is_named(check, claim, findings):
    cells = (81, 5, 182, 9)
    assert found(check(journal(cells, claims=f"{{ppv: {claim}}}"), cases(cells))) == findings
