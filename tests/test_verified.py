"""A report says "verified" only of what the rows or arithmetic confirmed."""

import pytest
from studies import DAYS, WEEK, cases, found, journal, quiet_at

from journal_check import Report


def states(report):
    return {str(requirement.name): requirement.state for requirement in report.requirements}


def test_a_grid_is_verified_until_a_check_on_it_fails(check):
    names = "Dates", "Coverage and case flow", "Absent cases"
    report = check(*quiet_at(DAYS, WEEK))
    assert [states(report)[name] for name in names] == ["verified"] * 3
    assert "5 expected, verified on a grid" in Report((report,)).render()
    for times in (DAYS[1:], [*DAYS, DAYS[0]], [*DAYS, "2024-02-01"]):
        report = check(*quiet_at(times, WEEK))
        assert "verified" not in [states(report)[name] for name in names]
        assert ", verified" not in Report((report,)).render()


def test_a_period_with_no_grid_is_declared_beside_the_rows_own(check):
    report = check(*quiet_at(DAYS, "expected: 5, from: 2020-01-01, to: 2024-12-31"))
    assert states(report)["Dates"] == "only declared"
    assert "the rows run from 2024-01-15 to 2024-01-19" in Report((report,)).render("markdown")
    coverage = "expected: 5, from: 2024-01-15, to: 2024-01-19, max_silence: 2d"
    report = check(*quiet_at(DAYS, coverage))
    assert (states(report)["Dates"], report.groups[0].metrics["npv"].interval) == ("verified", None)


@pytest.mark.parametrize(("closed", "is_verified"), [("2024-01-15", True), ("2024-01-16", False)])
def test_trading_days_that_closed_takes_out_are_listed(check, closed, is_verified):
    days = [day for day in DAYS[1:] if day != closed]
    report = check(*quiet_at(days, f"{WEEK}, calendar: XNYS, closed: [{closed}]"))
    assert (report.status, report.coverage.is_verified) == ("pass", is_verified)
    assert (f"open: {closed}" in Report((report,)).render()) != is_verified


@pytest.mark.parametrize(
    ("cells", "score", "state"),
    [
        ((0, 0, 0, 1), "0", "verified"),
        ((0, 0, 0, 1), "", "only declared"),
        ((0, 1, 0, 0), "0", "skipped"),
    ],
)
def test_a_threshold_is_verified_by_rows_that_met_it(check, cells, score, state):
    text = journal(cells, rule="{column: warning, score: p, above: 1}")
    assert states(check(text, f"event,warning,p\n0,0,{score}\n"))["Rule and threshold"] == state


def test_a_wrong_total_does_not_match_the_rows(check):
    by_topic = states(check(journal(counts="{tp: 2, fn: 1, fp: 3, tn: 4, total: 11}")))
    assert (by_topic["Counts match the rows"], by_topic["Every row readable"]) == (
        "skipped",
        "verified",
    )


def test_a_claim_on_a_contradicted_table_never_holds(check):
    report = check(journal((2, 1, 0, 7), claims="{precision: 100%}"), cases())
    assert (found(report), report.groups[0].claims) == (["count-mismatch study.yaml:5"], ())
    assert "claim-mismatch" in [note.check for note in report.skipped]
    assert states(report)["Claimed figures"] == "skipped"


def test_an_interval_for_independent_cases_is_only_declared_on_a_grid(check):
    claims = "{npv: {value: 1, interval: [56.6%, 100%]}}"
    assert (
        states(check(*quiet_at(DAYS, "expected: 5", claims=claims)))["Claimed intervals"]
        == "verified"
    )
    report = check(*quiet_at(DAYS, WEEK, claims=claims))
    assert (found(report), states(report)["Claimed intervals"]) == ([], "only declared")
    assert "95% interval 56.6% to 100%" in Report((report,)).render("markdown")
