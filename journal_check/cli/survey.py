"""A first look at a file of cases: which columns it seems to have, and what they hold."""

from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from journal_check.base.matching import NO_WORDS, UNKNOWN_WORDS, YES_WORDS, fold
from journal_check.base.problems import Fault, Refusal
from journal_check.cases.columns import ID_NAMES
from journal_check.cases.numbers import NumberReader
from journal_check.cases.reader import decoded_columns
from journal_check.journal.shape import Data
from journal_check.sources.sheet import Header, Need, Sheet, Source
from journal_check.sources.values import as_text
from journal_check.stats.table import OTHER

# fmt: off
_EVENTS = (
    "event", "y_true", "label", "truth", "ground_truth", "actual", "outcome", "target", "observed",
    "reference", "disease", "y", "событие", "факт", "исход", "метка",
)
_WARNINGS = (
    "warning", "y_pred", "signal", "prediction", "predicted", "pred", "alert", "alarm", "forecast",
    "y_hat", "test", "предупреждение", "сигнал", "прогноз",
)
_SCORES = ("score", "y_score", "y_prob", "y_proba", "probability", "proba", "prob", "вероятность")
# fmt: on
_MOST_VALUES = 32


class Candidate(NamedTuple):
    column: str
    rivals: tuple[str, ...]  # Other columns that could be meant.
    values: tuple[str, ...]  # The first few distinct ones.
    holds_scores: bool

    def among(self, words: tuple[str, ...]) -> list[str]:
        return [
            value
            for value, word in zip(self.values, fold(self.values), strict=True)
            if word in words
        ]

    @property
    def has_usual_words(self) -> bool:
        return len(self.among((*YES_WORDS, *NO_WORDS, *UNKNOWN_WORDS))) == len(self.values)


class Survey(NamedTuple):
    columns: tuple[str, ...]
    id: str | None
    event: Candidate | None
    warning: Candidate | None
    obstacle: Fault | None


def survey(source: Source) -> Survey:
    """What is known when reading stops is kept, since the cure may be a key in the journal."""
    data, roles = Data.model_construct(), (_EVENTS, (*_WARNINGS, *_SCORES))
    header, obstacle = Header(1, ()), None
    seen: dict[str, list[str]] = {}
    try:
        source.require_present()
        with source.open(data, [Need(names, ()) for names in roles]) as sheet:
            header = sheet.header
            seen = _distinct(sheet, [name for own in roles for name in _named(header, own)[:1]])
    except Refusal as refusal:
        obstacle = refusal.faults[0]
    found = (_named(header, names) for names in roles)
    event, warning = (_candidate(own, seen.get(own[0], [])) if own else None for own in found)
    columns = tuple(header.titles)
    return Survey(columns, next(iter(_named(header, ID_NAMES)), None), event, warning, obstacle)


def _distinct(sheet: Sheet, names: list[str]) -> dict[str, list[str]]:
    seen: dict[str, set[str]] = {name: set() for name in names}
    for job in sheet.jobs([*map(sheet.header.names.index, names)]) if names else ():
        for values, column in zip(seen.values(), decoded_columns(job(), None), strict=False):
            distinct = pc.unique(pc.utf8_trim_whitespace(as_text(column)))
            values.update(distinct[:_MOST_VALUES].to_pylist())
    return {name: sorted(values)[:_MOST_VALUES] for name, values in seen.items()}


def _named(header: Header, names: tuple[str, ...]) -> list[str]:
    return [header.names[header.keys.index(name)] for name in header.among(names)]


def _candidate(names: list[str], values: list[str]) -> Candidate:
    readings = NumberReader(UNKNOWN_WORDS)(pa.array(values, pa.string())).readings
    numbers = {word for word in fold(values) if word not in UNKNOWN_WORDS}
    is_graded = len(numbers) > 3 or any("." in word or "," in word for word in numbers)
    column, *rivals = (name.strip() for name in names)
    return Candidate(column, tuple(rivals), tuple(values), is_graded and OTHER not in readings)
