"""The raw input, and copies of it with some rows cut off or redrawn."""

import bz2
import gzip
import lzma
from collections.abc import Callable
from compression import zstd
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import pandas as pd
import pyarrow as pa
lazy import pyarrow.parquet

from journal_check.base.arrays import Ints, Mask, octets_of, pieces
from journal_check.base.messages import say
from journal_check.base.problems import Refusal
from journal_check.base.text import name_key, quoted
from journal_check.cases.columns import find_columns, needs_of
from journal_check.cases.model import Cases
from journal_check.cases.reader import read_cases
from journal_check.coverage.scope import Scope
from journal_check.journal.files import INPUT_KEY
from journal_check.journal.labels import Label
from journal_check.journal.model import Journal
from journal_check.journal.shape import Data, Input
from journal_check.journal.where import Condition
from journal_check.reproducing.script import Failed
from journal_check.sources.file import FileSource
from journal_check.sources.sheet import Header
from journal_check.times.units import NO_TIME

_OPENERS: dict[str, Callable[..., Any]] = {
    ".gz": partial(gzip.open, compresslevel=1),
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": zstd.open,
}
_NOT_VARIED = (".zip", ".gzip", ".jsonl", ".ndjson")


class _InputJournal(Journal):
    """Asks the reader of cases for the times and the series alone."""

    @property
    def labels(self) -> list[Label]:
        return []

    @property
    def conditions(self) -> list[Condition]:
        return []

    @property
    def uses_time(self) -> bool:
        return True


class _Copier(Protocol):
    def write(self, path: Path, rows: Ints, donors: Ints) -> None:
        """Each row with its own kept cells, and its donor's other cells."""


class RawInput:
    def __init__(self, journal: Journal, written: Input, scope: Scope) -> None:
        path = journal.files[INPUT_KEY].path
        source = FileSource(path, journal.path)
        series = journal.data.series_column if journal.coverage.series else journal.data.series
        keys = {
            name: getattr(written, name)
            for name in ("encoding", "delimiter", "decimal", "time_format", "sheet", "external")
        }
        data = Data().model_copy(
            update=keys
            | {"time": written.time or journal.data.time, "series": written.series or series}
        )
        reader = _reader(journal, data)
        with source.open(data, needs_of(reader)) as sheet:
            header = sheet.header
        # One row for each time, with a column for each series, needs no column of series.
        is_wide = (
            bool(data.series) and not written.series and not header.among([data.series_column])
        )
        reader = _reader(journal, data.model_copy(update={"series": None})) if is_wide else reader
        cases = read_cases(reader, source, scope.zone)
        self.times = _times(cases)
        if is_wide and not pd.Series(self.times).is_unique:
            raise Failed(
                say("the input has no column {name}", name=quoted(data.series_column)),
                say("name it in reproduce.input.series"),
            )
        for name in (name for name in written.keep or () if not header.among([name])):
            raise Failed(
                say("the input has no column {name}", name=quoted(name)),
                say("correct reproduce.input.keep"),
            )
        names = (
            *find_columns(reader, header, source.may_quote).times,
            reader.data.series,
            *(written.keep or ()),
        )
        kept = np.array([key in {name_key(name) for name in names if name} for key in header.keys])
        self.copier = _copier(path, header, cases, kept, data.encoding)
        codes = (
            np.zeros(len(self.times), int)
            if cases.unlisted_series is None
            else pd.factorize(cases.unlisted_series)[0]
        )
        self._series, self._by_series, self._sizes = (
            codes,
            np.argsort(codes, kind="stable"),
            np.bincount(codes),
        )

    def write_cut(self, path: Path, later: Mask) -> None:
        rows = np.flatnonzero(~later)
        self.copier.write(path, rows, rows)

    def write_redrawn(self, path: Path, later: Mask, dice: np.random.Generator) -> None:
        rows = np.arange(len(later))
        donors, series = rows.copy(), self._series[later]
        starts = np.cumsum(self._sizes) - self._sizes
        donors[later] = self._by_series[starts[series] + dice.integers(self._sizes[series])]
        self.copier.write(path, rows, donors)


def _reader(journal: Journal, data: Data) -> Journal:
    # A block makes the time column a required one.
    coverage = journal.coverage.model_copy(update={"series": None, "block": True})
    fields = vars(replace(journal, data=data, coverage=coverage, follows_rows=True))
    return _InputJournal(**fields)


def _times(cases: Cases) -> Ints:
    times = cases.time.instants.values if cases.time else np.zeros(0, int)
    if not len(times):
        raise Failed(say("the input has no rows"), say("name the raw file that the command reads"))
    if (times == NO_TIME).any():
        line = cases.lines.line_of(int((times == NO_TIME).argmax()))
        raise Failed(
            say("line {line} of the input has no time that can be read", line=str(line)),
            say("correct it, or give reproduce.input.time_format"),
        )
    return times


def _copier(path: Path, header: Header, cases: Cases, kept: Mask, encoding: str | None) -> _Copier:
    if path.suffix.lower() in (".parquet", ".pq"):
        return _Parquet(path, header, kept)
    if not header.delimiter or path.suffix.lower() in _NOT_VARIED:
        raise Failed(
            say("trials need the input to be delimited text or Parquet"),
            say("export it as CSV or Parquet"),
        )
    return _Text(path, header, cases, kept, encoding or "utf-8")


class _Parquet:
    def __init__(self, path: Path, header: Header, kept: Mask) -> None:
        self.table = pyarrow.parquet.read_table(path).combine_chunks()
        self.kept = {key for key, is_kept in zip(header.keys, kept, strict=True) if is_kept}

    def write(self, path: Path, rows: Ints, donors: Ints) -> None:
        # pandas stores an index with no name as such a column.
        columns = [
            column.take(
                rows if name_key(name) in self.kept or name.startswith("__index_level_") else donors
            )
            for name, column in zip(self.table.column_names, self.table.columns, strict=True)
        ]
        pyarrow.parquet.write_table(pa.Table.from_arrays(columns, schema=self.table.schema), path)


class _Text:
    """Cells are moved as they are typed, each with the sign that ends it."""

    def __init__(self, path: Path, header: Header, cases: Cases, kept: Mask, encoding: str) -> None:
        self.kept, self.encoding = kept, encoding
        self.open = _OPENERS.get(path.suffix.lower(), open)
        with self.open(path, "rb") as file:
            content = (
                file.read().decode(encoding, "surrogateescape").encode(errors="surrogateescape")
            )
        newline = b"\r\n" if b"\r\n" in content else b"\n" if b"\n" in content else b"\r"
        octets = np.frombuffer(
            content if content.endswith(newline[-1:]) else content + newline, np.uint8
        )
        is_line_end = octets == newline[-1]
        lines = np.concatenate([np.asarray(part) for part in cases.lines.lines])
        row_starts = np.flatnonzero(is_line_end)[lines - 2] + 1
        self.head, body = content[: row_starts[0]], slice(row_starts[0], None)
        is_end = is_line_end[body] | (octets[body] == ord(header.delimiter))
        if b'"' in content:
            is_end &= ~np.logical_xor.accumulate(octets[body] == ord('"'))
        edges = np.append(0, np.flatnonzero(is_end) + 1)
        self.first_cells = edges.searchsorted(row_starts - row_starts[0])
        last_edges = edges.take(self.first_cells + len(kept), mode="clip")
        if (
            len(octets) >= 2**31
            or not is_line_end[body][last_edges - 1].all()
            or (np.diff(self.first_cells) < len(kept)).any()
        ):
            raise Failed(
                say("the input is over 2 GB, or has a quote inside a field"),
                say("export it as Parquet"),
            )
        self.cells = pieces(octets[body], edges)

    def write(self, path: Path, rows: Ints, donors: Ints) -> None:
        firsts = np.where(self.kept, self.first_cells[rows, None], self.first_cells[donors, None])
        cells = self.cells.take((firsts + np.arange(len(self.kept))).ravel())
        content = self.head + octets_of(cells)[0].tobytes()
        if self.encoding != "utf-8":
            content = content.decode(errors="surrogateescape").encode(
                self.encoding, "surrogateescape"
            )
        with self.open(path, "wb") as file:
            file.write(content)


def read_input(journal: Journal, written: Input, scope: Scope) -> RawInput:
    try:
        return RawInput(journal, written, scope)
    except Refusal as refusal:
        problem = refusal.faults[0].problem
        message = say("the input cannot be read for the trials: {cause}", cause=problem.message)
        raise Failed(
            message,
            say("its keys are those of data, under reproduce.input; {hint}", hint=problem.hint),
        ) from None
