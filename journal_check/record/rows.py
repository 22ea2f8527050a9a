"""Digests of the rows, and whether the sealed ones are still among them, as they were.

Each row has a 64-bit key. A digest is of a sum of keys times answers, so it costs one pass, and
does not depend on the order of the rows, on blocks or on threads.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from journal_check.base.arrays import Ints, Mask, in_parallel, runs_of, slices_of
from journal_check.base.hashing import Hashes, mixed
from journal_check.base.text import name_key
from journal_check.cases.model import Cases
from journal_check.counting.identity import Identities
from journal_check.counting.recount import SortedRows
from journal_check.coverage.extent import extent_of
from journal_check.coverage.scope import Scope
from journal_check.journal.model import Journal
from journal_check.record.seal import Runs, SealedRows, Span, digest
from journal_check.stats.table import UNKNOWN
from journal_check.times.units import BEFORE_ALL

MOST_RUNS = (
    2000  # Of unknown cells in a label, and of absent times in all. The middle is forgotten.
)

EVENT, RULE, CASES, PARTS, WHOLE = "event", "rule", "cases", "parts", "whole"

BySeries = Mapping[int, Ints]


class RowRecord:
    def __init__(self, journal: Journal, cases: Cases, scope: Scope, rows: SortedRows) -> None:
        self.journal, self.scope, self.rows = journal, scope, rows
        self.identities = Identities(journal, cases, rows.placement)
        self.times, self.has_ids = self.identities.times, cases.ids is not None
        names = [
            EVENT,
            *(
                RULE + (f"/{digest(name_key(rule.name))[:6]}" if rule.name else "")
                for rule in journal.rules
            ),
        ]
        self.labels = {
            name: cases.labels[answer.label].readings
            for name, answer in zip(names, journal.answers, strict=True)
        }

    def sealed(self) -> SealedRows:
        order = "time" if self.times is not None else "id" if self.has_ids else "file"
        by_series = {
            key: self._in_order(rows, order) for key, rows in self._in_the_file.items() if len(rows)
        }
        rows, keys = self._keys(by_series, order)
        unknown = {name: _runs(readings[rows] == UNKNOWN) for name, readings in self.labels.items()}
        unknown = {name: runs for name, runs in unknown.items() if runs}
        return SealedRows(
            order=order,
            sizes={key: len(by_series[key]) for key in sorted(by_series)},
            unknown=unknown,
            absent=self._absent(by_series) if order == "time" else {},
            digests=self._digests(rows, keys, unknown) | {WHOLE: self._whole(order)},
        )

    def changes_since(self, sealed: SealedRows) -> set[str]:
        """Any of selection, labels and warnings."""
        if (sealed.order == "time" and self.times is None) or (
            sealed.order == "id" and not self.has_ids
        ):
            return {"selection"}
        is_same_size = len(self.identities.series) == sum(sealed.sizes.values())
        if is_same_size and self._whole(sealed.order) == sealed.digests[WHOLE]:
            return set()
        attempts = []
        for old in self._old_rows(sealed):
            digests = self._digests(*self._keys(old, sealed.order), sealed.unknown)
            differing = {
                name for name, value in digests.items() if sealed.digests.get(name, value) != value
            }
            if not differing:
                return set()
            attempts.append({_change(name) for name in differing})
        return min(attempts, key=len, default={"selection"})

    @cached_property
    def _in_the_file(self) -> BySeries:
        return self.identities.of_each_series()

    def _in_order(self, rows: Ints, order: str) -> Ints:
        """By time. Rows of one time stand by their ids, or else as in the file."""
        if order != "time" or self.times is None:
            return rows
        times = self.times[rows]
        if (times[1:] > times[:-1]).all():
            return rows
        rows = rows[np.argsort(times, kind="stable")]
        ids = self.identities.ids if _are_tied(self.times[rows]).any() else None
        return rows if ids is None else rows[np.lexsort((ids[rows], self.times[rows]))]

    def _old_rows(self, sealed: SealedRows) -> Iterator[BySeries]:
        """Each series' first rows. A new one may share the last time, from either side."""
        for step in (1, -1) if sealed.order == "time" else (1,):
            old = {}
            for key, size in sealed.sizes.items():
                rows = self._in_the_file.get(key, np.zeros(0, int))[::step]
                if sealed.order == "time" and self.times is not None:
                    if spans := sealed.absent.get(key):
                        rows = rows[~_are_within(self.times[rows], spans)]
                    rows = rows[np.sort(np.argsort(self.times[rows], kind="stable")[:size])][::step]
                if len(rows) < size:
                    return
                old[key] = self._in_order(rows[:size], sealed.order)
            yield old

    def _keys(self, by_series: BySeries, order: str) -> tuple[Ints, Hashes]:
        """The rows of one series after another, and their keys."""
        rows = [by_series[key] for key in sorted(by_series)]
        numbers = [
            self._numbers(by_series[key], order) + np.uint64(key) for key in sorted(by_series)
        ]
        joined = np.concatenate([np.zeros(0, np.uint64), *numbers])
        keys = in_parallel(lambda part: mixed(joined[part]), slices_of(len(joined)))
        return np.concatenate([np.zeros(0, int), *rows]), np.concatenate([joined[:0], *keys])

    def _numbers(self, rows: Ints, order: str) -> Hashes:
        if order == "file":
            return np.arange(1, len(rows) + 1, dtype=np.uint64)
        if order == "id" or self.times is None:
            assert self.identities.ids is not None
            return self.identities.ids[rows]
        numbers = self.times[rows].view(np.uint64)
        # An id may be a running number that new rows shift, so it counts only where times tie.
        are_tied = _are_tied(self.times[rows])
        if are_tied.any() and self.identities.ids is not None:
            numbers[are_tied] += self.identities.ids[rows[are_tied]]
        return numbers + np.uint64(1)

    def _whole(self, order: str) -> str:
        """With the unknown cells too, so that it is the same in any order of unchanged rows."""
        by_series = {key: self._in_order(rows, order) for key, rows in self._in_the_file.items()}
        return digest(self._digests(*self._keys(by_series, order), {}))

    def _digests(self, rows: Ints, keys: Hashes, unknown: Mapping[str, Runs]) -> dict[str, str]:
        masks = {name: _mask(runs, len(rows)) for name, runs in unknown.items()}
        digests = {CASES: digest(int(keys.sum()))}
        for name, readings in self.labels.items():
            answers = readings[rows]
            if name in masks:
                answers[masks[name]] = UNKNOWN
            digests[name] = digest(_weighed(keys, answers))
        # Which part a row is in may rest on a label that was not known yet.
        open_rows = np.logical_or.reduce([np.zeros(len(rows), bool), *masks.values()])
        sums = []
        for members, rests_on_labels in self._parts():
            are_in = members[rows]
            sums.append(_weighed(keys, are_in & ~open_rows if rests_on_labels else are_in))
        return digests | {PARTS: digest(sums)}

    def _parts(self) -> Iterator[tuple[Mask, bool]]:
        """The excluded rows, then each group's."""
        journal, labels = self.journal, self.journal.labels
        excluding = [gap for gap in journal.gaps if gap.kind == "excluded"]
        if excluding:
            yield self.rows.sorting.excluded, any(gap.where.naming(labels) for gap in excluding)
        for group in sorted(journal.groups[1:], key=lambda group: name_key(group.name)):
            members = np.zeros(len(self.identities.series), bool)
            members[self.rows.selection.rows(group.where)] = True
            yield members, bool(group.where.naming(labels))

    def _absent(self, by_series: BySeries) -> dict[int, tuple[Span, ...]]:
        places = {key: place for place, key in enumerate(self.identities.hashes.tolist())}
        spans = [
            (key, span)
            for key in sorted(by_series)
            for span in self._holes(by_series[key], places[key])
        ]
        absent: dict[int, tuple[Span, ...]] = {}
        for key, span in (
            spans if len(spans) <= MOST_RUNS else spans[: MOST_RUNS // 2] + spans[-MOST_RUNS // 2 :]
        ):
            absent[key] = (*absent.get(key, ()), span)
        return absent

    def _holes(self, rows: Ints, place: int) -> list[Span]:
        """On a grid, the times between rows that have an empty slot between them."""
        slots, place = self.rows.placement.slots, place if self.identities.names else 0
        if slots is None or self.times is None or self.scope.slots is None:
            extents = (
                extent_of(gap, self.journal, self.scope)
                for gap in self.journal.gaps
                if gap.kind == "absent" and gap.where.conditions
            )
            return sorted(
                span
                for extent in extents
                if extent.series is None or place in extent.series
                for span in extent.spans
            )
        first = place * len(self.scope.slots) + self.scope.series[place].slots.start
        times = np.concatenate([[BEFORE_ALL], self.times[rows]])
        taken = np.concatenate([[first - 1], slots[rows]])
        before = np.flatnonzero((np.diff(taken) > 1) & (np.diff(times) > 1))
        return list(
            zip((times[before] + 1).tolist(), (times[before + 1] - 1).tolist(), strict=True)
        )


def _change(digest_name: str) -> str:
    return {CASES: "selection", PARTS: "selection", EVENT: "labels"}.get(digest_name, "warnings")


def _weighed(keys: Hashes, answers: NDArray[np.int8] | Mask) -> int:
    return (
        sum(
            int(np.dot(keys[part], answers[part].astype(np.uint64)))
            for part in slices_of(len(keys))
        )
        % 2**64
    )


def _are_tied(times: Ints) -> Mask:
    is_as_next = times[1:] == times[:-1]
    tied: Mask = np.append(is_as_next, False) | np.append(False, is_as_next)
    return tied[: len(times)]


def _are_within(times: Ints, spans: tuple[Span, ...]) -> Mask:
    lows, highs = np.array(sorted(spans)).T
    nearest = lows[1:].searchsorted(times, "right")
    within: Mask = (times >= lows[nearest]) & (times <= np.maximum.accumulate(highs)[nearest])
    return within


def _runs(are_unknown: Mask) -> Runs:
    edges = np.column_stack(runs_of(are_unknown))
    if len(edges) > MOST_RUNS:
        edges = np.concatenate([edges[: MOST_RUNS // 2], edges[-MOST_RUNS // 2 :]])
    return tuple(np.diff(edges.ravel(), prepend=0).tolist())


def _mask(runs: Runs, size: int) -> Mask:
    mask = np.zeros(size, bool)
    for start, stop in np.cumsum(runs).reshape(-1, 2).tolist():
        mask[start:stop] = True
    return mask
