"""Each check's exact findings."""

import pytest
from studies import DAYS, RARE, TEN, WEEK, cases, counts, found, journal, quiet_at, words

import journal_check
from journal_check.checks import CHECKS

SCORES = "id,event,warning,score\na,1,1,0.7\nb,1,0,0.69\nc,0,1,0.9\nd,0,0,0.1\n"
EXTERNAL = "{path: elsewhere.csv, external: true}"
CASE_CONTROL = "{population: Enrolled, expected: 10, sampling: case-control}"

EXAMPLES = {
    "journal-unreadable": (
        journal() + "gaps: []\n",
        cases(),
        "study.yaml:6",
        '"gaps" is given twice, first on line 4',
    ),
    "missing-field": (
        journal(counts="{tp: 2, fn: 1, fp: 3, total: 6}"),
        cases(),
        "study.yaml:5",
        "counts.tn is missing",
    ),
    "invalid-field": (
        journal((2, 1, -3, 10)),
        cases(),
        "study.yaml:5",
        'counts.fp, "-3", is not a whole number from 0 to 10^15',
    ),
    "unknown-field": (
        journal(titel="Springs"),
        cases(),
        "study.yaml:6",
        "titel is not a known key",
    ),
    "placeholder-text": (
        journal(event="TBD"),
        cases(),
        "study.yaml:1",
        'event.definition, "TBD", is a placeholder',
    ),
    "data-missing": (journal(data="gone.csv"), cases(), "study.yaml:2", "gone.csv is not there"),
    "data-not-verified": (
        journal(data=EXTERNAL),
        cases(),
        "study.yaml:2",
        "elsewhere.csv is not there, so only the journal's own arithmetic was checked",
    ),
    "data-unreadable": (
        journal(),
        cases(yes="да", no="нет").encode("cp1251"),
        "cases.csv:2",
        "this line is not text in the UTF-8 encoding",
    ),
    "missing-column": (
        journal(),
        cases().replace("warning", "alert"),
        "study.yaml:2",
        'the data file has no column "warning"; line 1 has "id", "event" and "alert"',
    ),
    "duplicate-column": (
        journal(),
        cases(Event="0"),
        "cases.csv:1",
        'the header has "event" more than once',
    ),
    "malformed-row": (
        journal(),
        cases().replace("c2,1,1", "c2,1"),
        "cases.csv:3",
        "this row has 2 fields, but the header has 3",
    ),
    "no-cases": (
        journal(),
        "id,event,warning\n",
        "study.yaml:2",
        "the data file has a header but no cases",
    ),
    "invalid-value": (
        journal(),
        cases().replace("c4,0", "c4,2"),
        "cases.csv:5",
        '"event" has "2", where yes, no or unknown should be',
    ),
    "duplicate-case": (
        journal(),
        cases().replace("c9,", " c2 ,"),
        "cases.csv:10",
        'the id "c2" is also on line 3',
    ),
    "threshold-mismatch": (
        journal((1, 1, 1, 1), rule="{column: warning, score: score, above: 0.7}"),
        SCORES,
        "cases.csv:2",
        '"warning" disagrees with "score" above 0.7 in 1 row',
    ),
    "counts-do-not-sum": (
        journal(counts="{tp: 2, fn: 1, fp: 3, tn: 4, total: 11}"),
        cases(),
        "study.yaml:5",
        "counts.total is 11, but tp + fn + fp + tn = 2 + 1 + 3 + 4 = 10",
    ),
    "count-mismatch": (
        journal((2, 1, 2, 5)),
        cases(),
        "study.yaml:5",
        "fp is 2 and tn is 5, but the rows give 3 and 4",
    ),
    "ungrouped-cases": (
        journal(counts=None, groups=f"{{a: {{where: {{id: c1}}, counts: {counts(1, 0, 0, 0)}}}}}"),
        cases(),
        "cases.csv:3",
        "found 9 counted cases in no group",
    ),
    "groups-overlap": (
        journal(
            groups=f"{{a: {{counts: {counts(*TEN)}}}, b: {{where: {{id: c2}}, apart_from: a, counts: {counts(1, 0, 0, 0)}}}}}"
        ),
        cases(group="a"),
        "cases.csv:3",
        '1 case of "b" is in "a" too',
    ),
    "no-true-negatives": (
        journal((2, 1, 3, 0)),
        cases((2, 1, 3, 0)),
        "study.yaml:2",
        "every counted case (6) is an event or a warning",
    ),
    "outside-coverage": (
        *quiet_at([*DAYS, "2024-01-20"], WEEK),
        "cases.csv:7",
        "2024-01-20 is outside the period that coverage gives",
    ),
    "coverage-mismatch": (
        journal(expected=12),
        cases(),
        "study.yaml:3",
        "12 cases are expected, but 10 counted and 0 in gaps make 10",
    ),
    "undeclared-gap": (
        journal(expected=11),
        cases() + "c11,1,NA\n",
        "cases.csv:12",
        "found 1 row with an unknown label, in no gap",
    ),
    "gap-mismatch": (
        journal(gaps="[{kind: unknown, cases: 2, reason: Lost}]"),
        cases(),
        "study.yaml:4",
        "gaps[1].cases is 2, but it holds 0 unknown rows",
    ),
    "selected-on-outcome": (
        journal(
            (2, 1, 0, 4),
            10,
            gaps="[{kind: excluded, cases: 3, reason: Noise, where: {Event: 0, warning: 1}}]",
        ),
        cases(),
        "study.yaml:4",
        'gaps[1] selects by the outcome, in "Event" and "warning"',
    ),
    "lopsided-gaps": (
        journal((2, 1, 5, 80), 93, gaps="[{kind: unknown, cases: 5, reason: Unclear}]"),
        cases((2, 1, 10, 80)).replace(",0,1", ",,1", 5),
        "study.yaml:4",
        "in gaps[1], 5 of 5 rows are warnings (100.00%), against 7.95% of the counted rows",
    ),
    "suspect-exclusion": (
        journal(
            (1, 1, 1, 0),
            4,
            rule="{score: score, at_least: 0.7}",
            gaps="[{kind: excluded, cases: 1, reason: Low, where: {score: {to: 0.1}}}]",
            ignore="{no-true-negatives: Few cases}",
        ),
        SCORES,
        "study.yaml:4",
        'gaps[1] selects by a score or a rater, in "score"',
    ),
    "claim-mismatch": (
        journal(RARE, claims="{precision: 90%}"),
        cases(RARE),
        "study.yaml:6",
        "precision is claimed as 90%, but it is 15.38% (90 of 585 warnings)",
    ),
    "interval-mismatch": (
        journal(RARE, claims="{ppv: {value: 2/13, interval: [0.15, 0.16]}}"),
        cases(RARE),
        "study.yaml:6",
        "the interval of ppv is claimed as 0.15 to 0.16, "
        "but the 95% Wilson interval is 12.69% to 18.53%",
    ),
    "recall-without-precision": (
        journal(claims="{sensitivity: 2/3}"),
        cases(),
        "study.yaml:6",
        "sensitivity is claimed without precision, which is 40.00% (2 of 5 warnings)",
    ),
    "quote-mismatch": (
        journal(title="A rule with 90% precision"),
        cases(),
        "study.yaml:6",
        '"90% precision" does not hold: precision is 40.00% (2 of 5 warnings)',
    ),
    "no-quotes": (
        journal(quoted_in="cases.csv"),
        cases(),
        "study.yaml:6",
        "no figure was recognised in cases.csv",
    ),
    "prevalence-dependent-claim": (
        journal(coverage=CASE_CONTROL, claims="{npv: 80%, accuracy: 60%}"),
        cases(),
        "study.yaml:6",
        "in a case-control sample, the chosen share of events sets npv and accuracy",
    ),
}
WARNINGS = {
    "no-quotes",
    "lopsided-gaps",
    "recall-without-precision",
    "prevalence-dependent-claim",
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_one_cause_gives_one_finding(check, name):
    text, rows, place, message = EXAMPLES[name]
    report = check(text, rows)
    assert found(report) == [f"{name} {place}"]
    assert report.findings[0].message == message
    assert report.findings[0].hint
    assert report.findings[0].severity == ("warning" if name in WARNINGS else "error")
    is_unmet = any(requirement.is_unmet for requirement in report.requirements)
    assert is_unmet == (report.status == "fail")


def test_every_check_has_an_example_and_a_page():
    assert set(CHECKS) - set(EXAMPLES) == {  # Each has a file of tests.
        "data-not-tracked",
        "ambiguous-quote",
        "unrecorded-change",
        "not-reproduced",
        "looks-ahead",
        "unsettled-label",
        "stale-cases",
    }
    assert all(len(check.parts) == 3 for check in CHECKS.values())


def test_a_sound_journal_passes_with_nothing_skipped(check):
    report = check()
    assert (report.status, report.findings, report.skipped) == ("pass", (), ())
    assert report.groups[0].recounted.cells == TEN


@pytest.mark.parametrize("cells", [(0, 3, 0, 7), (0, 0, 3, 7), (0, 0, 0, 1)])
def test_a_poor_rule_is_no_finding(check, cells):
    assert found(check(journal(cells), cases(cells))) == []


@pytest.mark.parametrize(
    ("declared", "cause"),
    [
        ((2, 3, 1, 4), "fp and fn are swapped"),
        ((4, 1, 3, 2), "tp and tn are swapped"),
        ((4, 3, 1, 2), "both labels are inverted"),
        ((3, 4, 2, 1), "the event's labels are inverted"),
        ((1, 2, 4, 3), "the warning's labels are inverted"),
        ((2, 1, 4, 4), 'unknown rows were counted as "no"'),
    ],
)
def test_a_mismatch_names_its_likely_cause(check, declared, cause):
    text = journal(declared, 11, gaps="[{kind: unknown, cases: 1, reason: Lost}]")
    report = check(text, cases() + "c11,,1\n")
    assert found(report) == ["count-mismatch study.yaml:5"]
    assert cause in report.findings[0].advice
    assert report.findings[0].paste == f"counts: {counts(*TEN)}"


def test_many_bad_rows_are_one_finding(check):
    (finding,) = check(journal(RARE), cases(RARE).replace(",0,0", ",0,maybe")).findings
    assert (finding.count, finding.lines) == (9405, (597, 598, 599, 600, 601))


def test_checks_after_a_broken_input_are_skipped_visibly(check):
    report = check(journal((9, 9, 9, 9)), cases().replace("c4,0", "c4,maybe"))
    assert found(report) == ["invalid-value cases.csv:5"]
    assert "count-mismatch" in [note.check for note in report.skipped]
    states = {str(requirement.name): requirement.state for requirement in report.requirements}
    assert states["Counts match the rows"] == "skipped"


def test_an_incomplete_table_is_not_said_to_match(check):
    report = check(journal(counts="{tp: 2, fn: 1, total: 3}"))
    states = {str(requirement.name): requirement.state for requirement in report.requirements}
    assert states["Counts match the rows"] == "skipped"
    assert states["Four counts sum to the total"] == "missing"


def test_with_no_id_and_no_grid_the_report_says_so(check):
    report = check(rows=cases().replace("id,", "name,"))
    assert report.status == "pass"
    assert [note.check for note in report.skipped] == ["duplicate-case"]


def test_every_row_in_a_gap_is_no_cases(check):
    text = journal(
        (0, 0, 0, 0), 10, gaps="[{kind: excluded, cases: 10, reason: Pilot, where: {site: a}}]"
    )
    assert found(check(text, cases(site="a"))) == ["no-cases study.yaml:4"]


class TestExternalData:
    def test_it_is_unverified_even_when_waived(self, check):
        report = check(journal(data=EXTERNAL, ignore="{data-not-verified: On the ward's server}"))
        assert (report.status, report.findings) == ("unverified", ())
        assert report.groups[0].recounted is None
        assert report.groups[0].metrics["precision"].value == 0.4

    def test_it_is_checked_when_it_is_there(self, check):
        report = check(journal((2, 3, 1, 4), data=EXTERNAL), file="elsewhere.csv")
        assert found(report) == ["count-mismatch study.yaml:5"]

    @pytest.mark.parametrize(("expected", "holds"), [(19, False), (20, True), (21, False)])
    def test_disjoint_groups_must_add_up(self, check, expected, holds):
        groups = f"{{a: {{counts: {counts(*TEN)}}}, b: {{counts: {counts(*TEN)}}}}}"
        report = check(journal(expected=expected, data=EXTERNAL, counts=None, groups=groups))
        assert report.status == ("unverified" if holds else "fail")

    @pytest.mark.parametrize(("expected", "holds"), [(9, False), (15, True), (21, False)])
    def test_groups_that_may_overlap_give_bounds(self, check, expected, holds):
        groups = (
            f"{{a: {{where: {{x: 1}}, counts: {counts(*TEN)}}}, b: {{counts: {counts(*TEN)}}}}}"
        )
        report = check(journal(expected=expected, data=EXTERNAL, counts=None, groups=groups))
        assert report.status == ("unverified" if holds else "fail")

    def test_a_group_cannot_exceed_the_whole(self, check):
        report = check(journal(data=EXTERNAL, groups=f"{{a: {{counts: {counts(3, 0, 0, 0)}}}}}"))
        assert found(report) == ["data-not-verified study.yaml:2", "count-mismatch study.yaml:6"]

    @pytest.mark.parametrize(
        ("tp", "where", "holds"), [(1, "", True), (2, "", False), (2, ", where: {x: 1}", True)]
    )
    def test_groups_by_name_cannot_exceed_it_together(self, check, tp, where, holds):
        groups = (
            f"{{a: {{counts: {counts(1, 0, 0, 0)}}}, b: {{counts: {counts(tp, 0, 0, 0)}{where}}}}}"
        )
        report = check(journal(data=EXTERNAL, groups=groups))
        assert found(report)[1:] == ["count-mismatch study.yaml:6"] * (not holds)

    @pytest.mark.parametrize(("size", "holds"), [(2, True), (3, False)])
    def test_a_gap_cannot_exceed_its_slots(self, check, size, holds):
        where = "{series: B, time: [2024-01-15, 2024-01-18, 2024-01-18, 2024-01-19]}"
        gaps = f"[{{kind: absent, cases: {size}, reason: Down, where: {where}}}]"
        coverage = f"{WEEK}, series: {{A: , B: {{from: 2024-01-16}}}}"
        report = check(*quiet_at(range(9 - size), coverage, data=EXTERNAL, gaps=gaps))
        assert found(report)[1:] == ["gap-mismatch study.yaml:4"] * (not holds)

    def test_it_fails_the_run_unless_the_caller_allows_it(self, check, command):
        assert check(journal(data=EXTERNAL)).status == "unverified"
        done = command("--format", "github")
        assert (done.status, done.out[:8]) == (1, "::error ")
        assert command("--allow-unverified").status == 0
        report = journal_check.check(allow_unverified=True)
        assert (report.ok, report.journals[0].status) == (True, "unverified")
        check(journal(data="gone.csv"))
        assert command("--allow-unverified").status == 1

    def test_a_grid_is_compared_with_the_declared_counts(self, check):
        report = check(*quiet_at(DAYS[1:], WEEK, data=EXTERNAL))
        assert found(report)[1] == "coverage-mismatch study.yaml:3"


class TestWaivers:
    def test_a_waived_finding_is_listed_with_its_reason(self, check):
        cells = (2, 0, 3, 0)
        report = check(journal(cells, ignore="{No-True-Negatives: Always warns}"), cases(cells))
        assert (report.status, report.findings) == ("pass", ())
        assert [(f.check, f.reason) for f in report.waived] == [
            ("no-true-negatives", "Always warns")
        ]

    @pytest.mark.parametrize(
        ("ignore", "finding", "says"),
        [
            ("{count-mismatch: Near enough}", "invalid-field", "cannot be waived"),
            ("{lopsided-gap: Known}", "invalid-field", "did you mean lopsided-gaps?"),
            ("{lopsided-gaps: }", "invalid-field", "has no reason"),
            ("{lopsided-gaps: TODO}", "placeholder-text", "placeholder"),
            ("[lopsided-gaps]", "invalid-field", "not a mapping"),
        ],
    )
    def test_a_bad_waiver_is_refused(self, check, ignore, finding, says):
        report = check(journal(ignore=ignore))
        assert found(report) == [f"{finding} study.yaml:6"]
        assert says in words(report)

    def test_a_waiver_with_no_reason_waives_nothing(self, check):
        cells = (2, 0, 3, 0)
        report = check(journal(cells, ignore="{no-true-negatives: TODO}"), cases(cells))
        assert found(report) == ["no-true-negatives study.yaml:2", "placeholder-text study.yaml:6"]
