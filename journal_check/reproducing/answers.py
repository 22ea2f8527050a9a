"""A file's cases, as two runs are compared: who each is, and its answers."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from journal_check.base.arrays import Ints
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

    def keys(self, by_ids: bool) -> Hashes:
        """Rows that nothing else tells apart are numbered in the order of the file."""
        identities = self.identities
        keys: Hashes = identities.hashes.take(identities.series, mode="clip")
        keys[identities.series >= len(identities.hashes)] = keys[identities.series < 0] = 0
        if identities.times is not None:
            keys += identities.times.astype(np.uint64)
            keys = mixed(keys)
        if by_ids and identities.ids is not None:
            keys = keys + identities.ids
        series = pd.Series(keys)
        if series.is_unique:
            return keys
        numbers: Hashes = np.asarray(series.groupby(keys).cumcount(), np.uint64)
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


def places_in(others: Hashes, keys: Hashes) -> Ints:
    """Of each key among the others, or -1."""
    places: Ints = pd.Index(others).get_indexer(pd.Index(keys))
    return places
