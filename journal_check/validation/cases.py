"""Lays the cases out as a frame for the cases schema, and words what it refuses."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import pandas as pd
import pyarrow.compute as pc

from journal_check.cases.cells import NOT_AVAILABLE, SPREADSHEET_ERROR
from journal_check.cases.model import Cases, Ids, first_true
from journal_check.journal.labels import Label
from journal_check.journal.model import Journal
from journal_check.problems import Fault, Rows, fault
from journal_check.times.moment import is_time
from journal_check.times.units import Mask
from journal_check.validation.adapter import violations
from journal_check.wording import counted, listing, quoted

_LABELS = pd.CategoricalDtype(["no", "yes", "unknown", "other"])
_SELECTORS = pd.CategoricalDtype(["value", "", "unknown", "other"])


class _Column(NamedTuple):
    values: Any
    name: str
    odd: Mapping[int, str]
    kind: str  # What its cells should be.
    hint: str


class Validation(NamedTuple):
    faults: tuple[Fault, ...]
    repeats: Mask | None  # Rows already reported for their id.


def validate_cases(journal: Journal, cases: Cases) -> Validation:
    columns = dict(_columns(journal, cases))
    frame = pd.DataFrame({key: column.values for key, column in columns.items()}, copy=False)
    faults, repeats = [], None
    invalid: dict[tuple[str, Rows], list[_Column]] = {}
    for violation in violations("cases", frame):
        if violation.rows is None:
            message = "the data file has a header but no cases"
            faults.append(fault(violation.check, ("data",), message, "export the cases again"))
        elif violation.check == "duplicate-case" and cases.ids:
            repeats = violation.rows
            faults.append(_repeated(cases, cases.ids, repeats))
        else:
            # Columns that fail in the same rows have one cause, such as a totals row.
            place = cases.lines.place(violation.rows)
            invalid.setdefault((violation.check, place), []).append(columns[violation.column or ""])
    faults += [_invalid(*cause, failing, cases) for cause, failing in invalid.items()]
    return Validation(tuple(faults), repeats)


def _columns(journal: Journal, cases: Cases) -> Iterator[tuple[str, _Column]]:
    for index, (label, cells) in enumerate(cases.labels.items()):
        values = pd.Categorical.from_codes(cells.readings, dtype=_LABELS, validate=False)
        kind = "a number" if label.threshold else "yes, no or unknown"
        yield (
            f"label {index}",
            _Column(values, label.column, cells.odd, kind, _label_hint(label, cells.odd)),
        )
    for index, (selector, cells) in enumerate(cases.selectors.items()):
        values = pd.Categorical.from_codes(cells.readings, dtype=_SELECTORS, validate=False)
        kind = "a number" if selector.words is None else "a value"
        hint = "a range in where compares numbers; correct the cell or empty it"
        yield f"selector {index}", _Column(values, selector.column, cells.odd, kind, hint)
    if time := cases.time:
        times, odd = time.instants.values.view("M8[us]"), time.instants.odd
        yield "time", _Column(times, time.name, odd, "a time", _time_hint(journal, odd))
    if ids := cases.ids:
        texts = pd.arrays.ArrowExtensionArray(ids.values)
        yield (
            "id",
            _Column(texts, " and ".join(ids.columns), ids.odd, "an id", "give each case an id"),
        )


def _label_hint(label: Label, odd: Mapping[int, str]) -> str:
    section = label.key[0]
    if label.threshold:
        return f"correct the cell, or list the value under {section}.unknown"
    if any(re.fullmatch(r"-?\d*[.,]\d+(e-?\d+)?", cell) for cell in odd.values()):
        return f"if the column holds scores, name it in {section}.score and give a threshold"
    return f"correct the cell, or list the values under {section}.positive, negative and unknown"


def _time_hint(journal: Journal, odd: Mapping[int, str]) -> str:
    cell = next(iter(odd.values()), "")
    if not cell:
        return "give each case a time"
    if journal.data.time_format:
        return "correct the cell or data.time_format; a time that a clock change skips is no time"
    if re.fullmatch(r"\d{5}([.,]\d+)?", cell):
        return "this is a spreadsheet's serial number: format the column as dates and export again"
    if re.fullmatch(r"\d{9,}(\.\d+)?", cell):
        return 'for seconds since 1970, write data.time_format: "%s"'
    if is_time(cell):
        return "the column mixes day-first and month-first dates, or a clock change skips this time"
    return 'write times as in ISO 8601, or give data.time_format, for example "%d/%m/%y %H:%M"'


def _invalid(check: str, place: Rows, columns: list[_Column], cases: Cases) -> Fault:
    def describe(column: _Column) -> str:
        cells = [quoted(cell) if cell else "an empty cell" for cell in column.odd.values()]
        found = listing(list(dict.fromkeys(cells))[:3])
        return f"{quoted(column.name)} has {found}, where {column.kind} should be"

    cell = next(iter(columns[0].odd.values()), "")
    hint = columns[0].hint
    if re.match(SPREADSHEET_ERROR, cell) or cell.lower() in NOT_AVAILABLE:
        hint = "this is a spreadsheet error: mend the formula and save the file again"
    elif columns[0].kind == "a number" and re.fullmatch(r"[-+]?\d+([.,\s']\d+)+", cell):
        hint = 'write the decimal mark, "." or ",", in data.decimal; the other may group thousands'
    elif cell.casefold() == columns[0].name.casefold():
        hint = "the header is repeated here, as when files are joined: delete the row"
    elif place.lines == (cases.lines.line_of(len(cases.lines) - 1),):
        hint = f"if this is a totals row, delete it; otherwise {hint}"
    elif place.lines == (cases.lines.line_of(0),):
        hint = f"if this is a row of units, delete it; otherwise {hint}"
    return fault(check, place, "; ".join(map(describe, columns)), hint)


def _repeated(cases: Cases, ids: Ids, repeats: Mask) -> Fault:
    value = ids.values[first_true(repeats, 1)[0]]
    first = cases.lines.line_of(pc.index(ids.values, value).as_py())
    text = value.as_py().replace(b"\xff", b", ").decode()
    place = cases.lines.place(repeats)
    message = f"the id {quoted(text)} is also on line {first}"
    if place.count > 1:
        message += f"; {counted(place.count, 'row')} repeat an earlier id"
    hint = "keep one row for each case, or list in data.id the columns that tell cases apart"
    return fault("duplicate-case", place, message, hint)
