"""Files of cases as people save them."""

import csv
import gzip
import hashlib
import io
import os
import random
import unicodedata
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pytest
from packed import EVENTS, PACKED, SHEET, WARNINGS, parquet, workbook
from studies import DAYS, TEN, WEEK, cases, found, journal, quiet_at, words, write

import journal_check
from journal_check.cases import reader
from journal_check.sources import blocks, early_hash, records, sheet

CLEAN = cases()
NOTED = cases(note="x")

SAME_AS_CLEAN = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "a sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "titles": 'Export of "spring, 2024\n\nevent log;;\n' + CLEAN,
    "a BOM and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "mixed line ends": CLEAN.replace("\nc3", "\r\nc3").replace("\nc5", "\rc5"),
    "no final line end": CLEAN.rstrip(),
    "blank rows": CLEAN.replace("c3", '\n   \n,,\n\t\n"","",""\n,,,,,\nc3') + "\n,,\n\x1a",
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "some trailing separators": CLEAN.replace("0\n", "0,\n"),
    "a header with a trailing separator": CLEAN.replace("warning", "warning,"),
    "spaces": CLEAN.replace(",", " , "),
    "quotes": '"' + CLEAN.replace(",", '","').replace("\n", '"\n"')[:-1],
    "quotes after spaces": '"' + CLEAN.replace(",", '", "').replace("\n", '"\n"')[:-1],
    "quoted line breaks": cases(note='"a,\n""b""\r\nc"'),
    "a quote inside a word": cases(note='5" disk'),
    "capitals": CLEAN.upper(),
    "an index column": "".join(f"{n or ''},{line}\n" for n, line in enumerate(CLEAN.split())),
    "R's row names": '"id","event","warning"\n'
    + "".join(f'"7",{row}\n' for row in CLEAN.split()[1:]),
    "a quoted header, and trailing separators": '"id","event","warning"\n'
    + ",\n".join(CLEAN.split()[1:]),
    "a BOM before each row": CLEAN.replace("\n", "\n\ufeff"),
    "an unused column twice": cases(a="1", A="2"),
    "other bytes in an unused column": cases(café="thé").encode("cp1252"),
}


@pytest.mark.parametrize("block", [7, 2**21])
@pytest.mark.parametrize("name", SAME_AS_CLEAN)
def test_the_same_result_as_the_clean_file(check, monkeypatch, name, block):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", block)
    report = check(rows=SAME_AS_CLEAN[name])
    assert (found(report), report.data.rows, report.skipped) == ([], 10, ())


def test_accents_match_however_they_are_composed(check):
    text = journal(event="{definition: Up, column: événement, positive: élevé, negative: bas}")
    rows = CLEAN.replace("event", "ÉVÉNEMENT").replace(",1,", ",élevé,").replace(",0,", ",bas,")
    assert found(check(text, unicodedata.normalize("NFD", rows))) == []


@pytest.mark.parametrize("encoding", ["cp1251", "utf-16", "koi8-r"])
def test_an_encoding_is_named_and_never_guessed(check, encoding):
    rows = cases(yes="да", no="нет").encode(encoding)
    report = check(rows=rows)
    assert [finding.check for finding in report.findings] == ["data-unreadable"]
    assert "data.encoding" in words(report)
    assert found(check(journal(data=f"{{path: cases.csv, encoding: {encoding}}}"), rows)) == []


@pytest.mark.parametrize(
    ("rows", "finding", "says"),
    [
        (NOTED.replace("c3,1,0,x", 'c3,1,0,"x'), "malformed-row cases.csv:4", "never closed"),
        (NOTED.replace("c3,1,0,x", 'c3,1,0,"x"y'), "malformed-row cases.csv:4", "quote"),
        (
            NOTED.replace("c3,1,0,x", 'c3,1,0,"x').replace("c6,0,1,x", 'c6,0,1,"x'),
            "malformed-row cases.csv:4",
            "quote",
        ),
        (NOTED.replace("c3,1,0,x", 'c3,1,0,""y'), "malformed-row cases.csv:4", "quote"),
        ('"event","warning","note"\n"1",0,1,\n', "malformed-row cases.csv:2", "row name"),
        (CLEAN.replace("c9,", '\ufeff"c2",'), "duplicate-case cases.csv:10", "line 3"),
        (CLEAN.replace("c3,", "#N/A,"), "invalid-value cases.csv:4", "spreadsheet error"),
        (CLEAN.replace("c1,1,1", "c1,1,1,1"), "malformed-row cases.csv:2", "4 fields"),
        (CLEAN + "Total,3,5\n", "invalid-value cases.csv:12", "totals row"),
        (CLEAN + "Total: 10\n", "malformed-row cases.csv:12", "totals"),
        (CLEAN.replace("c1,", "-,flag,flag\nc1,"), "invalid-value cases.csv:2", "units"),
        (
            CLEAN.replace("c5,", "id,event,warning\nc5,"),
            "invalid-value cases.csv:6",
            "header is repeated",
        ),
        (CLEAN.replace("c3,1", "c3,#DIV/0!"), "invalid-value cases.csv:4", "spreadsheet error"),
        (CLEAN.replace("c3,", "#REF!,"), "invalid-value cases.csv:4", "spreadsheet error"),
        (CLEAN.replace("c3,1", "c3,\x1b[2J"), "invalid-value cases.csv:4", '"\\x1b[2J"'),
        (CLEAN.replace("c3,1", "c3," + "x" * 999), "invalid-value cases.csv:4", f'"{"x" * 39}…"'),
        (
            "version https://git-lfs.github.com/spec/v1\nsize 9\n",
            "data-missing study.yaml:2",
            "LFS",
        ),
        ("", "no-cases study.yaml:2", "empty"),
        ("\n" * 100 + CLEAN, "missing-column study.yaml:2", "100 lines"),
    ],
    ids=lambda value: value[-25:],
)
def test_a_fault_is_named_with_its_line(check, rows, finding, says):
    report = check(rows=rows)
    assert found(report) == [finding]
    assert says in words(report)


def test_gzip_is_hashed_as_it_is_stored(check):
    packed = gzip.compress(CLEAN.encode())
    report = check(journal(data="CASES.CSV.GZ"), packed, "CASES.CSV.GZ")
    assert (found(report), report.data.sha256) == ([], hashlib.sha256(packed).hexdigest())


@pytest.mark.parametrize("name", PACKED)
def test_a_cut_off_file_is_refused(check, name):
    assert found(check(journal(data=name), PACKED[name], name)) == []
    assert found(check(journal(data=name), PACKED[name][:-30], name)) == [
        "malformed-row c.jsonl:9" if name == "c.jsonl" else "data-unreadable study.yaml:2"
    ]


@pytest.mark.parametrize(
    "kind",
    [pa.bool_(), pa.int8(), pa.float32(), pa.string(), pa.large_string(), pa.decimal128(21, 2)],
    ids=str,
)
def test_typed_labels_in_parquet(check, kind):
    rows = parquet(
        id=range(10),
        event=pa.array(EVENTS).cast(kind),
        warning=pa.array(map(str, WARNINGS)).dictionary_encode(),
    )
    assert check(journal(data="c.parquet"), rows, "c.parquet").groups[0].recounted.cells == TEN


@pytest.mark.parametrize(
    "scores",
    [pa.array([0.7, 0.1, None], pa.float32()), pa.array([Decimal("0.7"), Decimal("0.1"), None])],
)
def test_a_score_is_compared_in_its_own_precision(check, scores):
    text = journal(data="c.parquet", rule="{score: p, at_least: 0.7}")
    report = check(text, parquet(event=[0, 0, 0], p=scores), "c.parquet")
    assert report.groups[0].recounted.cells == (0, 0, 1, 1)
    assert "undeclared-gap c.parquet:3" in found(report)


@pytest.mark.parametrize(
    "times",
    [
        [date.fromisoformat(day) for day in DAYS],
        pa.array([datetime.fromisoformat(day) for day in DAYS], pa.timestamp("ns")),
        [datetime.fromisoformat(day).replace(tzinfo=UTC) for day in DAYS],
    ],
)
def test_typed_times_in_parquet(check, times):
    rows = parquet(time=times, event=[0] * 5, warning=[0] * 5)
    assert found(check(quiet_at(DAYS, WEEK, data="c.parquet")[0], rows, "c.parquet")) == []


def test_typed_times_in_a_sheet(check):
    rows = workbook(
        bars=[["date", "event", "warning"], *([date.fromisoformat(d), 0, 0] for d in DAYS)]
    )
    assert found(check(quiet_at(DAYS, WEEK, data="c.xlsx")[0], rows, "c.xlsx")) == []


@pytest.mark.parametrize(("top", "left"), [(1, 1), (4, 3)])
def test_a_sheet_keeps_its_row_numbers_and_its_errors(check, top, left):
    rows = workbook(
        top, left, about=[["Notes"]], cases=[*SHEET[:3], [], [99, "#DIV/0!", 0], *SHEET[3:]]
    )
    report = check(journal(data="c.xlsx"), rows, "c.xlsx")
    assert found(report) == [f"invalid-value c.xlsx:{top + 4}"]
    assert "spreadsheet error" in words(report)


def test_two_sheets_that_fit_must_be_told_apart(check):
    rows = workbook(old=SHEET[:3], new=SHEET)
    report = check(journal(data="c.xlsx"), rows, "c.xlsx")
    assert found(report) == ["missing-field study.yaml:2"]
    assert '"old" and "new"' in words(report)
    assert found(check(journal(data="{path: c.xlsx, sheet: NEW}"), rows, "c.xlsx")) == []


def test_only_a_regular_file_is_read(check):
    os.mkfifo("pipe.csv")
    for path in ("pipe.csv", ".", os.devnull):
        assert found(check(journal(data=path))) == ["data-unreadable study.yaml:2"]


def test_a_file_outside_the_repository_is_not_quoted(check, monkeypatch):
    write("private.csv", "token,hunter2\n")
    write("repository/.git/HEAD", "")
    monkeypatch.chdir("repository")
    report = check(journal(data="../private.csv"))
    assert found(report) == ["missing-column study.yaml:2"]
    assert "hunter2" not in words(report)


def test_the_limits_on_rows(check, monkeypatch):
    report = check(rows=NOTED.replace("c3,1,0,x", "c3,1,0," + "x" * (records.MAX_ROW_BYTES + 1)))
    assert found(report) == ["data-unreadable cases.csv:4"]
    assert found(check(rows="a," * sheet.MAX_COLUMNS + CLEAN)) == ["data-unreadable cases.csv:1"]
    monkeypatch.setattr(sheet, "MAX_ROWS", 9)
    assert found(check()) == ["data-unreadable study.yaml:2"]


def random_file(dice):
    """A table in a random dialect, in which some rows have an unknown label."""
    header = dice.sample(["id", "event", "warning", "note"], 4)
    buffer = io.StringIO()
    dialect = {
        "delimiter": dice.choice(",;\t|"),
        "quoting": dice.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    }
    csv.writer(buffer, **dialect).writerow(header)
    for number in range(dice.randint(110, 160)):
        note = "".join(
            dice.choices(
                ["a", "я", " ", '"', ",", ";", "\t", "|", "\n", "\r", "\r\n"], k=dice.randrange(6)
            )
        )
        event = "" if dice.random() < 0.02 else dice.choice("01")
        row, line = (
            {"id": number, "event": event, "warning": dice.choice("01"), "note": note},
            io.StringIO(),
        )
        csv.writer(line, **dialect).writerow([row[name] for name in header])
        buffer.write(line.getvalue()[:-2] + dice.choice(["\n", "\r\n", "\r", "\n\n"]))
    return buffer.getvalue(), dialect["delimiter"]


@pytest.mark.parametrize("seed", range(60))
def test_any_dialect_reads_as_the_csv_module_reads_it(check, monkeypatch, seed):
    dice = random.Random(seed)
    text, delimiter = random_file(dice)
    monkeypatch.setattr(blocks, "BLOCK_BYTES", dice.choice([13, 100, 2**21]))
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    header, by_line, line = next(reader), {}, 2
    for fields in reader:
        if fields:
            by_line[line] = fields[header.index("event")] + fields[header.index("warning")]
        line = reader.line_num + 1
    report = check(rows=text)
    pairs = list(by_line.values())
    assert report.groups[0].recounted.cells == tuple(map(pairs.count, ("11", "10", "01", "00")))
    unknown = [line for line, pair in by_line.items() if len(pair) == 1]
    assert [
        line for f in report.findings if f.check == "undeclared-gap" for line in f.lines
    ] == unknown[:5]


@pytest.mark.parametrize("name", PACKED)
def test_the_hash_is_of_the_bytes_that_were_counted(check, monkeypatch, name):
    assert (
        check(journal(data=name), PACKED[name], name).data.sha256
        == hashlib.sha256(PACKED[name]).hexdigest()
    )
    decode = reader.decoded_columns

    def edit_meanwhile(*arguments):
        with open(name, "ab") as file:
            file.write(b"\0")
        return decode(*arguments)

    monkeypatch.setattr(reader, "decoded_columns", edit_meanwhile)
    report = check(journal(data=name), PACKED[name], name)
    assert (found(report), report.data.sha256) == (["data-unreadable study.yaml:2"], None)


@pytest.mark.parametrize("step", ["cases.reader.decoded_columns", "validation.vocabulary.repeated"])
def test_running_out_of_memory_is_a_finding(check, monkeypatch, step):
    check()
    monkeypatch.setattr(f"journal_check.{step}", lambda *_: bytearray(2**60))
    assert "not enough memory" in words(check())


@pytest.mark.parametrize("changes", [False, True])
def test_a_hash_that_was_started_early_is_of_the_bytes_that_were_counted(
    check, monkeypatch, changes
):
    monkeypatch.setattr(early_hash, "LEAST_BYTES", 1)
    check()
    early_hash.start_hashing(Path("cases.csv"))
    if changes:
        write("cases.csv", cases() + "\n")
    (report,) = journal_check.check().journals
    assert report.data.sha256 == hashlib.sha256(Path("cases.csv").read_bytes()).hexdigest()
    assert bool(early_hash._started) == changes
