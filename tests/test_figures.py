"""Metrics, intervals, bounds and claims."""

import itertools
import math
import random
import re
import warnings
from collections import Counter
from fractions import Fraction

import pytest
from sklearn import metrics as sklearn
from statsmodels.stats.contingency_tables import Table2x2
from statsmodels.stats.proportion import proportion_confint
from studies import RARE, cases, found, journal, labels, words

from journal_check.stats.bounds import precision_bounds, recall_bounds
from journal_check.stats.intervals import interval
from journal_check.stats.metrics import METRICS, PREVALENCE_DEPENDENT
from journal_check.stats.table import NO, UNKNOWN, YES, Crosstab, Table


def random_table(seed):
    dice = random.Random(seed)
    return Table(
        *(dice.choice([0, dice.randint(1, 5), dice.randint(1, 200)]) for _ in range(3)),
        dice.randint(1, 200),
    )


def by_scikit_learn(table):
    true, predicted = zip(*labels(table.cells), strict=True)
    nan = {"zero_division": math.nan}
    recall, specificity = (
        sklearn.recall_score(true, predicted, pos_label=k, **nan) for k in (1, 0)
    )
    precision, npv = (sklearn.precision_score(true, predicted, pos_label=k, **nan) for k in (1, 0))
    lr_plus, lr_minus = sklearn.class_likelihood_ratios(true, predicted, labels=[0, 1])
    prevalence = sum(true) / len(true)
    return {
        "recall": recall, "specificity": specificity, "precision": precision, "npv": npv,
        "false_negative_rate": 1 - recall, "false_positive_rate": 1 - specificity,
        "false_discovery_rate": 1 - precision, "false_omission_rate": 1 - npv,
        "prevalence": prevalence, "warning_rate": sum(predicted) / len(true),
        "accuracy": sklearn.accuracy_score(true, predicted),
        "balanced_accuracy": sklearn.balanced_accuracy_score(true, predicted),
        "youden": recall + specificity - 1, "lr_plus": lr_plus, "lr_minus": lr_minus,
        "f1": sklearn.f1_score(true, predicted, **nan),
        "threat_score": sklearn.jaccard_score(true, predicted),
        "mcc": sklearn.matthews_corrcoef(true, predicted),
        "kappa": sklearn.cohen_kappa_score(true, predicted, labels=[0, 1]),
        "lift": precision / prevalence if prevalence else math.nan,
    }  # fmt: skip


@pytest.mark.parametrize("seed", range(60))
def test_metrics_agree_with_scikit_learn(seed):
    table = random_table(seed)
    with warnings.catch_warnings(action="ignore"):
        theirs = by_scikit_learn(table)
    assert theirs.keys() == METRICS.keys()
    for name, metric in METRICS.items():
        if (ours := metric.value(table)) is not None:
            assert float(ours) == pytest.approx(theirs[name], abs=1e-12), name
        elif name not in (
            "mcc",
            "threat_score",
            "balanced_accuracy",
        ):  # There they make up a value.
            assert math.isnan(theirs[name]), name


@pytest.mark.parametrize("seed", range(60))
def test_intervals_agree_with_statsmodels(seed):
    table, level = random_table(seed), (0.9, 0.95, 0.99)[seed % 3]
    for ours, theirs in {"wilson": "wilson", "clopper-pearson": "beta", "wald": "normal"}.items():
        expected = proportion_confint(table.fp, table.non_events, 1 - level, theirs)
        assert interval(METRICS["false_positive_rate"], table, ours, level) == pytest.approx(
            expected, abs=1e-9
        )
    if all(table.cells):
        expected = Table2x2([table.cells[:2], table.cells[2:]]).riskratio_confint(1 - level)
        assert interval(METRICS["lr_plus"], table, "log", level) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(80))
def test_bounds_agree_with_brute_force(seed):
    dice, states = random.Random(seed), (NO, YES, UNKNOWN)
    rows = [(dice.choice(states), dice.choice(states)) for _ in range(dice.randint(0, 4))]
    unseen = dice.randint(0, 1)
    crosstab = Crosstab(tuple(rows.count(pair) for pair in itertools.product(states, states)))
    options = [
        list(itertools.product(*([NO, YES] if label == UNKNOWN else [label] for label in row)))
        for row in rows + [(UNKNOWN, UNKNOWN)] * unseen
    ]
    tables = [
        Table(c[1, 1], c[1, 0], c[0, 1], c[0, 0]) for c in map(Counter, itertools.product(*options))
    ]
    for name, bounds in (("recall", recall_bounds), ("precision", precision_bounds)):
        values = {METRICS[name].value(table) for table in tables} - {None}
        assert bounds(crosstab, unseen) == ((min(values), max(values)) if values else None)


@pytest.mark.parametrize(
    ("cells", "claims"),
    [
        # Finley's tornado forecasts, 1884.
        ((28, 23, 72, 2680), "{accuracy: 96.6%, false_alarm_ratio: 72%, csi: 23%, youden: 52%}"),
        # Altman and Bland, BMJ 1994;309:102.
        (
            (231, 27, 32, 54),
            "{ppv: 0.88, prevalence: 0.75}\nat_prevalence: {0.25: {ppv: 0.45, npv: 0.95}}",
        ),
        # 81 of 263, from Newcombe 1998.
        ((81, 5, 182, 9), "{ppv: {value: 0.308, interval: [0.2553, 0.3662], method: wilson}}"),
        # The first example of epiR's epi.tests.
        (
            (670, 74, 202, 640),
            "{tnr: {value: 0.76, interval: [0.73, 0.79], method: clopper-pearson},"
            " lr_plus: {value: 3.75, interval: [3.32, 4.24]}}",
        ),
    ],
)
def test_published_tables(check, cells, claims):
    assert found(check(journal(cells, claims=claims), cases(cells))) == []


def claimed(check, claims, cells=RARE, **keys):
    text = journal(cells, data="{path: none.csv, external: true}", claims=claims, **keys)
    report = check(text)
    return [f.check for f in report.findings if f.check != "data-not-verified"], words(report)


@pytest.mark.parametrize(
    "figure",
    [
        "15%",
        "15.4%",
        '"15,38 %"',
        "0.15",
        ".154",
        "2/13",
        "90/585",
        "1.5e-1",
        "0.15384615384615385",
    ],
)
def test_a_claim_holds_at_its_written_digits(check, figure):
    assert claimed(check, f"{{precision: {figure}}}")[0] == []


@pytest.mark.parametrize(
    "figure", ["15.0%", "0.150", "0.2", "16%", "15.39%", "3/20", "0", "1", "undefined"]
)
def test_a_claim_that_does_not_hold(check, figure):
    assert claimed(check, f"{{precision: {figure}}}")[0] == ["claim-mismatch"]


@pytest.mark.parametrize("figure", ["12%", "13%"])
def test_a_tie_may_be_rounded_either_way(check, figure):
    assert claimed(check, f"{{precision: {figure}}}", (1, 0, 7, 1))[0] == []


def test_a_wrong_claim_names_the_metric_that_it_is(check):
    says = "90% is the recall (90 of 100 events); precision is 15.38% (90 of 585 warnings)"
    assert says in claimed(check, "{precision: 90%}")[1]


def test_a_wrong_claim_does_not_look_like_the_true_value(check):
    assert "claimed as 15.3840%, but it is 15.385%" in claimed(check, "{precision: 15.3840%}")[1]


def test_undefined_is_not_zero(check):
    silent = (0, 3, 0, 7)
    assert claimed(check, "{precision: undefined, recall: 0}", silent)[0] == []
    assert claimed(check, "{precision: 0}", silent)[0] == ["claim-mismatch"]


@pytest.mark.parametrize(
    ("claims", "finding", "says"),
    [
        ("{precision: 15}", "invalid-field", "write 15%"),
        ("{precision: high}", "invalid-field", "not a figure"),
        ("{hit_rate: 90%}", "unknown-field", "recall or precision"),
        ("{false_alarm_rate: 5%}", "unknown-field", "false_positive_rate or false_discovery_rate"),
        ("{ppv: {value: 2/13, interval: [0.125, 0.183]}}", "interval-mismatch", "method: wald"),
        (
            "{ppv: {value: 2/13, interval: [0.2, 0.3], method: other}}",
            "interval-mismatch",
            "does not hold the value",
        ),
        (
            "{ppv: {value: 2/13, interval: [0.1269, 0.1853], level: 97.5%}}",
            "interval-mismatch",
            "the 97.5% Wilson",
        ),
    ],
)
def test_claims_that_are_refused(check, claims, finding, says):
    findings, text = claimed(check, claims)
    assert findings == [finding]
    assert says in text


def test_the_report_says_which_interval_fits(check):
    claims = (
        "{ppv: {value: 2/13, interval: [0.1256, 0.1857]}, f1: {value: 0.26, interval: [0.2, 0.3]}}"
    )
    verdicts = check(journal(RARE, claims=claims), cases(RARE)).groups[0].claims
    assert [(v.interval.status, v.interval.method) for v in verdicts] == [
        ("holds", "clopper-pearson"),
        ("not checked", None),
    ]


def test_figures_at_another_prevalence(check):
    text = journal(RARE, at_prevalence="{10%: {precision: 2/3, accuracy: 94.5%}, 1/2: }")
    report = check(text, cases(RARE))
    assert found(report) == []
    points = [(point.precision, point.npv) for point in report.groups[0].at_prevalence]
    assert points == [(Fraction(2, 3), Fraction(855, 865)), (Fraction(18, 19), Fraction(19, 21))]


@pytest.mark.parametrize(
    ("sampling", "findings"), [("random", ["recall-without-precision"]), ("case-control", [])]
)
def test_a_rescaled_precision_settles_recall_only_for_case_control(check, sampling, findings):
    coverage = f"{{population: All, expected: 10000, sampling: {sampling}}}"
    rescaled = "{10%: {precision: 2/3}}"
    assert claimed(check, "{recall: 90%}", coverage=coverage, at_prevalence=rescaled)[0] == findings


def test_bounds_put_back_rows_and_absent_cases(check):
    gaps = "[{kind: unknown, cases: 1, reason: Lost}, {kind: absent, cases: 2, reason: Lost}]"
    metrics = check(journal(expected=13, gaps=gaps), cases() + "u,,1\n").groups[0].metrics
    assert metrics["precision"].bounds == (Fraction(2, 8), Fraction(5, 8))
    assert metrics["recall"].bounds == (Fraction(2, 5), Fraction(5, 6))


@pytest.mark.parametrize(
    ("claim", "holds"),
    [("fpr: 0%", False), ("fpr: 0.00", False), ("tnr: 100%", False), ("tnr: 1.00", False),
     ("fpr: 0.1%", True), ("npv: 100%", True), ("for: 0", None)],
)  # fmt: skip
def test_none_and_all_are_exact(check, claim, holds):
    findings = {True: [], False: ["claim-mismatch"], None: ["unknown-field"]}[holds]
    assert claimed(check, f"{{{claim}}}", (9, 0, 1, 999))[0] == findings


@pytest.mark.parametrize("cells", [(1, 1, 1, 10**7), (5, 3, 0, 7), (9, 10**6, 10**9, 1), RARE])
def test_what_a_hint_offers_is_accepted(check, cells):
    offers = 0
    for name in METRICS:
        _, text = claimed(check, f'{{{name}: "0,3131"}}', cells)
        if offer := re.search(r"(?m)^write (.*)$", text):
            offers += 1
            assert "." not in offer[1]
            assert {*claimed(check, f"{{{name}: {offer[1]}}}", cells)[0]} <= {
                "recall-without-precision"
            }
    assert offers >= 18


@pytest.mark.parametrize(
    ("claims", "findings"),
    [
        ("{f1_score: 0.26, positive_predictive_value: 15%, negative_predictive_value: 99.9%}", []),
        ("{LR+: 18, LR-: {value: 0.105, interval: [0.058, 0.19]}}", []),
        ("{LR-: 0.1}", []),  # A ratio may be rounded by over 0.005.
        ('{LR+: "18,000"}', ["invalid-field"]),
        ("{ppv: {value: 2/13, interval: [0.1256, 0.1857], method: exact}}", []),
        ("{ppv: {value: 2/13, interval: [0.15, 0.15], method: other}}", ["interval-mismatch"]),
        ("{ppv: {value: 2/13, interval: [0.10, 0.14], method: other}}", ["interval-mismatch"]),
        ("{miss_rate: 10%}", ["recall-without-precision"]),
        ("{}\nat_prevalence: {10%: {recall: 90%, precision: 2/3}}", []),
        ("{}\nat_prevalence: {10%: {recall: 90%}, 1%: {ppv: 2/13}}", ["recall-without-precision"]),
    ],
)
def test_more_claims(check, claims, findings):
    assert claimed(check, claims)[0] == findings


def test_the_metrics_that_follow_the_prevalence():
    assert METRICS.keys() - PREVALENCE_DEPENDENT == {
        *("recall", "specificity", "false_positive_rate", "false_negative_rate"),
        *("balanced_accuracy", "youden", "lr_plus", "lr_minus"),
    }


def test_recall_needs_no_precision_that_is_undefined(check):
    assert claimed(check, "{recall: 0}", (0, 3, 0, 7))[0] == []
