"""The ten usual cases in the formats that are not plain text."""

import gzip
import io

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
from studies import cases, labels


def parquet(**columns):
    buffer = io.BytesIO()
    pq.write_table(pa.table(columns), buffer)
    return buffer.getvalue()


def workbook(top=1, left=1, **sheets):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        own = book.create_sheet(name)
        for row, cells in enumerate(rows, top):
            for column, value in enumerate(cells, left):
                own.cell(row, column, value)
    book.save(buffer)
    return buffer.getvalue()


EVENTS, WARNINGS = zip(*labels(), strict=True)
SHEET = [["id", "event", "warning"], *([n, bool(e), w] for n, (e, w) in enumerate(labels()))]
PACKED = {
    "c.csv.gz": gzip.compress(cases().encode()),
    "c.parquet": parquet(event=EVENTS, warning=WARNINGS),
    "c.xlsx": workbook(cases=SHEET),
}
