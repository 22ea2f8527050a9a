"""A first look at a file of cases: its columns, and what each holds."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from journal_check.base.matching import NO_WORDS, UNKNOWN_WORDS, YES_WORDS, fold
from journal_check.base.problems import Fault, Refusal
from journal_check.base.text import name_key
from journal_check.cases.reader import decoded_columns
from journal_check.cases.scores import ScoreReader
from journal_check.cases.words import LabelReader
from journal_check.journal.labels import Label
from journal_check.journal.shape import Data
from journal_check.sources.sheet import Need, Sheet, Source
from journal_check.sources.values import as_text
from journal_check.stats.table import OTHER

MOST_VALUES = 500
_MOST_COLUMNS = 300


@dataclass(eq=False)
class Column:
    name: str
    sample: pa.Array | None = None  # Its first batch.
    seen: set[str] = field(default_factory=set)  # Until there are too many.

    def add(self, cells: pa.Array) -> None:
        if not self.has_many_values:
            with suppress(pa.ArrowInvalid):  # If it is used, the check will name the encoding.
                cells = cells.cast(pa.string()) if cells.type == pa.binary() else cells
                self.sample = cells if self.sample is None else self.sample
                distinct = pc.unique(pc.utf8_trim_whitespace(as_text(cells)))
                self.seen.update(distinct[: MOST_VALUES + 1].to_pylist())

    @property
    def has_many_values(self) -> bool:
        return len(self.seen) > MOST_VALUES

    @property
    def has_repeats(self) -> bool:
        """As far as its first batch shows."""
        return self.sample is not None and len(pc.unique(as_text(self.sample))) < len(self.sample)

    @cached_property
    def words(self) -> dict[str, str]:
        """Each value, and the word that it is matched as."""
        return dict(zip(sorted(self.seen), fold(sorted(self.seen)), strict=True))

    def among(self, words: Sequence[str]) -> list[str]:
        return [value for value, word in self.words.items() if word in words]

    @cached_property
    def known(self) -> list[str]:
        """One spelling of each value, but for the words for unknown."""
        spellings = {word: value for value, word in self.words.items()}
        return [value for word, value in spellings.items() if word not in UNKNOWN_WORDS]

    @cached_property
    def has_usual_words(self) -> bool:
        reader = LabelReader(
            Label(key=(), column=self.name, yes=YES_WORDS, no=NO_WORDS, unknown=())
        )
        return not reader(pa.array(self.known, pa.string())).unreadable

    @cached_property
    def no_scores(self) -> list[str]:
        scores = ScoreReader(UNKNOWN_WORDS, None)(pa.array(self.known, pa.string()))
        return [
            value
            for value, kind in zip(self.known, scores.cells.readings, strict=True)
            if kind == OTHER
        ]

    @cached_property
    def holds_scores(self) -> bool:
        """A few words among them, such as "haemolysed", do not change that."""
        values = self.known
        is_graded = len(values) > 3 or any("." in value or "," in value for value in values)
        return is_graded and len(self.no_scores) * 4 < len(values) and not self.has_usual_words


class Survey(NamedTuple):
    columns: dict[str, Column]  # By their names' keys.
    obstacle: Fault | None

    def named(self, names: Sequence[str]) -> list[Column]:
        return [self.columns[key] for key in map(name_key, names) if key in self.columns]


def survey(source: Source, needs: Sequence[Need]) -> Survey:
    """What is known when reading stops is kept, since the cure may be a key in the journal."""
    columns: dict[str, Column] = {}
    try:
        source.require_present()
        with source.open(Data.model_construct(), needs) as sheet:
            header = sheet.header
            columns = {name_key(name): Column(name) for name in header.titles}
            needed = [name_key(name) for need in needs for name in header.among(need.names)]
            keys = list(dict.fromkeys([*needed, *columns]))[:_MOST_COLUMNS]
            _fill(sheet, [columns[key] for key in keys])
    except Refusal as refusal:
        # A column that nobody needs may be what cannot be read.
        for need in needs if columns else ():
            for column in Survey(columns, None).named(need.names)[:1]:
                with suppress(Refusal):
                    for cells in cells_of(source, column.name):
                        column.add(cells)
        return Survey(columns, refusal.faults[0])
    return Survey(columns, None)


def _fill(sheet: Sheet, columns: list[Column]) -> None:
    positions = [sheet.header.keys.index(name_key(column.name)) for column in columns]
    for job in sheet.jobs(positions) if positions else ():
        for column, cells in zip(columns, job().columns, strict=False):
            column.add(cells)


def cells_of(source: Source, name: str) -> Iterator[pa.Array]:
    with source.open(Data.model_construct(), [Need((name,), ())]) as sheet:
        for job in sheet.jobs([sheet.header.keys.index(name_key(name))]):
            yield from decoded_columns(job(), None)
