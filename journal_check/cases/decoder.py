"""Decodes each batch as the journal asks, and joins the pieces into whole columns."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice
from zoneinfo import ZoneInfo

import numpy as np
import pyarrow as pa

from journal_check.base.arrays import in_parallel
from journal_check.base.hashing import Hashes, as_hashes
from journal_check.base.matching import UNKNOWN_WORDS, fold
from journal_check.base.messages import say
from journal_check.base.privacy import Excerpt
from journal_check.base.problems import PLACES_SHOWN, Refusal, fault
from journal_check.base.text import name_key, quoted
from journal_check.cases.columns import Columns
from journal_check.cases.doubts import require_clear_numbers
from journal_check.cases.ids import alike_clusters, read_clusters, read_ids
from journal_check.cases.model import (
    Cases,
    Decoded,
    Ids,
    LineIndex,
    Occurrences,
    Selector,
    TimeColumn,
)
from journal_check.cases.numbers import NumberReader, depending_on_points
from journal_check.cases.scores import ScoreReader, compared
from journal_check.cases.times import DecodedTimes, Instants, read_times
from journal_check.cases.words import LabelReader, WordReader
from journal_check.journal.labels import Label
from journal_check.journal.model import Journal
from journal_check.journal.where import Numbers, Values
from journal_check.sources.sheet import Lines
from journal_check.times.spelling import EPOCH_UNITS_HINT, is_epoch
from journal_check.times.units import DAY, NO_TIME

Use = Label | Selector

_PARTS_FREED_AT_ONCE = 16
_IN_1990 = 20 * 365 * DAY


@dataclass
class Piece:
    lines: Lines
    cells: dict[Use, Decoded]
    ids: tuple[pa.Array, dict[int, str]] | None
    time: DecodedTimes | None
    clusters: Decoded | None
    alike_clusters: Hashes | None
    unlisted_series: Hashes | None


def selectors_of(journal: Journal) -> list[Selector]:
    """One for each column and use. The listed series come first, so a series' code is its place."""
    words: dict[str, list[str]] = {}
    if journal.coverage.series:
        words[name_key(journal.data.series_column)] = fold(list(journal.coverage.series))
    for condition in journal.conditions:
        if isinstance(condition, Values):
            words.setdefault(name_key(condition.column), []).extend(condition.words)
    numbers = dict.fromkeys(
        name_key(c.column) for c in journal.conditions if isinstance(c, Numbers)
    )
    by_words = (Selector(name, tuple(dict.fromkeys(values))) for name, values in words.items())
    return [*by_words, *(Selector(name, None) for name in numbers)]


class Decoder:
    def __init__(
        self, journal: Journal, columns: Columns, zone: ZoneInfo | None, keeps_id_texts: bool
    ) -> None:
        self.keeps_id_texts = keeps_id_texts
        self.journal, self.columns, self.zone = journal, columns, zone
        self.labels, self.selectors = journal.labels, selectors_of(journal)
        self.readers: dict[Use, Callable[[pa.Array], Decoded]] = {
            **{label: LabelReader(label) for label in self.labels if not label.threshold},
            **{selector: self._reader(selector) for selector in self.selectors},
        }
        # Several thresholds on one column share the reading of its numbers.
        self.thresholds = {
            label: (name_key(label.column), label.unknown) for label in journal.scores
        }
        self.scores = {
            reading: ScoreReader(reading[1], journal.data.decimal)
            for reading in self.thresholds.values()
        }
        self.cross_checks = {answer.score for answer in journal.answers}

    def _reader(self, selector: Selector) -> Callable[[pa.Array], Decoded]:
        if selector.words is not None:
            return WordReader(selector.words)
        unknown_words = (
            label.unknown for label in self.labels if name_key(label.column) == selector.column
        )
        return NumberReader(next(unknown_words, UNKNOWN_WORDS), self.journal.data.decimal)

    def decode(self, lines: Lines, arrays: Sequence[pa.Array]) -> Piece:
        by_key = dict(zip(self.columns.positions, arrays, strict=True))
        ids, times = (
            [by_key[name_key(n)] for n in names] for names in (self.columns.ids, self.columns.times)
        )
        decoded = {use: read(by_key[name_key(use.column)]) for use, read in self.readers.items()}
        scores = {reading: read(by_key[reading[0]]) for reading, read in self.scores.items()}
        for label, reading in self.thresholds.items():
            assert label.threshold is not None
            decoded[label] = compared(scores[reading], label.threshold, label in self.cross_checks)
        for selector in self.selectors:
            if decoded[selector].if_thousands is not None:
                column = by_key[selector.column]
                decoded[selector] = self._in_either_reading(selector, column, decoded[selector])
        cluster, series = self.journal.data.cluster, self.journal.unlisted_series_column
        keeps_apart = any(group.apart_from for group in self.journal.groups)
        return Piece(
            lines=lines,
            unlisted_series=alike_clusters(by_key[name_key(series)]) if series else None,
            cells=decoded,
            ids=self._ids(ids) if ids else None,
            time=read_times(times, self.journal.data.time_format, self.zone) if times else None,
            clusters=read_clusters(by_key[name_key(cluster)]) if cluster else None,
            alike_clusters=alike_clusters(by_key[name_key(cluster)])
            if cluster and keeps_apart
            else None,
        )

    def _ids(self, columns: Sequence[pa.Array]) -> tuple[pa.Array, dict[int, str]]:
        texts, unreadable = read_ids(columns)
        return texts if self.keeps_id_texts else as_hashes(texts), unreadable

    def _in_either_reading(self, selector: Selector, column: pa.Array, cells: Decoded) -> Decoded:
        differ = np.zeros(len(column), bool)
        both = np.array([cells.values, cells.if_thousands])
        for condition in self.journal.conditions:
            if isinstance(condition, Numbers) and name_key(condition.column) == selector.column:
                inside = (both >= condition.low) & (both <= condition.high)
                differ |= inside[0] != inside[1]
        return depending_on_points(column, cells, differ)

    def join(self, pieces: list[Piece]) -> Cases:
        """Empties the pieces as it goes, so that no column is held twice for long."""
        starts = list(accumulate((len(piece.lines) for piece in pieces), initial=0))
        lines = LineIndex(starts, [piece.lines for piece in pieces])

        def cells(use: Use) -> Decoded:
            return _join_decoded([piece.cells.pop(use) for piece in pieces], starts)

        ids = time = None
        if parts := [piece.ids for piece in pieces if piece.ids]:
            values = pa.chunked_array([part[0] for part in parts])
            ids = Ids(self.columns.ids, values, _join_examples([part[1] for part in parts], starts))
        times = [piece.time for piece in pieces if piece.time]
        for piece in pieces:
            piece.time = None
        # A column that is only called "time" may be a follow-up time.
        if self.columns.needs_times or any(part.has_dates for part in times):
            parts_in_order = _in_one_order(times, lines, self.columns.times)
            times.clear()
            if pieces:
                time = TimeColumn(self.columns.times, _join_instants(parts_in_order, starts))
            if time and is_epoch(self.journal.data.time_format or b""):
                _require_one_unit(time, lines)
        labels = {label: cells(label) for label in self.labels}
        selectors = {selector: cells(selector) for selector in self.selectors}
        require_clear_numbers([*labels.items(), *selectors.items()], lines)
        series = self.selectors[0] if self.journal.coverage.series else None
        clusters = [piece.clusters for piece in pieces if piece.clusters]
        whole = _join_decoded(clusters, starts) if clusters else None
        alike = [piece.alike_clusters for piece in pieces if piece.alike_clusters is not None]
        unlisted = [piece.unlisted_series for piece in pieces if piece.unlisted_series is not None]
        return Cases(
            unlisted_series=np.concatenate(unlisted) if unlisted else None,
            lines=lines,
            labels=labels,
            selectors=selectors,
            ids=ids,
            time=time,
            series=series,
            clusters=whole,
            alike_clusters=np.concatenate(alike) if alike else None,
        )


def _require_one_unit(time: TimeColumn, lines: LineIndex) -> None:
    """Read in too small a unit, a time of our days falls in January 1970, far from the rest."""
    times = time.instants.values
    is_early = (times > 0) & (times < 31 * DAY)
    if is_early.any() and len(later := times[times >= 31 * DAY]) and later.min() > _IN_1990:
        name = quoted(" + ".join(time.columns))
        message = say("{name} has times in January 1970, beside recent ones", name=name)
        raise Refusal(fault("invalid-value", lines.place(is_early), message, EPOCH_UNITS_HINT))


def _join_decoded(parts: list[Decoded], starts: Sequence[int]) -> Decoded:
    readings = np.concatenate([np.zeros(0, np.int8), *(part.readings for part in parts)])
    values = [part.values for part in parts if part.values is not None]
    unreadable = _join_examples([part.unreadable for part in parts], starts)
    unlisted = next((part.unlisted for part in parts if part.unlisted is not None), None)
    seen = {}
    for kind in {kind for part in parts for kind in part.occurrences}:
        of_each_part = [part.occurrences.get(kind, Occurrences(0, {})) for part in parts]
        seen[kind] = Occurrences(
            sum(s.total for s in of_each_part),
            _join_examples([s.first for s in of_each_part], starts),
        )
    return Decoded(
        readings=readings,
        values=np.concatenate(values) if values else None,
        unreadable=unreadable,
        unlisted=unlisted,
        occurrences=seen,
    )


def _join_examples(parts: Sequence[Mapping[int, str]], starts: Sequence[int]) -> dict[int, str]:
    pairs = zip(parts, starts, strict=False)
    cells = ((start + row, part[row]) for part, start in pairs for row in sorted(part))
    return dict(islice(cells, PLACES_SHOWN))


def _join_instants(parts: list[Instants], starts: Sequence[int]) -> Instants:
    """Empties `parts`, so that the times are never held twice."""
    repeatable = np.concatenate(
        [part.repeatable + n for part, n in zip(parts, starts, strict=False)]
    )
    unreadable, values = (
        _join_examples([part.unreadable for part in parts], starts),
        np.empty(starts[-1], np.int64),
    )

    def move(number: int) -> None:
        values[starts[number] : starts[number + 1]] = parts[number].values

    while parts:
        last_few = range(max(len(parts) - _PARTS_FREED_AT_ONCE, 0), len(parts))
        in_parallel(move, last_few)
        del parts[last_few.start :]
        if parts:
            pa.default_memory_pool().release_unused()
    return Instants(values, repeatable, unreadable)


def _in_one_order(
    parts: list[DecodedTimes], lines: LineIndex, columns: tuple[str, ...]
) -> list[Instants]:
    """Day first or month first, whichever fits more of the whole column."""
    name = " + ".join(columns)
    if any(part.needs_zone for part in parts):
        message = say(
            "coverage.timezone is missing, and the times in {name} are not in UTC",
            name=quoted(name),
        )
        hint = say("name the zone whose days and hours the study uses, for example Europe/Moscow")
        raise Refusal(fault("missing-field", ("coverage", "timezone"), message, hint))
    orders = [part.day_first for part in parts], [part.month_first for part in parts]
    undecided = _join_examples([part.undecided for part in parts], lines.first_rows)
    if not undecided:
        return orders[0]
    misfits = [sum(np.count_nonzero(p.values == NO_TIME) for p in order) for order in orders]
    if any(misfits):
        return orders[1] if misfits[1] < misfits[0] else orders[0]
    differ = np.concatenate([part.day_first.values != part.month_first.values for part in parts])
    example = Excerpt(next(iter(undecided.values())), columns)
    message = say(
        "{example} in {name} may start with the day or with the month",
        example=example,
        name=quoted(name),
    )
    hint = say('say which in data.time_format, for example "%d/%m/%Y" or "%m/%d/%Y %H:%M"')
    raise Refusal(fault("invalid-value", lines.place(differ), message, hint))
