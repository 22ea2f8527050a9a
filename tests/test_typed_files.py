"""Workbooks and Parquet: a cell reads the same whatever its neighbours, batch or format."""

import csv
import io
import json
import random
import re
import uuid
import zipfile
from datetime import date, datetime, timedelta
from decimal import Decimal

import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
import xlsxwriter
from packed import EVENTS, PACKERS, SHEET, WARNINGS, json_lines, open_document, parquet, workbook
from studies import COMMAND, counts, found, journal, quiet_at, run, words, write

import journal_check
from journal_check.sources import blocks
from journal_check.sources import parquet as parquet_reader
from journal_check.sources import workbook as workbook_reader


@pytest.fixture
def book(check):
    def book(content, text=None):
        return check(text or journal(data="c.xlsx"), content, "c.xlsx")

    return book


def edited(content, change):
    loaded, buffer = openpyxl.load_workbook(io.BytesIO(content)), io.BytesIO()
    change(loaded)
    loaded.save(buffer)
    return buffer.getvalue()


def rewritten(content, pattern, replacement):
    source, buffer = zipfile.ZipFile(io.BytesIO(content)), io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as target:
        for name in source.namelist():
            target.writestr(name, re.sub(pattern, replacement, source.read(name)))
    return buffer.getvalue()


def test_a_hidden_sheet_is_read_only_by_name(book):
    def hide(book):
        book["old"].sheet_state = "hidden"

    content = edited(workbook(new=[["id", "event"]], old=SHEET), hide)
    assert found(book(content)) == ["missing-column study.yaml:2"]
    report = book(content, journal(data="{path: c.xlsx, sheet: old}"))
    assert 'c.xlsx, sheet "old", 10 rows' in journal_check.Report((report,)).render("markdown")


def test_a_formula_must_have_been_calculated(book):
    content = workbook(2, 2, cases=[*SHEET, ["=1", "=1", "=0"]])
    assert found(book(content)) == ["data-unreadable c.xlsx:13"]
    assert found(book(workbook(cases=[[*row, "=1"] for row in SHEET]))) == []
    content = workbook(cases=[*SHEET[:-1], [9, "=0", 0]])
    stored = rewritten(content, rb"</f><v ?/>|</f><v></v>", b"</f><v>0</v>")
    assert "never calculated" in words(book(stored))
    assert found(book(rewritten(stored, rb'fullCalcOnLoad="1"', b""))) == []
    assert "never calculated" in words(book(rewritten(content, rb'fullCalcOnLoad="1"', b"")))


def test_merged_cells_are_filled_down(book):
    frame = pd.DataFrame(
        {"site": [*"aaabbbbbbb"], "id": range(10), "event": EVENTS, "warning": WARNINGS}
    )
    frame.set_index(["site", "id"]).to_excel(buffer := io.BytesIO(), startcol=2)
    groups = f"{{a: {{where: {{site: a}}, counts: {counts(2, 1, 0, 0)}}}}}"
    assert found(book(buffer.getvalue(), journal(data="c.xlsx", groups=groups))) == []


@pytest.mark.parametrize("text", [b"#N/A", b"#BUSY!", b"#NEW_KIND"])
def test_an_error_cell_is_no_id(book, text):
    content = rewritten(workbook(cases=[*SHEET[:-1], ["#REF!", 0, 0]]), b"#REF!", text)
    assert found(book(content)) == ["invalid-value c.xlsx:11"]


@pytest.mark.parametrize(("drift", "findings"), [(1, []), (-50, []), (51, ["outside-coverage"])])
def test_hours_that_were_filled_down_drift(book, drift, findings):
    time = datetime(2024, 1, 15, 10) + timedelta(milliseconds=drift)
    text, _ = quiet_at(
        [0], "from: 2024-01-15 10:00, to: 2024-01-15 10:30, every: 1h", data="c.xlsx"
    )
    report = book(workbook(bars=[["time", "event", "warning"], [time, 0, 0]]), text)
    assert [finding.check for finding in report.findings][:1] == findings


def test_time_format_is_for_text_cells_alone(book):
    rows = [["time", "event", "warning"], [date(2024, 2, 1), 0, 0], ["02/02/24", 0, 0]]
    data = "{path: c.xlsx, time_format: '%d/%m/%y'}"
    text, _ = quiet_at([0, 0], "from: 2024-02-01, to: 2024-02-02, every: 1d", data=data)
    assert found(book(workbook(bars=rows), text)) == []


def test_a_typed_number_has_no_decimal_mark(book):
    text = journal((0, 0, 1, 2), data='{path: c.xlsx, decimal: ","}', rule="{score: p, above: 2}")
    assert (
        found(book(workbook(a=[["event", "p"], [0, 1.125], [0, "1,5"], [0, "1.125"]]), text)) == []
    )


def far_cell(sheet):
    return edited(
        workbook(cases=SHEET, notes=[["a"]]), lambda book: book[sheet].cell(2**20, 79, " ")
    )


def one_long_string():
    with xlsxwriter.Workbook(buffer := io.BytesIO()) as book:
        book.add_worksheet().write_column(0, 0, ["x" * 32_000] * 120_000)
    return buffer.getvalue()


@pytest.mark.parametrize(
    "make", [lambda: far_cell("cases"), lambda: far_cell("notes"), one_long_string]
)
def test_a_small_workbook_cannot_abort_the_run(make):
    write("study.yaml", journal(data="c.xlsx"))
    write("c.xlsx", make())
    done = run("sh", "-c", f'ulimit -v 4000000; exec "{COMMAND}" --quiet')
    assert (done.returncode, "too large" in done.stdout, done.stderr) == (1, True, "")


def test_a_sheet_that_is_not_named_is_not_loaded(book):
    assert found(book(far_cell("notes"), journal(data="{path: c.xlsx, sheet: cases}"))) == []


@pytest.mark.parametrize(
    ("column", "value"),
    [
        (pa.array([Decimal("0.5"), 0], pa.decimal128(20, 9)), "0.50"),
        (pa.array([0, Decimal("0.5")], pa.decimal128(20, 9)), "0"),
        (pa.array([123456789012.0, 1]), "123456789012"),
        (pa.array([uuid.UUID(int=255).bytes, None], pa.uuid()), str(uuid.UUID(int=255))),
        (pa.array([datetime(2024, 1, 2, 3), None], pa.timestamp("ns")), "2024-01-02 03:00:00"),
        (
            pa.array([datetime(2024, 1, 2), None], pa.timestamp("ms", "Asia/Tokyo")),
            "2024-01-02 09:00:00+0900",
        ),
    ],
)
def test_typed_values_in_a_where(check, column, value):
    groups = f"{{a: {{where: {{x: '{value}'}}, counts: {counts(0, 0, 1, 0)}}}}}"
    labels = pa.array([1, 0], pa.decimal128(22, 3))
    rows = parquet(x=column, event=[0, 0], warning=labels)
    assert found(check(journal((0, 0, 1, 1), data="c.pq", groups=groups), rows, "c.pq")) == []


def test_a_nan_is_no_id(check):
    rows = parquet(id=[*range(9), float("nan")], event=EVENTS, warning=WARNINGS)
    assert found(check(journal(data="c.pq"), rows, "c.pq")) == ["invalid-value c.pq:10"]


def test_what_pandas_writes_into_parquet():
    months = pd.period_range("2024-01", periods=3, freq="M")
    pd.DataFrame({"time": months, "event": 0, "warning": 0}).rename_axis("n").to_parquet("c.pq")
    groups = f"{{a: {{where: {{n: 2}}, counts: {counts(0, 0, 0, 1)}}}}}"
    text, _ = quiet_at(
        months, "from: 2024-01, to: 2024-03, every: 1mo", data="{path: c.pq, id: n}", groups=groups
    )
    write("study.yaml", text)
    assert journal_check.check().findings == ()
    assert run(COMMAND).returncode == 0  # There, pandas has not told Arrow of its types.


def test_an_unknown_zone_is_named(check):
    rows = parquet(
        id=pa.array(range(10), pa.timestamp("us", "Mars/Olympus")), event=EVENTS, warning=WARNINGS
    )
    assert "Mars/Olympus" in words(check(journal(data="c.pq"), rows, "c.pq"))


def random_columns(dice):
    size = dice.randint(120, 200)

    def column(values, blanks):
        return [None if dice.random() < blanks else dice.choice(values) for _ in range(size)]

    days = [date(2024, 1, 1) + timedelta(n) for n in range(size)]
    return {
        "patient": column(range(dice.choice([30, 10**6])), 0),
        "visit": column(days[:40], dice.choice([0, 0, 0.01])),
        "date": dice.sample(days, size),
        "seen": column(days[:3], 0.05),
        "dose": column([0.5, 1.0, 2.25], 0.05),
        "event": column([True, False], 0.03),
        "p": column([0.125, 0.5, 0.75, 3.0], 0.03),
    }


def as_csv(columns):
    csv.writer(buffer := io.StringIO()).writerows([columns, *zip(*columns.values(), strict=True)])
    return buffer.getvalue()


SAVERS = {
    "c.csv": as_csv,
    **{
        f"c.csv{end}": lambda columns, pack=pack: pack(as_csv(columns).encode())
        for end, pack in PACKERS.items()
    },
    "c.jsonl": json_lines,
    "c.ndjson.gz": lambda columns: PACKERS[".gz"](json_lines(columns)),
    "c.ods": open_document,
    "c.parquet.gzip": lambda columns: parquet(**columns),
    "c.parquet": lambda columns: parquet(**columns),
    "c.xlsx": lambda columns: workbook(cases=[list(columns), *zip(*columns.values(), strict=True)]),
}


@pytest.mark.parametrize("seed", range(6))
def test_every_format_gives_the_same_report(monkeypatch, seed):
    dice, reports = random.Random(seed), set()
    columns = random_columns(dice)
    for name, save in SAVERS.items():
        text = journal(
            data=f"{{path: {name}, id: [patient, visit]}}",
            rule="{score: p, at_least: 0.5}",
            coverage="{population: Visits, from: 2024-01-01, to: 2024-07-31, every: 1d}",
            gaps="[{kind: excluded, cases: 1, reason: Pilot, where: {seen: 2024-01-02}}]",
            groups="{low: {where: {dose: [0.5, 1]}}, high: {where: {dose: {from: 2}}}}",
        )
        write("study.yaml", text)
        write(name, save(columns))
        for size in (dice.randint(1, 9), dice.randint(10, 99), 2**15):
            monkeypatch.setattr(blocks, "BLOCK_BYTES", 30 * size)
            monkeypatch.setattr(parquet_reader, "_BATCH_ROWS", size)
            monkeypatch.setattr(workbook_reader, "_BATCH_ROWS", size)
            (checked,) = json.loads(journal_check.check("study.yaml").render("json"))["journals"]
            # The header is a line in some formats and not in others.
            findings = [
                (f["check"], f["count"], re.sub(r"line \d+", "", f["message"]), f["hint"])
                for f in checked["findings"]
            ]
            reports.add(json.dumps([findings, *map(checked.get, ("coverage", "gaps", "groups"))]))
    assert len(reports) == 1


def test_formulas_above_the_cases_or_with_empty_text_are_no_fault(book):
    assert found(book(workbook(cases=[["=1", "=1"], *SHEET]))) == []
    content = rewritten(workbook(cases=[*SHEET, [None, '=""']]), rb'fullCalcOnLoad="1"', b"")
    assert found(book(rewritten(content, rb'<c r="B12"', b'<c r="B12" t="str"'))) == []


def test_a_range_index_keeps_its_start_and_step(check):
    index = pd.RangeIndex(100, 120, 2, name="n")
    rows = pd.DataFrame({"event": EVENTS, "warning": WARNINGS}, index).to_parquet()
    groups = f"{{a: {{where: {{n: 104}}, counts: {counts(0, 1, 0, 0)}}}}}"
    assert found(check(journal(data="c.pq", groups=groups), rows, "c.pq")) == []


def test_a_bom_hides_no_repeat_in_parquet(check):
    rows = parquet(id=[*"abcdefghi", "\ufeffa"], event=EVENTS, warning=WARNINGS)
    assert found(check(journal(data="c.pq"), rows, "c.pq")) == ["duplicate-case c.pq:10"]
