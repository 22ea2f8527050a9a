"""The ten usual cases in the formats that are not plain text."""

import bz2
import gzip
import io
import json
import lzma
import zipfile

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import xlwt
from studies import cases, labels


def parquet(**columns):
    buffer = io.BytesIO()
    pq.write_table(pa.table(columns), buffer)
    return buffer.getvalue()


def workbook(top=1, left=1, **sheets):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row, cells in enumerate(rows, top):
            for column, value in enumerate(cells, left):
                sheet.cell(row, column, value)
    book.save(buffer)
    return buffer.getvalue()


def zipped(**files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def json_lines(columns):
    rows = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
    return "".join(json.dumps(row, default=str) + "\n" for row in rows).encode()


def open_document(columns):
    pd.DataFrame(columns, dtype=object).to_excel(buffer := io.BytesIO(), engine="odf", index=False)
    return buffer.getvalue()


def old_workbook(rows):
    book, buffer = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("cases")
    for row, cells in enumerate(rows):
        for column, value in enumerate(cells):
            sheet.write(row, column, value)
    book.save(buffer)
    return buffer.getvalue()


PACKERS = {
    ".gz": gzip.compress,
    ".bz2": bz2.compress,
    ".xz": lzma.compress,
    ".zst": lambda content: pa.compress(content, "zstd", asbytes=True),
    ".zip": lambda content: zipped(**{"a/cases.csv": content, "__MACOSX/._cases.csv": b"\0"}),
}
EVENTS, WARNINGS = zip(*labels(), strict=True)
SHEET = [["id", "event", "warning"], *([n, bool(e), w] for n, (e, w) in enumerate(labels()))]
PACKED = {
    **{f"c.csv{end}": pack(cases().encode()) for end, pack in PACKERS.items()},
    "c.jsonl": json_lines({"event": EVENTS, "warning": WARNINGS}),
    "c.ods": open_document({"event": EVENTS, "warning": WARNINGS}),
    "c.xls": old_workbook(SHEET),
    "c.xlsm": workbook(cases=SHEET),
    "c.parquet": parquet(event=EVENTS, warning=WARNINGS),
    "c.xlsx": workbook(cases=SHEET),
}
