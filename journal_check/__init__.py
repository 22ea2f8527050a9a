"""Checks that a study journal keeps all four counts, and that its rows give them."""

from journal_check.api import check
from journal_check.problems import UsageError
from journal_check.report.model import Finding, JournalReport, Report
from journal_check.version import VERSION as __version__

__all__ = ["Finding", "JournalReport", "Report", "UsageError", "__version__", "check"]
