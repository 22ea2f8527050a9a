"""Files as programs export them: archives, JSON Lines, bounds, epochs, and rows off the grid."""

import pytest
from packed import PACKED, PACKERS, zipped
from studies import DAYS, WEEK, cases, found, journal, quiet_at, words, write


@pytest.mark.parametrize("end", PACKERS)
def test_a_cut_or_misnamed_archive_names_its_cause(check, end):
    whole, text = PACKERS[end](cases().encode()), journal(data=f"c.csv{end}")
    assert found(check(text, whole, f"c.csv{end}")) == []
    for content in (whole[:-9], cases().encode()):
        assert f"not a {end} archive" in words(check(text, content, f"c.csv{end}"))


@pytest.mark.parametrize(
    ("name", "content", "says"),
    [
        ("c.zip", zipped(a=cases(), b=cases()), "holds 2 files"),
        ("c.zip", zipped(), "holds 0 files"),
        ("c.zip", zipped(**{"c.xlsx": PACKED["c.xlsx"]}), "unpack it"),
        ("c.jsonl", '{"событие": 1}'.encode("cp1251"), "data.encoding"),
        ("c.sav", b"$FL2", "SPSS"),
        ("c.DTA", b"<stata_dta>", "Stata"),
        ("c.sas7bdat", b"\0", "SAS"),
        ("c.json", PACKED["c.jsonl"], "name it .jsonl"),
        ("c.csv", "Price,event,warning\nTicker,A,A\nDate,,\n2024-01-02,1,1\n", "yfinance"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_read_is_named(check, name, content, says):
    report = check(journal(data=name), content, name)
    assert len(report.findings) == 1
    assert says in words(report)


_HIT = '{"id": 1, "event": true, "warning": 1}\n'


@pytest.mark.parametrize(
    ("rest", "findings"),
    [
        ('{"warning": 0, "event": false, "id": 2, "more": [{}]}', []),
        ('\r\n {"id": "b", "event": "no", "warning": 0.0}\r\n', []),
        ('{"id": 18446744073709551617, "event": 0, "warning": 0}\n', []),
        ('\n{"id": 1.0, "event": false, "warning": 0}\n', ["duplicate-case c.jsonl:3"]),
        ('{"id": 2, "event": false, "warning": 7}\n', ["invalid-value c.jsonl:2"]),
        ('{"id": 2, "event": [0], "warning": 0}\n', ["data-unreadable c.jsonl:2"]),
        ('{"id": 2, "event": false, "warn', ["malformed-row c.jsonl:2"]),
        ('{"id": 2, "event": true, "event": false, "warning": 0}\n', ["malformed-row c.jsonl:2"]),
        ("null\n", ["malformed-row c.jsonl:2"]),
    ],
)
@pytest.mark.parametrize("header_lines", [1, 100])
def test_json_lines(check, monkeypatch, header_lines, rest, findings):
    monkeypatch.setattr("journal_check.sources.json_lines.HEADER_LINES", header_lines)
    assert found(check(journal((1, 0, 0, 1), data="c.jsonl"), _HIT + rest, "c.jsonl")) == findings


def test_spaces_part_fields_only_when_asked(check):
    rows = '"id" "event" "warning"\n"1" "a b" 1 1\n"2" "a" 0 0\n'
    assert found(check(journal((1, 0, 0, 1), data='{path: cases.csv, delimiter: " "}'), rows)) == []
    assert found(check(journal((1, 0, 0, 1)), rows)) != []


@pytest.mark.parametrize(
    ("yes", "no", "holds"),
    [
        *(
            (yes, no, True)
            for yes, no in [("1.00", ".00"), ("+1", "-0"), ("01", "0.000"), ("1.", "0.")]
        ),
        ("1.000000000000000000e+00", "0.000000000000000000e+00", True),
        *((yes, "0", False) for yes in ("1.000", '"1,000"', "10", "-1", "1e1", "1.01", "100e0")),
    ],
)
def test_spellings_of_zero_and_one(check, yes, no, holds):
    assert found(check(rows=cases(yes=yes, no=no))) == ["invalid-value cases.csv:2"] * 2 * (
        not holds
    )


def test_an_id_may_have_empty_parts_but_not_all(check):
    text = journal((1, 0, 0, 1), data="{path: cases.csv, id: [a, b]}")
    assert found(check(text, "a,b,event,warning\n1,,1,1\n,1,0,0\n")) == []
    assert found(check(text, "a,b,event,warning\n1,,1,1\n, ,0,0\n")) == [
        "invalid-value cases.csv:3"
    ]
    assert found(check(text, "a,b,event,warning\n1,,1,1\n1, ,0,0\n")) == [
        "duplicate-case cases.csv:3"
    ]


@pytest.mark.parametrize(
    ("comparison", "cell", "warns"),
    [
        *(
            ("at_least", *pair)
            for pair in [
                ("<14", 0),
                ("≤14", None),
                ("<=13", 0),
                ("<15", None),
                ("≥14", 1),
                (">14", 1),
                ("> 13", None),
            ]
        ),
        *(("above", *pair) for pair in [("≤14", 0), (">14", 1), (">=14", None)]),
        *(("at_most", *pair) for pair in [("≤ 14", 1), (">14", 0), ("≥14", None)]),
        *(("below", *pair) for pair in [("<14", 1), ("≥14", 0), ("≤14", None), ("<-3", 1)]),
        *(
            ("at_least", *pair)
            for pair in [
                ("14%", 1),
                ("13,9 %", 0),
                ("<1%", 0),
                ("<", None),
                ("<NA", None),
                ("5<", None),
                ("<<5", None),
                ("5%%", None),
                ("%", None),
            ]
        ),
    ],
)
def test_a_bound_counts_only_if_it_decides(check, comparison, cell, warns):
    text = journal((warns or 0, 1 - (warns or 0), 0, 1), rule=f"{{score: s, {comparison}: 14%}}")
    quiet = 0 if comparison in ("at_least", "above") else 20
    assert found(check(text, f"event;s\n1;{cell}\n0;{quiet}\n")) == [
        "invalid-value cases.csv:2"
    ] * (warns is None)


def test_a_listed_bound_is_unknown(check):
    gaps = "[{kind: unknown, cases: 1, reason: Diluted}]"
    text = journal((0, 0, 0, 1), 2, rule="{score: s, at_least: 14, unknown: '<20'}", gaps=gaps)
    assert found(check(text, "event,s\n0,<5\n1,<20\n")) == []


@pytest.mark.parametrize(
    ("name", "zeros"), [("epoch_ms", "000"), ("epoch_ms", "000.0"), ("epoch_us", "000000")]
)
def test_epochs(check, name, zeros):
    times = [f"{second}{zeros}" for second in (1709546400, 1709550000)]
    hours = "from: 2024-03-04 10:00, to: 2024-03-04 11:00, every: 1h"
    assert name in words(check(*quiet_at(times, hours)))
    data = f"{{path: cases.csv, time_format: {name}}}"
    assert found(check(*quiet_at(times, hours, data=data))) == []
    late = [times[0], times[1].replace("1709550000000", "1709550000001")]
    assert found(check(*quiet_at(late, hours, data=data)))[0].startswith("outside-coverage")


def test_a_date_in_three_columns(check):
    days, data = [f"2024,1.0,{day}" for day in range(15, 20)], "{path: cases.csv, time: [y, m, d]}"
    assert found(check(*quiet_at(days, WEEK, "y,m,d", data=data))) == []
    assert found(check(*quiet_at(["2024,2,30"], WEEK, "y,m,d", data=data))) == [
        "invalid-value cases.csv:2"
    ]


@pytest.mark.parametrize("calendar", ["weekdays", "MOEX"])
def test_a_working_saturday(check, calendar):
    week = f"from: 2024-01-15, to: 2024-01-21, every: 1d, calendar: {calendar}"
    assert found(check(*quiet_at([*DAYS, "2024-01-20"], week))) == ["outside-coverage cases.csv:7"]
    assert found(check(*quiet_at([*DAYS, "2024-01-20"], f"{week}, open: 2024-01-20"))) == []
    assert "2024-01-20" in words(check(*quiet_at(DAYS, f"{week}, open: 2024-01-20")))
    assert "closed too" in words(
        check(*quiet_at(DAYS, f"{week}, open: 2024-01-20, closed: 2024-01-20"))
    )


@pytest.mark.parametrize("calendar", ["NYSE", "NASDAQ"])
def test_an_added_day_has_the_hours_of_a_full_session(check, calendar):
    # The day after the clocks changed.
    day = f"from: 2024-03-10, to: 2024-03-10, every: 1h, calendar: {calendar}, open: [2024-03-10]"
    assert found(check(*quiet_at([f"2024-03-10 {hour}:30" for hour in range(9, 16)], day))) == []


def test_an_excluded_row_may_share_a_slot_or_lie_off_the_grid(check):
    rows = "time,sent,event,warning\n" + "".join(f"{day},once,0,0\n" for day in DAYS)
    rows += "2024-01-19,again,0,0\n2024-01-20,again,0,0\n"
    week = "{population: Bars, from: 2024-01-15, to: 2024-01-21, every: 1d, calendar: weekdays}"

    def excluding(cases, where):
        gaps = f"[{{kind: excluded, cases: {cases}, reason: Sent twice, where: {where}}}]"
        return check(journal((0, 0, 0, 7 - cases), coverage=week, gaps=gaps), rows)

    report = excluding(2, "{sent: again}")
    coverage = report.coverage
    assert (
        found(report),
        coverage.expected,
        coverage.counted,
        coverage.excluded,
        coverage.surplus,
    ) == ([], 5, 5, 2, 2)
    assert found(excluding(1, "{time: 2024-01-20}")) == ["duplicate-case cases.csv:7"]
    assert found(excluding(2, "{time: 2024-01-19}")) == ["outside-coverage cases.csv:8"]
    assert excluding(3, "{time: {from: 2024-01-19}}").coverage.surplus == 2


def test_whole_numbers_under_column_get_word_of_score(check):
    assert "rule.score" in words(check(rows="event,warning\n1,140\n"))


def test_a_fault_of_shared_data_is_told_once_with_its_journals(check, command):
    check(rows=cases().replace("c1,1", "c1,maybe"))
    write("b.study.yaml", journal())
    said = command().out
    assert said.count("[invalid-value]") == 1
    assert "found by b.study.yaml and study.yaml" in said
