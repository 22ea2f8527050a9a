"""Other rules, dependent cases and episodes."""

import random
import statistics
from datetime import date, timedelta
from itertools import groupby

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.special import stdtrit
from statsmodels.stats.contingency_tables import mcnemar as their_mcnemar
from studies import DAYS, WEEK, cases, counts, found, journal, quiet_at, write

import journal_check
from journal_check.report.formats import FORMATS
from journal_check.stats.clusters import Spread
from journal_check.stats.intervals import wilson
from journal_check.stats.metrics import METRICS
from journal_check.stats.odds import mcnemar
from journal_check.stats.student import two_sided_t
from journal_check.stats.table import Table

FOUR = (1, 1, 1, 1)
TWO = "event,warning,b,group\n1,1,0,x\n1,0,0,x\n0,1,1,y\n0,0,0,y\n"
OF_B = counts(0, 2, 1, 1)


def with_b(inner=f"counts: {OF_B}", **keys):
    return journal(FOUR, **{"other_rules": f"{{b: {{{inner}}}}}"} | keys)


@pytest.mark.parametrize(
    ("text", "finding"),
    [
        (with_b(), None),
        (with_b("column: b"), "missing-field"),
        (with_b(f"counts: {counts(*FOUR)}"), "count-mismatch"),
        (with_b("counts: {tp: 0, fn: 2, fp: 1, tn: 1, total: 5}"), "counts-do-not-sum"),
        (with_b(f"counts: {OF_B}, claims: {{ppv: 50%}}"), "claim-mismatch"),
        (with_b(f"counts: {OF_B}, claims: {{recall: 0}}"), "recall-without-precision"),
        (with_b(f"counts: {OF_B}, definition: TBD"), "placeholder-text"),
        (with_b(f"counts: {OF_B}, column: event"), "invalid-field"),
        (with_b(f"counts: {OF_B}, groups: {{z: }}"), "invalid-field"),
        (
            with_b(
                f"counts: {OF_B}, groups: {{X: {{counts: {OF_B}}}}}",
                groups=f"{{x: {{counts: {counts(1, 1, 0, 0)}}}}}",
            ),
            "count-mismatch",
        ),
        (
            with_b(gaps="[{kind: excluded, cases: 0, reason: Odd, where: {b: 7}}]"),
            "selected-on-outcome",
        ),
        (
            with_b(
                f"counts: {counts(0, 2, 2, 0)}, positive: [1, x], negative: [0, y], column: group"
            ),
            "count-mismatch",
        ),
    ],
)
def test_whatever_is_checked_of_the_rule_is_checked_of_each(check, text, finding):
    assert [finding.check for finding in check(text, TWO).findings] == [finding] * bool(finding)


def test_a_row_that_any_rule_leaves_unknown_is_counted_for_none(check):
    text = with_b(expected=5, gaps="[{kind: unknown, cases: 1, reason: Lost}]")
    assert found(check(text, TWO + "0,0,,y\n")) == []


@pytest.mark.parametrize(
    ("cells", "holds"), [((0, 2, 1, 1), True), ((1, 2, 0, 1), False), ((0, 2, 1, 2), False)]
)
def test_with_no_rows_the_rules_must_have_the_same_cases(check, cells, holds):
    report = check(with_b(f"counts: {counts(*cells)}", data="{path: x.csv, external: true}"))
    assert report.status == ("unverified" if holds else "fail")


@pytest.mark.parametrize(("rules", "findings"), [(100, []), (101, ["invalid-field study.yaml:6"])])
def test_the_limit_on_rules(check, rules, findings):
    listed = ", ".join(
        f"r{n}: {{score: b, above: 0.{n + 1}, counts: {OF_B}}}" for n in range(rules)
    )
    assert found(check(journal(FOUR, other_rules=f"{{{listed}}}"), TWO)) == findings


def test_count_and_update_write_the_other_rules(check, command):
    groups = "{x: {apart_from: y}, y: }"
    check(with_b("definition: 'B: two'", counts=None, groups=groups), TWO)
    printed = command("count", "study.yaml").out
    assert command("update").status == 0
    report = check(journal(FOUR, counts=None) + printed, TWO)
    assert (found(report), report.other_rules[0].definition.text, "apart_from" in printed) == (
        [],
        "B: two",
        True,
    )
    assert [group.recounted.cells for group in report.other_rules[0].groups] == [
        (0, 2, 1, 1),
        (0, 2, 0, 0),
        (0, 0, 1, 1),
    ]


@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("Specificity 50%", "holds"),
        ("Rule b had a recall of 0%", "holds"),
        ("Rule b had a recall of 50%", "fails"),
    ],
)
def test_a_quote_may_be_about_another_rule(check, text, state):
    write("a.md", text)
    assert [quote.state for quote in check(with_b(quoted_in="a.md"), TWO).quotes] == [state]


@pytest.mark.parametrize("name", ["text", "markdown", "html"])
def test_a_report_shows_every_rule(check, name):
    page = " ".join(journal_check.Report((check(with_b(), TWO),)).render(name).split())
    assert "2 rules were tried" in page
    paired = "only the first rule warns on 1, and only this one on 0 (McNemar p = 1"
    assert (paired in page) == (name != "text")


@pytest.mark.parametrize("pair", [(0, 0), (0, 5), (3, 3), (78, 22), (4000, 4200), (1, 900)])
def test_mcnemar_agrees_with_statsmodels(pair):
    assert mcnemar(*pair) == pytest.approx(
        their_mcnemar([[0, pair[0]], [pair[1], 0]]).pvalue, rel=1e-9
    )


def clustered(dice, patients):
    """Each patient has their own chance of a warning, with a mean of 0.3."""
    chances = dice.beta(0.3, 0.7, patients)
    ids = np.repeat(np.arange(patients), dice.integers(1, 30, patients))
    return ids, (dice.random(len(ids)) < chances[ids]).astype(int)


@pytest.mark.parametrize("seed", range(8))
def test_the_standard_error_agrees_with_statsmodels(check, seed):
    dice = np.random.default_rng(seed)
    ids, warnings = clustered(dice, 25)
    events, sites = dice.choice(["0", "1", ""], len(ids)), dice.integers(2, size=len(ids))
    rows = "".join(
        f"{'p' * 300 * (seed % 2)}{n},{e},{w},{s}\n"
        for n, e, w, s in zip(ids, events, warnings, sites, strict=True)
    )
    text = journal(data="{path: cases.csv, cluster: patient}", groups="{a: {where: {site: 1}}}")
    report = check(text, "patient,event,warning,site\n" + rows)
    for group, inside in zip(report.groups, (sites >= 0, sites == 1), strict=True):
        selected = (events == "1") & inside
        fit = sm.OLS(warnings[selected], np.ones(selected.sum())).fit(
            cov_type="cluster", cov_kwds={"groups": ids[selected]}
        )
        recall = group.metrics["recall"]
        assert (recall.standard_error, recall.clusters) == (
            pytest.approx(fit.bse[0]),
            len(set(ids[selected])),
        )


@pytest.mark.parametrize("patients", [10, 30, 100])
def test_the_interval_covers_the_truth_where_wilsons_does_not(patients):
    dice, ours, theirs = np.random.default_rng(patients), 0, 0
    for _ in range(300):
        ids, warnings = clustered(dice, patients)
        cells = [
            np.bincount(ids, warnings).astype(int),
            np.bincount(ids, 1 - warnings).astype(int),
            *[np.zeros(patients, int)] * 2,
        ]
        table = Table(*(int(cell.sum()) for cell in cells))
        spread = Spread([[int(a @ b) for b in cells] for a in cells], [0, 0, 0, patients])
        low, high = spread.interval(METRICS["recall"], table)
        ours += low <= 0.3 <= high
        low, high = wilson(table.tp, table.events)
        theirs += low <= 0.3 <= high
    assert 0.86 <= ours / 300 <= 0.99
    assert theirs / 300 < 0.6


def by_patient(check, patients, **keys):
    rows = "".join(f"{n},1,1\n{n},0,0\n{n},0,{n % 2}\n" for n in range(patients))
    cells = patients, 0, patients // 2, patients * 2 - patients // 2
    return check(
        journal(cells, data="{path: cases.csv, cluster: p}", **keys), "p,event,warning\n" + rows
    )


def test_ten_clusters_are_the_fewest(check):
    assert by_patient(check, 9).groups[0].metrics["recall"].interval is None
    # With no miss, the size is the number of clusters.
    assert by_patient(check, 10).groups[0].metrics["recall"].interval == pytest.approx(
        (10 / (10 + 2.262157**2), 1)
    )


@pytest.mark.parametrize(
    ("ends", "method", "status"),
    [
        ("66.1%, 100%", "cluster", "holds"),
        ("66.1%, 100%", "null", "holds"),
        ("72.2%, 100%", "wilson", "not checked"),
        ("72.2%, 100%", "cluster", "wrong"),
    ],
)
def test_a_claimed_interval_with_clusters(check, ends, method, status):
    report = by_patient(
        check, 10, claims=f"{{tpr: {{value: 1, interval: [{ends}], method: {method}}}}}"
    )
    assert report.groups[0].claims[0].interval.status == status


@pytest.mark.parametrize(("block", "clusters"), [("1mo", 3), ("3mo", 2), ("1w", 6), ("10d", 4)])
def test_blocks_follow_the_calendar_of_the_zone(check, block, clusters):
    times = [f"{date(2024, 2, 28) + timedelta(n)} 22:00Z" for n in range(33)]
    coverage = f"from: 2024-02-29, to: 2024-04-01, every: 1d, timezone: Asia/Tokyo, block: {block}"
    assert check(*quiet_at(times, coverage)).groups[0].metrics["npv"].clusters == clusters


@pytest.mark.parametrize(
    ("keys", "finding"),
    [
        ({"data": "{path: cases.csv, cluster: note}"}, "invalid-value"),
        (
            {
                "data": "{path: cases.csv, cluster: id}",
                "coverage": "{population: All, expected: 10, block: 1d}",
            },
            "invalid-field",
        ),
        ({"coverage": "{population: All, expected: 10, block: 1d}"}, "missing-column"),
        ({"claims": "{episode_recall: 1}"}, "invalid-field"),
        ({"claims": "{ppv: {value: 0.4, interval: [0.1, 0.9], method: cluster}}"}, "invalid-field"),
        (
            {
                "groups": f"{{a: {{where: {{id: c1}}, apart_from: a, counts: {counts(1, 0, 0, 0)}}}}}"
            },
            "invalid-field",
        ),
    ],
)
def test_keys_that_do_not_go_together(check, keys, finding):
    assert [finding.check for finding in check(journal(**keys), cases(note="")).findings] == [
        finding
    ]


@pytest.mark.parametrize(
    ("data", "findings"),
    [("cases.csv", []), ("{path: cases.csv, cluster: b}", ["groups-overlap cases.csv:5"])],
)
def test_groups_apart_share_no_cluster(check, data, findings):
    groups = f"{{x: {{counts: {counts(1, 1, 0, 0)}}}, y: {{apart_from: X, counts: {counts(0, 0, 1, 1)}}}}}"
    assert found(check(journal(FOUR, data=data, groups=groups), TWO)) == findings


def runs(cases, label):
    return [list(run) for is_on, run in groupby(cases, lambda case: case[label] == 1) if is_on]


@pytest.mark.parametrize("seed", range(30))
def test_episodes_are_those_of_a_naive_walk(check, seed):
    dice, first = random.Random(seed), date(2024, 1, 1)
    rows = [
        {
            "series": name,
            "slot": n,
            "event": dice.choice([0, 1, 1, 0, 1, ""]),
            "warning": dice.choice([0, 0, 1]),
            "x": dice.randrange(2),
        }
        for name in "AB"
        for n in range(40)
        if dice.random() < 0.9
    ]
    lines = [
        f"{r['series']},{first + timedelta(r['slot'])},{r['event']},{r['warning']},{r['x']}"
        for r in dice.sample(rows, len(rows))
    ]
    coverage = "{population: Bars, from: 2024-01-01, to: 2024-02-09, every: 1d, series: [A, B]}"
    report = check(
        journal(coverage=coverage, groups="{x: {where: {x: 1}}}"),
        "\n".join(["series,time,event,warning,x", *lines]),
    )
    series = [
        [row for row in rows if row["series"] == name and row["event"] != ""] for name in "AB"
    ]
    for group, least in zip(report.groups, (0, 1), strict=True):
        episodes, alarms = (
            [run for lane in series for run in runs(lane, label) if run[0]["x"] >= least]
            for label in ("event", "warning")
        )
        delays = [
            hits[0][0]["slot"] - run[0]["slot"]
            for run in episodes
            if (hits := runs(run, "warning"))
        ]
        false = sum(not runs(run, "event") for run in alarms)
        assert group.episodes == (
            len(episodes),
            len(delays),
            len(alarms),
            false,
            statistics.median(delays) if delays else None,
        )


def test_episodes_are_claimed_and_quoted_beside_the_share_of_time(check):
    rows = "time,event,warning\n" + "".join(
        f"{day},{e},{w}\n" for day, e, w in zip(DAYS, "11010", "01111", strict=True)
    )
    write(
        "a.md", "It caught 2 of 2 incidents, and 1 of 1 alarms was right. It finds 100% of events."
    )
    claims = "{episode_recall: 100%, alarm_precision: 1/2}"
    text = journal(
        (2, 1, 2, 0), coverage=f"{{population: Bars, {WEEK}}}", claims=claims, quoted_in="a.md"
    )
    report = check(text, rows)
    assert [verdict.holds for verdict in report.groups[0].claims] == [True, False]
    assert [quote.state for quote in report.quotes] == ["holds", "holds", "fails"]
    run = journal_check.Report((report,))
    assert all(map(run.render, FORMATS))
    page = " ".join(run.render("markdown").split())
    assert "warned 80.00% of the time; a rule that always warns catches every episode" in page
    assert "coverage.block" in page


@pytest.mark.parametrize("freedom", [9, 10, 11, 30, 99, 2000, 2001, 10**6])
@pytest.mark.parametrize("level", [0.01, 0.5, 0.8, 0.95, 0.99, 0.9999])
def test_students_t_is_scipys(freedom, level):
    assert two_sided_t(level, freedom) == pytest.approx(stdtrit(freedom, (1 + level) / 2), rel=1e-9)
