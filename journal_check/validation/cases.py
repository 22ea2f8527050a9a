"""Lays the cases out as a frame for the cases schema, and words what it refuses."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from journal_check.base.arrays import Mask
from journal_check.base.messages import Message, joined, listing, say, say_n
from journal_check.base.privacy import Excerpt
from journal_check.base.problems import Fault, Place, Rows, fault
from journal_check.base.text import dotted, quoted
from journal_check.cases.doubts import DECIMAL_HINT
from journal_check.cases.model import Cases, Ids, first_true
from journal_check.cases.scores import BOUND
from journal_check.journal.labels import Label
from journal_check.journal.model import Journal
from journal_check.sources.values import NOT_AVAILABLE, SPREADSHEET_ERROR
from journal_check.times.moment import is_time
from journal_check.times.spelling import EPOCH_UNITS_HINT, epoch_format, is_epoch
from journal_check.validation.adapter import violations

_LABELS = pd.CategoricalDtype(["no", "yes", "unknown", "other"])
_SELECTORS = pd.CategoricalDtype(["value", "", "unknown", "other"])
_NO_NUMBER = say("{column} has {values}, where a number should be")


class _FrameColumn(NamedTuple):
    values: Any
    names: tuple[str, ...]
    unreadable: Mapping[int, str]
    message: Message
    hint: Message
    is_numeric: bool = False

    @property
    def name(self) -> str:
        return " + ".join(self.names)


class Validation(NamedTuple):
    faults: tuple[Fault, ...]
    repeats: Mask | None  # Rows already reported for their id.
    needs_id_texts: bool = False  # Equal hashes are only suspects, and nothing else is told.

    @property
    def can_be_counted(self) -> bool:
        return len(self.faults) == (self.repeats is not None)


def validate_cases(journal: Journal, cases: Cases) -> Validation:
    columns = dict(_columns(journal, cases))
    frame = pd.DataFrame({key: column.values for key, column in columns.items()}, copy=False)
    faults, repeats = [], None
    invalid: dict[tuple[str, Rows], list[_FrameColumn]] = {}
    for violation in violations("cases", frame):
        check, column = violation.check or "invalid-value", columns.get(violation.column)
        hint = violation.hint or say("export the cases again")
        at: Place = ("data",) if violation.rows is None else cases.lines.place(violation.rows)
        if violation.test == "journal_no_repeats" and cases.ids and violation.rows is not None:
            if cases.ids.values.type == pa.uint64():
                return Validation((), None, needs_id_texts=True)
            repeats = violation.rows
            faults.append(_repeated(check, cases, cases.ids, repeats))
        elif column and column.unreadable and isinstance(at, Rows) and not violation.message:
            # Columns that fail in the same rows have one cause, such as a totals row.
            invalid.setdefault((check, at), []).append(column)
        else:
            subject = quoted(column.name) if column else say("the data file")
            message = say("{key} {predicate}", key=subject, predicate=violation.predicate)
            faults.append(fault(check, at, message, hint))
    faults += [_invalid(*cause, failing, cases) for cause, failing in invalid.items()]
    return Validation(tuple(faults), repeats)


def _columns(journal: Journal, cases: Cases) -> Iterator[tuple[str, _FrameColumn]]:
    for index, (label, cells) in enumerate(cases.labels.items()):
        values = pd.Categorical.from_codes(cells.readings, dtype=_LABELS, validate=False)
        message = say("{column} has {values}, where yes, no or unknown should be")
        words = _NO_NUMBER if label.threshold else message, _label_hint(label, cells.unreadable)
        yield (
            f"label {index}",
            _FrameColumn(values, (label.column,), cells.unreadable, *words, bool(label.threshold)),
        )
    for index, (selector, cells) in enumerate(cases.selectors.items()):
        values = pd.Categorical.from_codes(cells.readings, dtype=_SELECTORS, validate=False)
        message = say("{column} has {values}, where a value should be")
        hint = say("a range in where compares numbers; correct the cell or empty it")
        words = _NO_NUMBER if selector.words is None else message, hint
        yield (
            f"selector {index}",
            _FrameColumn(values, (selector.column,), cells.unreadable, *words, not selector.words),
        )
    if clusters := cases.clusters:
        values = pd.Categorical.from_codes(clusters.readings, dtype=_SELECTORS, validate=False)
        words = (
            say("{column} has {values}, where an id should be"),
            say("give each case its cluster"),
        )
        column = _FrameColumn(values, (journal.data.cluster or "",), clusters.unreadable, *words)
        yield f"selector {len(cases.selectors)}", column
    if time := cases.time:
        times, unreadable = time.instants.values.view("M8[us]"), time.instants.unreadable
        message = say("{column} has {values}, where a time should be")
        yield (
            "time",
            _FrameColumn(
                values=times,
                names=time.columns,
                unreadable=unreadable,
                message=message,
                hint=_time_hint(journal, unreadable),
            ),
        )
    if ids := cases.ids:
        texts = pd.arrays.ArrowExtensionArray(ids.values)
        message = say("{column} has {values}, where an id should be")
        yield (
            "id",
            _FrameColumn(
                values=texts,
                names=ids.columns,
                unreadable=ids.unreadable,
                message=message,
                hint=say("give each case an id"),
            ),
        )


def _label_hint(label: Label, unreadable: Mapping[int, str]) -> Message:
    if label.threshold and re.match(rf"{BOUND}\d", next(iter(unreadable.values()), "")):
        hint = say(
            "this bound allows scores on both sides of the threshold; "
            "correct the cell, or list it under {key}.unknown"
        )
    elif label.threshold:
        hint = say("correct the cell, or list the value under {key}.unknown")
    elif any(re.fullmatch(r"-?\d*[.,]?\d+(e-?\d+)?%?", cell) for cell in unreadable.values()):
        hint = say(
            "if the column holds scores, name it in {key}.score and give a threshold; "
            "if codes, list them under {key}.positive, negative and unknown"
        )
    else:
        hint = say(
            "correct the cell, or list the values under {key}.positive, negative and unknown"
        )
    return hint.given(key=dotted(label.key[:-1]))


def _time_hint(journal: Journal, unreadable: Mapping[int, str]) -> Message:
    cell = next(iter(unreadable.values()), "")
    if not cell:
        return say("give each case a time")
    if journal.data.time_format and is_epoch(journal.data.time_format) and epoch_format(cell):
        return EPOCH_UNITS_HINT
    if journal.data.time_format:
        return say(
            "correct the cell or data.time_format; a time that a clock change skips is no time"
        )
    if re.fullmatch(r"\d{5}([.,]\d+)?", cell):
        return say(
            "this is a spreadsheet's serial number: format the column as dates and export again"
        )
    if time_format := epoch_format(cell):
        return say(
            'for times counted from 1970, write data.time_format: "{name}"', name=time_format
        )
    if is_time(cell):
        return say(
            "the column mixes day-first and month-first dates, or a clock change skips this time"
        )
    return say('write times as in ISO 8601, or give data.time_format, for example "%d/%m/%y %H:%M"')


def _invalid(check: str, place: Rows, columns: list[_FrameColumn], cases: Cases) -> Fault:
    def describe(column: _FrameColumn) -> Message:
        cells = [
            Excerpt(cell, column.names) if cell else say("an empty cell")
            for cell in column.unreadable.values()
        ]
        found = listing(list(dict.fromkeys(cells))[:3])
        return column.message.given(column=quoted(column.name), values=found)

    cell, hint = next(iter(columns[0].unreadable.values()), ""), columns[0].hint
    if re.match(SPREADSHEET_ERROR, cell) or cell.lower() in NOT_AVAILABLE:
        hint = say("this is a spreadsheet error: mend the formula and save the file again")
    elif columns[0].is_numeric and re.fullmatch(r"[-+]?\d+([.,\s']\d+)+", cell):
        hint = DECIMAL_HINT
    elif cell.casefold() == columns[0].name.casefold():
        hint = say("the header is repeated here, as when files are joined: delete the row")
    elif place.lines == (cases.lines.line_of(len(cases.lines) - 1),):
        hint = say("if this is a totals row, delete it; otherwise {hint}", hint=hint)
    elif place.lines == (cases.lines.line_of(0),):
        hint = say("if this is a row of units, delete it; otherwise {hint}", hint=hint)
    return fault(check, place, joined(dict.fromkeys(map(describe, columns)), "; "), hint)


def _repeated(check: str, cases: Cases, ids: Ids, repeats: Mask) -> Fault:
    value = ids.values[first_true(repeats, 1)[0]]
    first = cases.lines.line_of(pc.index(ids.values, value).as_py())
    text, place = value.as_py().replace(b"\xff", b", ").decode(), cases.lines.place(repeats)
    message = say("the id {id} is also on line {line}", id=Excerpt(text, ids.columns))
    message = message.given(line=str(first))
    if place.count > 1:
        more = say_n("{n} row repeats an earlier id", "{n} rows repeat an earlier id", place.count)
        message = joined([message, more], "; ")
    hint = say("keep one row for each case, or list in data.id the columns that tell cases apart")
    return fault(check, place, message, hint)
