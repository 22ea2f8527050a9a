"""A file's cases, as two runs are compared: who each is, and its answers."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from journal_check.base.arrays import Ints, Mask
from journal_check.base.hashing import Hashes, mixed
from journal_check.base.messages import say
from journal_check.cases.model import Cases
from journal_check.cases.reader import read_cases
from journal_check.counting.identity import Identities
from journal_check.coverage.placement import place_rows
from journal_check.coverage.scope import Scope
from journal_check.journal.model import Journal
from journal_check.reproducing.script import Failed
from journal_check.sources.file import FileSource


class Answers(NamedTuple):
    cases: Cases
    identities: Identities
    readings: list[NDArray[np.int8]]  # The event's, then each rule's.

    @property
    def times(self) -> Ints | None:
        return self.identities.times

    def keys(self, by_ids: bool) -> Hashes:
        """From its series, its time and its id. Several rows may have the same."""
        identities = self.identities
        is_listed = (identities.series >= 0) & (identities.series < len(identities.hashes))
        keys: Hashes = identities.hashes.take(identities.series, mode="clip")
        keys[~is_listed] = 0
        if self.times is not None:
            keys += self.times.astype(np.uint64)
            keys = mixed(keys)
        if by_ids and identities.ids is not None:
            keys += identities.ids
        return keys


class Matcher:
    """Finds the cases of one file in others."""

    def __init__(self, stored: Answers, is_varied: bool) -> None:
        # An id may be a running number, which shifts when rows are cut, so it only breaks ties.
        self.by_ids = not is_varied or bool(_are_repeated(stored.keys(by_ids=False)).any())
        keys = stored.keys(self.by_ids)
        self.are_alike = _are_repeated(keys)
        self.keys = _told_apart(stored, keys)

    def places_in(self, other: Answers) -> Ints:
        """Of each stored case among the other's rows, or -1."""
        others = _told_apart(other, other.keys(self.by_ids))
        places: Ints = pd.Index(others).get_indexer(pd.Index(self.keys))
        return places


def _are_repeated(keys: Hashes) -> Mask:
    repeated: Mask = pd.Series(keys).duplicated(keep=False).to_numpy()
    return repeated


def _told_apart(answers: Answers, keys: Hashes) -> Hashes:
    """Rows with one key are numbered: in the order of the file, or with times, of their answers.

    A script need not keep the order of rows that share a time. Such rows match only if they are
    as many in both files, since it is not known which of them a script has dropped.
    """
    if pd.Series(keys).is_unique:
        return keys
    order = np.arange(len(keys)) if answers.times is None else np.lexsort(answers.readings)
    alike = pd.Series(keys[order]).groupby(keys[order])
    numbers = np.empty(len(keys), np.uint64)
    numbers[order] = alike.cumcount()
    if answers.times is not None:
        numbers[order] += (np.asarray(alike.transform("size"), np.uint64) - 1) << 32
    return keys + mixed(numbers)


def read_answers(journal: Journal, scope: Scope, path: Path, may_quote: bool) -> Answers:
    """As `data` is read. Raises `Refusal`."""
    source = FileSource(path, journal.path)
    source.may_quote = may_quote
    journal = replace(journal, follows_rows=True)
    cases = read_cases(journal, source, scope.zone)
    if not len(cases.lines):
        raise Failed(say("the command's output is empty"), say("run it by hand, and mend it"))
    readings = [cases.labels[answer.label].readings for answer in journal.answers]
    return Answers(cases, Identities(journal, cases, place_rows(cases, scope)), readings)
