"""The Python call, and the check of one journal, which the command shares with it."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from journal_check.discover import Target, find_journals
from journal_check.report.model import JournalReport, Report


def check(
    *paths: str | os.PathLike[str], exclude: Iterable[str] = (), strict: bool = False
) -> Report:
    """Checks journals, and the journals in folders; by default, in the working folder.

    A bad journal gives findings. Only a path that is not there, or a folder with no journal,
    raises `UsageError`. With `strict`, a warning makes `ok` false too.
    """
    patterns = [exclude] if isinstance(exclude, str) else list(exclude)
    targets = find_journals([Path(path) for path in paths], patterns)
    return Report(tuple(map(check_journal, targets)), strict)


def check_journal(target: Target) -> JournalReport:
    # Imported here, so that a run with nothing to check loads neither pandas nor Pandera.
    from journal_check.pipeline import examine
    from journal_check.report.build import build_report

    return build_report(replace(examine(target.path), untracked=target.untracked))
