"""The journal's own keys and values."""

from __future__ import annotations

from typing import TYPE_CHECKING

from journal_check.checks.registry import Findings, Input, check

if TYPE_CHECKING:
    from journal_check.study import Study


@check(needs=Input.NOTHING)
def journal_unreadable(study: Study) -> Findings:
    """The journal is not valid YAML in UTF-8, gives a key twice, or is past a limit.

    Why: nothing in a journal can be trusted while it has two readings or none.
    Fix: mend the line that is named. Text with a colon or a comma in it needs quotes.
    """
    yield from ()  # Found while reading.


@check(needs=Input.JOURNAL)
def missing_field(study: Study) -> Findings:
    """A required key is absent or has no value.

    Why: a result means little without its event, its coverage, its gaps and all four counts.
    Fix: add the key. Zero is a value, and "no gaps" is written `gaps: []`.
    """
    yield from ()  # Found while reading.


@check(needs=Input.JOURNAL)
def invalid_field(study: Study) -> Findings:
    """A value is not of the kind that its key takes, or does not go with another key.

    Why: a guess at what was meant could change the result without anyone seeing it.
    Fix: write the value as the hint shows.
    """
    yield from ()  # Found while reading.


@check(needs=Input.JOURNAL)
def unknown_field(study: Study) -> Findings:
    """A key or a metric is not part of the format.

    Why: a misspelt key would otherwise switch its check off in silence.
    Fix: correct the name, or move what is only for readers under `notes`.
    """
    yield from ()  # Found while reading.


@check(needs=Input.JOURNAL)
def placeholder_text(study: Study) -> Findings:
    """A required text is a placeholder, such as `TODO`, `TBD` or `n/a`.

    Why: a reader cannot label a case, or judge a gap, from a placeholder.
    Fix: write the definition, the population or the reason.
    """
    yield from ()  # Found while reading.
