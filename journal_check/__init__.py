"""Checks that a study journal keeps all four counts, and that its rows give them."""

from journal_check.version import VERSION as __version__
lazy from journal_check.api import Finding, JournalReport, Report, UsageError, check

__all__ = ["Finding", "JournalReport", "Report", "UsageError", "__version__", "check"]
