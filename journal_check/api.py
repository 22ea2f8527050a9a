"""The Python call, and the check of one journal, which the command shares with it."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from journal_check.base.paths import working_folder
from journal_check.base.problems import UsageError
from journal_check.base.voice import ENGLISH, LANGUAGES, speaking
from journal_check.report.formats import renderer
from journal_check.report.model import Finding, JournalReport, Run
from journal_check.repository.discover import Target, find_journals

__all__ = ["Finding", "JournalReport", "Report", "UsageError", "check", "check_journal"]


@dataclass(frozen=True)
class Report(Run):
    @classmethod
    def of(cls, journals: Sequence[JournalReport], strict: bool, language: str | None) -> "Report":
        """In the language asked for; else in the one that the journals share; else in English."""
        own = {journal.voice.language for journal in journals}
        language = language or (own.pop() if len(own) == 1 else ENGLISH.language)
        return cls(tuple(j.in_language(language) for j in journals), strict, working_folder())

    def render(self, format: str = "text") -> str:
        """As text, json, markdown, html, github, sarif, junit, or for one journal svg."""
        with speaking(self.voice):
            return renderer(format)(self)

    def _repr_html_(self) -> str:
        return self.render("html")


def check(
    *paths: str | os.PathLike[str],
    exclude: Iterable[str] = (),
    strict: bool = False,
    allow_unverified: bool = False,
    language: str | None = None,
) -> Report:
    """Checks journals, and the journals in folders; by default, in the working folder.

    A bad journal gives findings. Only a path that is not there, or a folder with no journal,
    raises `UsageError`. With `strict`, a warning makes `ok` false too. With
    `allow_unverified`, external data that is absent does not.
    """
    if language not in (None, *LANGUAGES):
        raise UsageError(f"language is {language!r}; choose from {', '.join(LANGUAGES)}")
    patterns = [exclude] if isinstance(exclude, str) else list(exclude)
    targets = find_journals([Path(path) for path in paths], patterns)
    journals = tuple(check_journal(target, allow_unverified) for target in targets)
    return Report.of(journals, strict, language)


def check_journal(target: Target, allow_unverified: bool) -> JournalReport:
    # Imported here, so that a run with nothing to check loads neither pandas nor Pandera.
    from journal_check.pipeline import examine
    from journal_check.report.build import build_report

    return build_report(examine(target), allow_unverified)
