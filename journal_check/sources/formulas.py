"""Finds the formulas of an .xlsx sheet that no spreadsheet has calculated.

Programs that write workbooks store no result for a formula, or a 0, and calamine gives just that.
"""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from typing import IO
from xml.etree import ElementTree

_FORMULA = re.compile(
    rb"<(?:\w+:)?c\b([^<>]*)>\s*<(?:\w+:)?f\b[^<>]*?(?:/>|>[^<]*</[^<>]*>)\s*(<(?:\w+:)?v\b[^<>/]*>[^<])?"
)
_PLACE = re.compile(rb"""\br=["']([A-Z]+)([0-9]+)""")


def uncalculated_cells(file: IO[bytes], sheet: str) -> Iterator[tuple[int, int]]:
    """Each one's row, from 1, and its column, from 0."""
    if not zipfile.is_zipfile(file) or "xl/workbook.xml" not in zipfile.ZipFile(file).namelist():
        return
    archive = zipfile.ZipFile(file)
    book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    cells = archive.read(_part_of(sheet, book, archive))
    if b"<f" not in cells and b":f" not in cells:
        return
    settings = book.find("{*}calcPr")
    is_stale = settings is not None and settings.get("fullCalcOnLoad") in ("1", "true")
    for found in _FORMULA.finditer(cells):
        # A formula may have given empty text.
        has_result = found[2] or re.search(rb"""\bt=["']str""", found[1])
        if (is_stale or not has_result) and (place := _PLACE.search(found[1])):
            column = sum((letter - 64) * 26**n for n, letter in enumerate(reversed(place[1])))
            yield int(place[2]), column - 1


def _part_of(sheet: str, book: ElementTree.Element, archive: zipfile.ZipFile) -> str:
    entry = next(
        element for element in book.iterfind(".//{*}sheet") if element.get("name") == sheet
    )
    link = next(value for name, value in entry.items() if name.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(relation.get("Target", "") for relation in links if relation.get("Id") == link)
    path = posixpath.normpath(posixpath.join("/xl", target)).lstrip("/").lower()
    return next(name for name in archive.namelist() if name.lower() in (path, target.lower()))
