"""Checks that a study journal keeps all four counts, and that its rows give them."""

from importlib import import_module

from journal_check.version import VERSION as __version__

TYPE_CHECKING = False  # The command sets its signal handlers before anything slow is imported.
if TYPE_CHECKING:
    from journal_check.api import Finding, JournalReport, Report, UsageError, check

__all__ = ["Finding", "JournalReport", "Report", "UsageError", "__version__", "check"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("journal_check.api"), name)


def __dir__() -> list[str]:
    return __all__
