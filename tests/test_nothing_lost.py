"""No reader drops a row, and none blames the wrong cause."""

import bz2
import gzip
import io
import json
import lzma
import random
import zipfile
from compression import zstd
from itertools import pairwise
from pathlib import Path

import docx
import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
from packed import EVENTS, PACKED, WARNINGS, json_lines, zipped
from pyarrow import feather
from studies import cases, counts, found, journal, quiet_at, words, write

import journal_check
from journal_check.sources import archives

FOUR = (1, 1, 1, 1)
STREAMS = {
    ".gz": gzip.compress,
    ".bz2": bz2.compress,
    ".xz": lzma.compress,
    ".zst": lambda data: zstd.compress(data, options={zstd.CompressionParameter.checksum_flag: 1}),
    ".zip": lambda content: zipped(**{"cases.csv": content}),
}


def spoilt(dice, pack, parts):
    """A file of these parts, after some accident. Its rows are those of all the parts."""
    accident = dice.choice(["streams", "padding", "appended", "flipped"])
    if accident == "appended":
        return b"".join(map(pack, parts[:-1])) + parts[-1]
    padding = bytes(dice.choice([1, 2, 4, 8, 512])) if accident == "padding" else b""
    content = bytearray(b"".join(pack(part) + padding for part in parts))
    if accident == "flipped":
        content[dice.randrange(len(content))] ^= dice.randrange(1, 256)
    return bytes(content)


@pytest.mark.parametrize("end", STREAMS)
@pytest.mark.parametrize("seed", range(4))
def test_a_packed_file_gives_all_its_rows_or_a_refusal(check, monkeypatch, end, seed):
    dice, outcomes = random.Random(f"{end}{seed}"), set()
    monkeypatch.setattr(archives, "_PACKED_BYTES", dice.choice([1, 7, 2**20]))
    for _ in range(20):
        cells = [dice.randrange(2, 20) for _ in range(4)]
        lines = cases(cells).encode().splitlines(keepends=True)
        cuts = [0, *sorted(dice.sample(range(2, len(lines)), dice.randint(1, 3))), len(lines)]
        parts = [b"".join(lines[a:b]) for a, b in pairwise(cuts)]
        name = f"c.csv{end}"
        report = check(journal(cells, data=name), spoilt(dice, STREAMS[end], parts), name)
        outcomes |= {finding.check for finding in report.findings} or {"pass"}
    assert outcomes <= {"pass", "data-unreadable", "malformed-row", "missing-column"}
    assert "data-unreadable" in outcomes


@pytest.mark.parametrize(("zeros", "passes"), [(0, True), (4, True), (12, True), (3, False)])
def test_xz_padding_comes_in_fours(check, zeros, passes):
    first, second = (lzma.compress(part.encode()) for part in (cases()[:40], cases()[40:]))
    content = first + bytes(zeros) + second + bytes(zeros)
    report = check(journal(data="c.csv.xz"), content, "c.csv.xz")
    assert found(report) == ([] if passes else ["data-unreadable study.yaml:2"])


def feathered(frame, **options):
    feather.write_feather(frame, buffer := io.BytesIO(), **options)
    return buffer.getvalue()


FRAME = pd.DataFrame({"note": list("abcdefghij"), "event": EVENTS, "warning": WARNINGS})
WHOLE_FILES = {
    "c.feather": feathered(FRAME, chunksize=3),
    "c.arrow": feathered(FRAME, compression="uncompressed"),
    **{name: PACKED[name] for name in ("c.parquet", "c.xlsx", "c.ods", "c.csv.zip")},
}


@pytest.mark.parametrize("name", WHOLE_FILES)
def test_files_that_cannot_be_joined(check, name):
    text, content = journal(data=name), WHOLE_FILES[name]
    assert found(check(text, content, name)) == []
    assert "as when files are joined" in words(check(text, content * 2, name))
    assert found(check(text, content + b"c11,0,1\n", name)) == ["data-unreadable study.yaml:2"]


@pytest.mark.filterwarnings("ignore::FutureWarning", "ignore::DeprecationWarning")
def test_the_first_version_of_feather(check):
    assert found(check(journal(data="c.feather"), feathered(FRAME, version=1), "c.feather")) == []


def test_a_cell_may_hold_what_ends_a_file(check):
    content = feathered(FRAME.assign(note="text ARROW1ARROW1"), compression="uncompressed")
    assert found(check(journal(data="c.feather"), content, "c.feather")) == []


@pytest.mark.parametrize(
    ("above", "findings"),
    [("c0,0,1\n", ["malformed-row cases.csv:1"]), ("Total,3,5\n", []), ("Export 1,,\n", [])],
)
def test_a_case_above_the_header(check, above, findings):
    assert found(check(journal(), above + cases())) == findings


@pytest.mark.parametrize("name", ["c.ods", "c.xlsx"])
def test_merged_cells_hold_their_value(check, name):
    frame = pd.DataFrame({"site": list("AABB"), "n": [1, 2, 3, 4], "event": [1, 1, 0, 0]})
    frame.assign(warning=[1, 0, 1, 0]).set_index(["site", "n"]).to_excel(name)
    groups = f"{{a: {{where: {{site: A}}, counts: {counts(1, 1, 0, 0)}}}, b: {{where: {{site: B}}, counts: {counts(0, 0, 1, 1)}}}}}"
    assert found(check(journal(FOUR, data=name, groups=groups), file=None)) == []


def test_a_cell_that_is_merged_across_columns(check):
    book = openpyxl.Workbook()
    for row in (["site", "ward", "event", "warning"], ["A", None, 1, 1], ["B", "x", 0, 0]):
        book.active.append(row)
    book.active.merge_cells("A2:B2")
    book.save("c.xlsx")
    groups = f"{{a: {{where: {{ward: A}}, counts: {counts(1, 0, 0, 0)}}}}}"
    assert found(check(journal((1, 0, 0, 1), data="c.xlsx", groups=groups), file=None)) == []


def test_long_json_ids_stay_apart_beside_a_float(check):
    rows = json_lines(
        {"id": [1.0, 2**53, 2**53 + 1, 7], "event": [1, 1, 0, 0], "warning": [1, 0] * 2}
    )
    assert found(check(journal(FOUR, data="c.jsonl"), rows, "c.jsonl")) == []


@pytest.mark.parametrize("edges", [[0, 40, 90], [0, 40.5, 90]])
def test_bands_from_pd_cut_read_as_they_do_in_a_csv(check, edges):
    frame = FRAME.assign(age=pd.cut([30] * 3 + [50] * 7, edges))
    groups = f'{{young: {{where: {{age: "{frame.age[0]}"}}, counts: {counts(2, 1, 0, 0)}}}}}'
    frame.astype({"age": "interval"}).to_parquet("c.parquet")
    assert found(check(journal(data="c.parquet", groups=groups), file=None)) == []
    assert journal_check.check("study.yaml", data=frame).ok


def with_long_window(content):
    packer = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 30})
    return packer.compress(content) + packer.flush()


@pytest.mark.parametrize(
    ("name", "content", "says"),
    [
        ("c.npy", b"\x93NUMPY\1\0", "NumPy's own format"),
        ("c.csv.tar", cases().encode(), ".tar archive"),
        ("c.csv.zst", with_long_window(cases().encode()), "without --long"),
        ("c.txt", cases().replace(",", "   ").encode(), "aligned with spaces"),
        ("c.feather", cases().encode(), "not Feather"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_cause_is_named(check, name, content, says):
    assert says in words(check(journal(data=name), content, name))


@pytest.mark.parametrize("time_format", ['"%s"', "epoch_ms"])
def test_times_from_1970_in_two_units(check, time_format):
    data = f"{{path: cases.csv, time_format: {time_format}}}"
    report = check(*quiet_at([1709546400, 1709550000000], "expected: 2, block: 1d", data=data))
    assert [finding.check for finding in report.findings] == ["invalid-value"]
    assert "in one unit" in words(report)


def word_file(body):
    docx.Document().save(buffer := io.BytesIO())
    with zipfile.ZipFile(buffer) as original:
        parts = {name: original.read(name) for name in original.namelist()}
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    parts["word/document.xml"] = f'<w:document xmlns:w="{space}">{body}</w:document>'
    return zipped(**parts)


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ("<w:body><w:p><w:pPr><w:pStyle/></w:pPr><w:r><w:t>PPV 9%</w:t></w:r></w:p></w:body>", "does not hold"),
        ("", "damaged"),
        (f"<w:body>{'<w:p/>' * 2_000_001}</w:body>", "2 million tags"),
    ],
    ids=["no style", "no body", "too long"],
)  # fmt: skip
def test_an_odd_word_file_is_a_finding(check, body, says):
    write("a.docx", word_file(body))
    assert says in words(check(journal(quoted_in="a.docx")))


def test_init_offers_no_column_twice_and_a_cluster_for_repeated_patients(command):
    write("cases.csv", "id,patient,pred\n1,a,1\n2,a,0\n3,b,0\n4,c,1\n5,d,0\n")
    assert "--event COLUMN=YES --rule pred" in command("init", "cases.csv").out
    assert "# cluster: patient" in Path("study.yaml").read_text()


def test_feather_gives_the_same_report_as_a_csv(check):
    write("c.feather", WHOLE_FILES["c.feather"])
    reports = check(), check(journal(data="c.feather"))
    groups = [
        json.loads(journal_check.Report((r,)).render("json"))["journals"][0]["groups"]
        for r in reports
    ]
    assert groups[0] == groups[1]
    assert pa.ipc.open_file("c.feather").num_record_batches == 4
