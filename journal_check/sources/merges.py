"""Finds the merged cells of an OpenDocument sheet, which calamine does not read."""

import zipfile
from collections.abc import Iterator
from typing import IO
from xml.etree import ElementTree

Corner = tuple[int, int]  # A row and a column, each from 0.

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def merged_ranges(file: IO[bytes], sheet: str) -> Iterator[tuple[Corner, Corner]]:
    content = zipfile.ZipFile(file).read("content.xml")
    if b"-spanned" not in content:
        return
    for table in ElementTree.fromstring(content).iter(f"{_TABLE}table"):
        if table.get(f"{_TABLE}name") != sheet:
            continue
        top = 0
        for row in table.iter(f"{_TABLE}table-row"):
            repeats, left = _number(row, "rows-repeated"), 0
            for cell in row:
                height, width = _number(cell, "rows-spanned"), _number(cell, "columns-spanned")
                if height > 1 or width > 1:
                    for first in range(top, top + repeats):
                        yield (first, left), (first + height - 1, left + width - 1)
                left += _number(cell, "columns-repeated")
            top += repeats


def _number(element: ElementTree.Element, name: str) -> int:
    return max(int(element.get(f"{_TABLE}number-{name}", 1)), 1)  # pandas writes 0 for 1.
