"""Coverage and gaps against time."""

import json
import random
from datetime import UTC, datetime, timedelta
from importlib.resources import files
from zoneinfo import ZoneInfo

import numpy as np
import pytest
import yaml
from studies import COMMAND, DAYS, WEEK, counts, found, journal, quiet_at, run, words, write

from journal_check.times import zones

GRID_SIZES = [
    ("from: 2024-01-01, to: 2024-12-31, every: 1d", 366),
    ("from: 2024-01-01, to: 2024-12-31, every: 1d, calendar: weekdays", 262),
    ("from: 2024-01-01, to: 2024-12-31, every: 1d, calendar: XNYS", 252),
    ("from: 1995-01-01, to: 1995-12-31, every: 1d, calendar: xnys", 252),
    ("from: 2024-01-01, to: 2024-01-10, every: 1d, closed: [2024-01-01, 02.01.2024]", 8),
    ("from: 2024-01-03, to: 2024-01-15, every: 1w", 3),
    ("from: 2024-01-31, to: 2024-03-01, every: 1mo", 3),
    ("from: 2024-03-31, to: 2024-03-31, every: 1h, timezone: Europe/Berlin", 23),
    ("from: 2024-10-27, to: 2024-10-27, every: 1h, timezone: Europe/Berlin", 25),
    ("from: 2024-11-27, to: 2024-11-27, every: 30min, calendar: XNYS", 13),
    (
        "from: 2024-11-28, to: 2024-11-29, every: 30min, calendar: XNYS",
        7,
    ),  # A holiday and a half day.
    ("from: 2024-01-15, to: 2024-01-15, every: 30min, calendar: XHKG", 11),  # With a lunch break.
    (
        "from: 2024-01-15, to: 2024-01-21, every: 1h, calendar: weekdays, "
        "hours: {from: 10:00, to: 18:00}",
        45,
    ),
    (
        f"{WEEK}, series: {{A: , B: {{from: 2024-01-18}}, "
        "C: {to: 2024-01-15}, D: {from: 2025-01-01}}",
        8,
    ),
]


@pytest.mark.parametrize(("coverage", "slots"), GRID_SIZES)
def test_the_size_of_a_grid(check, coverage, slots):
    assert check(quiet_at([], coverage)[0], file=None).coverage.expected == slots


def test_the_report_names_the_calendar_and_its_version(check):
    report = check(*quiet_at(DAYS[1:], f"{WEEK}, calendar: XNYS"))  # The 15th was a holiday.
    assert found(report) == []
    assert "XNYS (exchange_calendars " in str(report.coverage.grid)


def test_a_calendar_file(check):
    write("days.txt", "date\r\n2024-01-15\r\n\r\n17.01.2024 # Open\r\n")
    report = check(*quiet_at(["2024-01-15", "2024-01-17"], f"{WEEK}, calendar: days.txt"))
    assert found(report) == []
    assert [file.path for file in report.inputs] == ["study.yaml", "cases.csv", "days.txt"]


def test_a_calendar_file_is_not_quoted(check):
    write("days.txt", "2024-01-15\npassword=1234\n")
    report = check(*quiet_at(DAYS, f"{WEEK}, calendar: days.txt"))
    assert found(report) == ["invalid-field study.yaml:3"]
    assert "line 2" in words(report)
    assert "password" not in words(report)


@pytest.mark.parametrize(
    "spelling",
    [
        "%Y-%m-%dT%H:%M:%S",
        "%Y/%m/%d %H:%M",
        "%d.%m.%Y %H:%M",
        "%d %b %Y %H:%M",
        '"%B %d, %Y %I:%M %p"',
        "%d/%m/%Y %H:%M",
        "%m/%d/%Y %H:%M",
        "%Y-%m-%d %H:%M:%S.000Z",
        "%Y%m%dT%H%M%S",
        " %Y-%m-%d %H:%M ",
    ],
)
def test_spellings_of_time(check, spelling):
    times = [(datetime(2024, 1, 11) + timedelta(hours=n)).strftime(spelling) for n in range(72)]
    assert found(check(*quiet_at(times, "from: 11.01.2024, to: 13 Jan 2024, every: 1h"))) == []


def test_a_day_and_a_month_are_never_guessed(check):
    times, coverage = ["01/02/2024", "02/02/2024"], "from: 2024-02-01, to: 2024-02-02, every: 1d"
    report = check(*quiet_at(times, coverage))
    assert found(report) == ["invalid-value cases.csv:2"]
    assert "time_format" in words(report)
    data = '{path: cases.csv, time_format: "%d/%m/%Y"}'
    assert found(check(*quiet_at(times, coverage, data=data))) == []


@pytest.mark.parametrize(
    ("cell", "says"),
    [
        ("now", "time_format"),
        ("2024-02-30", "time_format"),
        ("45306", "serial number"),
        ("1705276800", "%s"),
        ("", "give each case a time"),
    ],
)
def test_what_is_not_a_time(check, cell, says):
    report = check(*quiet_at([*DAYS[:4], cell], WEEK))
    assert found(report) == ["invalid-value cases.csv:6"]
    assert says in words(report)


@pytest.mark.parametrize(
    ("time", "data"),
    [
        ("15 JAN 2024 9:30\u00a0pm", "cases.csv"),
        ("15/01/2024", "cases.csv"),
        ("15 (01) 2024 г.", "{path: cases.csv, time_format: '%d (%m) %Y г.'}"),
    ],
)
def test_a_time_is_still_read_among_many_other_things(check, time, data):
    report = check(*quiet_at([*("x" * n for n in range(99)), time], WEEK, data=data))
    assert [(f.check, f.count) for f in report.findings] == [("invalid-value", 99)]


def test_offsets_need_a_zone_and_are_converted_to_it(check):
    times = [f"2024-01-{day}T23:30:00+01:00" for day in range(14, 19)]
    assert found(check(*quiet_at(times, WEEK))) == ["missing-field study.yaml:3"]
    assert found(check(*quiet_at(times, f"{WEEK}, timezone: Europe/Moscow"))) == []


def test_the_repeated_hour_may_stand_twice_but_not_three_times(check):
    coverage = "from: 2024-10-27, to: 2024-10-27, every: 1h, timezone: Europe/Berlin"
    times = [f"2024-10-27 {hour:02}:00" for hour in (*range(24), 2)]
    assert found(check(*quiet_at(times, coverage))) == []
    assert found(check(*quiet_at([*times, times[2]], coverage))) == ["duplicate-case cases.csv:27"]


def test_a_time_that_the_clocks_skip_is_no_time(check):
    coverage = "expected: 1, from: 2024-01-01, timezone: Europe/Berlin"
    assert found(check(*quiet_at(["2024-03-31 02:30"], coverage))) == ["invalid-value cases.csv:2"]


def test_the_last_day_of_the_calendar_is_a_time_like_any_other(check):
    coverage = "from: 9999-12-30, to: 9999-12-31, every: 1d, timezone: America/New_York"
    assert found(check(*quiet_at(["9999-12-30", "9999-12-31 23:59"], coverage))) == []


def test_two_time_columns_must_be_told_apart(check):
    times = [f"{day},00:00" for day in DAYS]
    assert found(check(*quiet_at(times, WEEK, "Date,Time"))) == ["missing-field study.yaml:2"]
    data = "{path: cases.csv, time: [date, time]}"
    assert found(check(*quiet_at(times, WEEK, "Date,Time", data=data))) == []


def test_time_is_not_read_unless_the_journal_uses_it(check):
    assert found(check(*quiet_at(["whenever"], "expected: 1"))) == []


def test_a_period_with_no_time_column_is_only_declared(check):
    report = check(journal(coverage="{population: All, expected: 10, from: 2024-01-01}"))
    assert (found(report), report.coverage.is_period_verified) == ([], False)


@pytest.mark.parametrize(
    ("row", "says"),
    [
        ("A,2024-01-15 10:30", "2024-01-15 10:30 of A is not a slot"),
        ("A,2024-01-15 10:00:00.000000001", "is not a slot"),
        ("B,2024-01-15 10:00", "2024-01-15 10:00 of B is outside the period"),
        ("Zed,2024-01-15 10:00", 'the series "Zed" is not in coverage.series'),
    ],
)
def test_rows_outside_the_coverage(check, row, says):
    coverage = 'from: "2024-01-15 10:00", to: "2024-01-15 11:00", every: 1h, '
    coverage += 'series: {A: , B: {from: "2024-01-15 11:00"}}'
    rows = ["a,2024-01-15 10:00", "B,2024-01-15 11:00", "A,2024-01-15 11:00", row]
    report = check(*quiet_at(rows, coverage, "series,time"))
    assert found(report) == ["outside-coverage cases.csv:5"]
    assert says in words(report)


def test_from_a_day_up_a_row_belongs_to_its_date(check):
    assert found(check(*quiet_at([f"{day} 18:45" for day in DAYS], WEEK))) == []
    report = check(*quiet_at([*DAYS, "2024-01-16 09:00"], WEEK))
    assert found(report) == ["duplicate-case cases.csv:7"]
    assert "already has the row on line 3" in words(report)


def test_a_row_repeated_whole_is_one_finding(check):
    rows = [f"{day},{day}" for day in (*DAYS, DAYS[0])]
    assert found(check(*quiet_at(rows, WEEK, "id,time"))) == ["duplicate-case cases.csv:7"]


def test_a_wholly_missing_series_is_named(check):
    report = check(
        *quiet_at([f"A,{day}" for day in DAYS], f"{WEEK}, series: [A, 'B, #2']", "series,time")
    )
    assert 'no row at all for "B, #2"' in words(report)
    assert yaml.safe_load(report.findings[0].paste)[0]["where"]["series"] == "B, #2"


def test_an_absent_gap_is_checked_in_both_directions(check):
    gaps = "[{kind: absent, cases: 1, reason: Outage, where: {time: 2024-01-16}}]"
    report = check(*quiet_at(DAYS[:4], WEEK, gaps=gaps))
    assert found(report) == ["undeclared-gap study.yaml:4", "gap-mismatch study.yaml:4"]


def test_with_no_grid_an_absent_gap_holds_no_row(check):
    gaps = "[{kind: absent, cases: 1, reason: Outage, where: {time: 2024-01-16}}]"
    assert found(check(*quiet_at(DAYS, "expected: 6", gaps=gaps))) == ["gap-mismatch study.yaml:4"]
    assert found(check(*quiet_at(DAYS[2:], "expected: 4", gaps=gaps))) == []


def test_on_a_grid_there_are_runs_and_no_intervals(check):
    rows = [
        f"{name},{day},{event},0\n"
        for name, events in (("A", "11001"), ("B", "10000"))
        for day, event in zip(DAYS, events, strict=True)
    ]
    text = journal((0, 4, 0, 6), coverage=f"{{population: Bars, {WEEK}, series: [A, B]}}")
    (group,) = check(text, "series,time,event,warning\n" + "".join(rows)).groups
    assert (group.event_runs, group.metrics["recall"].interval) == (3, None)


def test_groups_by_time(check):
    where = "{time: {from: 2024-01-17, to: 2024-01-18}}"
    groups = f"{{late: {{where: {where}, counts: {counts(0, 0, 0, 2)}}}}}"
    assert (
        found(check(*quiet_at([f"{day} 23:59" for day in DAYS], WEEK, "timestamp", groups=groups)))
        == []
    )


class TestSilences:
    COVERAGE = 'expected: 9, from: "2024-01-15 10:00", to: "2024-01-15 13:00", max_silence: 1h'
    LOST = "{kind: absent, cases: unknown, reason: Lost}"

    def silences(self, check, hours, gap=None):
        gaps = f"[{self.LOST}, {gap}]" if gap else f"[{self.LOST}]"
        report = check(
            *quiet_at([f"2024-01-15 {hour}" for hour in hours], self.COVERAGE, gaps=gaps)
        )
        return [(hole.start[11:], hole.end[11:]) for hole in report.coverage.holes]

    def test_the_limit_itself_is_allowed(self, check):
        assert self.silences(check, ["12:00", "11:00"]) == []

    def test_both_ends_of_the_period_count(self, check):
        assert self.silences(check, ["11:30"]) == [
            ("10:00:01", "11:29:59"),
            ("11:30:01", "12:59:59"),
        ]

    def test_a_gap_takes_out_only_its_own_range(self, check):
        where = '{time: {from: "2024-01-15 10:30", to: "2024-01-15 11:30"}}'
        gap = f"{{kind: absent, cases: 1, reason: Down, where: {where}}}"
        assert self.silences(check, ["10:00", "13:00"], gap) == [("11:30:01", "12:59:59")]

    def test_each_series_has_its_own(self, check):
        rows = [f"A,2024-01-15 {hour}:00" for hour in (11, 12)]
        text, cases = quiet_at(
            rows, f"{self.COVERAGE}, series: [A, B]", "series,time", gaps=f"[{self.LOST}]"
        )
        report = check(text, cases)
        assert 'no row at all for "B"' in words(report)
        entry = report.findings[0].paste.removeprefix("- ").replace("TODO", "Down")
        assert found(check(text.replace(self.LOST, entry), cases)) == []


def naive_grid(dice):
    """A coverage, and its slots as a simple loop finds them."""
    zone = ZoneInfo(dice.choice(["UTC", "Europe/Berlin", "America/New_York"]))
    first = datetime(2024, *dice.choice([(3, 7), (3, 27), (10, 23), (10, 30)]), tzinfo=zone)
    past = first + timedelta(days=dice.randint(5, 9))
    coverage = {"from": f"{first:%F}", "to": f"{past - timedelta(days=1):%F}", "timezone": zone.key}
    minutes = dice.choice([30, 60, 1440])
    steps = (first.astimezone(UTC) + timedelta(minutes=30 * n) for n in range(500))
    slots = [time for step in steps if (time := step.astimezone(zone)) < past]
    slots = [time for time in slots if (time.hour * 60 + time.minute) % minutes == 0]
    coverage["every"] = "1d" if minutes == 1440 else f"{minutes}min"
    if dice.random() < 0.5:
        coverage["calendar"] = "weekdays"
        slots = [time for time in slots if time.weekday() < 5]
    if minutes < 1440 and dice.random() < 0.4:
        coverage["hours"] = {"from": "09:00", "to": "16:00"}
        slots = [time for time in slots if (9, 0) <= (time.hour, time.minute) <= (16, 0)]
    return coverage, slots


@pytest.mark.parametrize("seed", range(60))
def test_deleted_slots_come_back_exactly(check, seed):
    dice = random.Random(seed)
    coverage, slots = naive_grid(dice)
    names = ["A", "B", "C"][: dice.randint(1, 3)]
    every = [(name, number) for name in names for number in range(len(slots))]
    deleted = set(dice.sample(every, dice.randint(1, min(len(every) - 1, 10))))
    rows = [f"{name},{slots[n].isoformat()}" for name, n in every if (name, n) not in deleted]
    dice.shuffle(rows)
    written = json.dumps(coverage | {"series": names})[1:-1]
    report = check(*quiet_at(rows, written, "series,time"))
    assert found(report) == ["undeclared-gap study.yaml:4"]

    def number(text):
        time = datetime.fromisoformat(text)
        instant = time.replace(tzinfo=time.tzinfo or slots[0].tzinfo).timestamp()
        return [slot.timestamp() for slot in slots].index(instant)

    holes = report.coverage.holes
    assert {
        (h.series, n) for h in holes for n in range(number(h.start), number(h.end) + 1)
    } == deleted
    assert report.findings[0].count == report.coverage.absent == len(deleted)
    pasted = "\n" + report.findings[0].paste.replace("TODO", "Outage")
    assert found(check(*quiet_at(rows, written, "series,time", gaps=pasted))) == []


@pytest.mark.parametrize(
    ("day", "coverage", "times"),
    [
        ("2024-03-05", "calendar: XHKG", "09:30 10:30 11:30 13:00 14:00 15:00"),
        ("2024-03-05", "calendar: XTKS", "09:00 10:00 11:00 12:30 13:30 14:30"),
        (
            "2024-11-29",
            "calendar: XNYS, hours: {from: 09:30, to: 15:30}",
            "09:30 10:30 11:30 12:30",
        ),
        ("2024-11-29", "calendar: XNYS, hours: {from: 11:00, to: 16:00}", "11:00 12:00 13:00"),
        ("2024-11-27", "calendar: XNYS, hours: {from: 15:00, to: 17:00}", "15:00 16:00 17:00"),
        ("2020-01-02", "calendar: XKRX, hours: {from: 09:00, to: 11:00}", "10:00 11:00"),
        ("2024-01-16", "hours: {from: 22:00, to: 01:00}", "00:00 01:00 22:00 23:00"),
    ],
)
def test_the_hours_of_one_day(check, day, coverage, times):
    rows = [f"{day} {time}" for time in times.split()]
    assert found(check(*quiet_at(rows, f"from: {day}, to: {day}, every: 1h, {coverage}"))) == []


def test_the_machines_zone_files_are_not_read(tmp_path):
    write("zones/Europe/Berlin", files("tzdata.zoneinfo").joinpath("UTC").read_bytes())
    write("zones/America/New_York", files("tzdata.zoneinfo").joinpath("UTC").read_bytes())
    studies = {
        "a": (["2024-01-14 23:30Z"], "every: 1d, timezone: Europe/Berlin", 15),
        "b": (["2024-01-16 14:30Z"], "every: 12h, calendar: XNYS", 16),
    }
    for name, (times, grid, day) in studies.items():
        text, rows = quiet_at(times, f"from: 2024-01-{day}, to: 2024-01-{day}, {grid}")
        write(f"{name}/study.yaml", text)
        write(f"{name}/cases.csv", rows)
    assert run(COMMAND, "--quiet", PYTHONTZPATH=str(tmp_path / "zones")).stdout == ""


@pytest.mark.parametrize(
    "name", ["Europe/Moscow", "Australia/Lord_Howe", "America/Boa_Vista", "Pacific/Apia"]
)
def test_many_times_convert_as_one_does(name):
    zone, dice = zones.zone_named(name), np.random.default_rng(0)
    hours = np.concatenate(
        [np.arange(269_000, 271_000), np.arange(367_500, 368_500), dice.integers(-8e6, 7e7, 50)]
    )
    walls = hours * 3_600_000_000
    for later in (False, True):
        one_by_one = [zones.instant_of(wall, zone, later) for wall in walls.tolist()]
        assert zones.instants_of(walls, zone, later).tolist() == one_by_one
    assert zones.walls_of(walls, zone).tolist() == [zones.wall_of(t, zone) for t in walls.tolist()]


@pytest.mark.parametrize(
    ("cells", "data", "findings"),
    [
        (["30", "60.5"], "cases.csv", []),
        (["30", "60.5"], "{path: cases.csv, time: time}", ["invalid-value cases.csv:2"]),
        (["2024-01-15", "60"], "cases.csv", ["invalid-value cases.csv:3"]),
        (["15-Jan-24", "16-Jan-24"], "cases.csv", ["invalid-value cases.csv:2"]),
    ],
)
def test_a_column_called_time_may_hold_no_dates(check, cells, data, findings):
    assert found(check(*quiet_at(cells, "expected: 2, from: 2024-01-01", data=data))) == findings


def test_a_listed_series_needs_a_row_or_a_gap_with_no_grid_too(check):
    study = ["A,30"], "expected: 1, series: [A, B]", "series,size"
    report = check(*quiet_at(*study))
    assert found(report) == ["undeclared-gap study.yaml:4"]
    pasted = "\n" + report.findings[0].paste.replace("TODO", "Delisted")
    assert found(check(*quiet_at(*study, gaps=pasted))) == []


@pytest.mark.parametrize(("expected", "holds"), [(4, False), (5, True), (6, False)])
def test_expected_must_be_the_size_of_the_grid(check, expected, holds):
    report = check(*quiet_at(DAYS, f"{WEEK}, expected: {expected}"))
    assert found(report) == ["coverage-mismatch study.yaml:3"] * (not holds)


@pytest.mark.parametrize(
    ("mine", "where", "holds"),
    [("{from: 2030-01-01}", None, True), ("{}", "{time: 2024-01-16}", False), ("{}", "{}", True)],
)
def test_what_explains_a_series_with_no_row(check, mine, where, holds):
    gaps = f"[{{kind: absent, cases: 0, reason: Down, where: {where}}}]" if where else "[]"
    coverage = f"expected: 1, to: 2024-12-31, series: {{A: , B: {mine}}}"
    report = check(*quiet_at(["A,2024-01-15"], coverage, "series,time", gaps=gaps))
    assert found(report) == ["undeclared-gap study.yaml:4"] * (not holds)


def test_a_period_includes_both_its_ends(check):
    coverage = "expected: 2, from: 2024-01-15 10:00, to: 2024-01-15 11:00"
    assert found(check(*quiet_at(["2024-01-15 10:00", "2024-01-15 11:00"], coverage))) == []


def test_a_skipped_midnight_is_still_its_day(check):
    coverage = "from: 2018-11-04, to: 2018-11-04, every: 1d, timezone: America/Sao_Paulo"
    assert found(check(*quiet_at(["2018-11-04"], coverage))) == []
