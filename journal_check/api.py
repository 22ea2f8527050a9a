"""The Python call, and the check of journals, which the command shares with it."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

lazy import pandas as pd

from journal_check.base.paths import working_folder
from journal_check.base.problems import UsageError
from journal_check.base.voice import ENGLISH, LANGUAGES, speaking
from journal_check.journal.files import DATA_KEY, files_named_by
from journal_check.report.formats import renderer
from journal_check.report.model import Finding, JournalReport, Run
from journal_check.repository.arguments import targets_of
from journal_check.repository.discover import Target
from journal_check.sources.early_hash import start_hashing
lazy from journal_check.pipeline import examine_all
lazy from journal_check.report.build import build_report
lazy from journal_check.report.frame import as_frame

__all__ = ["Finding", "JournalReport", "Report", "UsageError", "check", "check_journals"]


@dataclass(frozen=True)
class Report(Run):
    @classmethod
    def of(cls, journals: Sequence[JournalReport], strict: bool, language: str | None) -> Report:
        """In the language asked for; else in the one that the journals share; else in English."""
        languages = {journal.voice.language for journal in journals}
        language = language or (languages.pop() if len(languages) == 1 else ENGLISH.language)
        return cls(tuple(j.in_language(language) for j in journals), strict, working_folder())

    def render(self, format: str = "text") -> str:
        """As text, json, markdown, html, github, sarif, junit, or for one journal svg."""
        with speaking(self.voice):
            return renderer(format)(self)

    def to_frame(self) -> pd.DataFrame:
        """A row for each journal, rule and group, with its four counts and its metrics."""
        return as_frame(self)

    def _repr_html_(self) -> str:
        return self.render("html")


def check(
    *paths: str | os.PathLike[str] | Mapping[str, Any],
    data: object = None,
    exclude: Iterable[str] = (),
    strict: bool = False,
    allow_unverified: bool = False,
    language: str | None = None,
) -> Report:
    """Checks journals, and the journals in folders; by default, in the working folder.

    A journal may be a dict, and `data` a pandas or Polars frame in place of its file.
    A bad journal gives findings. Only a wrong argument, such as a path that is not there,
    raises `UsageError`. With `strict`, a warning makes `ok` false too. With
    `allow_unverified`, external data that is absent does not.
    """
    if language not in (None, *LANGUAGES):
        raise UsageError(f"language is {language!r}; choose from {', '.join(LANGUAGES)}")
    targets = targets_of(paths, exclude, data)
    return Report.of(list(check_journals(targets, allow_unverified)), strict, language)


def check_journals(targets: Sequence[Target], allow_unverified: bool) -> Iterator[JournalReport]:
    if targets and targets[0].frame is None and "journal_check.pipeline" not in sys.modules:
        for file in files_named_by(targets[0].path, targets[0].content):
            if file.key == DATA_KEY:
                start_hashing(file.path)

    for study in examine_all(targets):
        yield build_report(study, allow_unverified)
