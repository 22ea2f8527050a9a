"""What reading the journal and its cases finds, with the Pandera schemas."""

from typing import Any

from journal_check.base.problems import Topic
from journal_check.checks.registry import Check

_FORM, _DATA = (Topic.FORM,), (Topic.DATA,)


def _entry(name: str, needs: str, page: str, **rest: Any) -> Check:
    return Check(name, lambda: page, (needs,), **rest)


# fmt: off
CATALOGUE = (
    _entry("journal-unreadable", "target", """
        The journal is not valid YAML in UTF-8, gives a key twice, or is past a limit.
        Why: nothing in a journal can be trusted while it has two readings or none.
        Fix: mend the line that is named. Text with a colon or a comma in it needs quotes.
        """, serves=_FORM),
    _entry("missing-field", "journal", """
        A required key is absent or has no value.
        Why: a result means little without its event, its coverage, its gaps and all four counts.
        Fix: add the key. Zero is a value, and "no gaps" is written `gaps: []`.
        """, supports=_FORM),
    _entry("invalid-field", "journal", """
        A value is not of the kind that its key takes, or does not go with another key.
        Why: a guess at what was meant could change the result without anyone seeing it.
        Fix: write the value as the hint shows.
        """, supports=_FORM),
    _entry("unknown-field", "journal", """
        A key or a metric is not part of the format.
        Why: a misspelt key would otherwise switch its check off in silence.
        Fix: correct the name, or move what is only for readers under `notes`.
        """, supports=_FORM),
    _entry("placeholder-text", "journal", """
        A required text is a placeholder, such as `TODO`, `TBD` or `n/a`.
        Why: a reader cannot label a case, or judge a gap, from a placeholder.
        Fix: write the definition, the population or the reason.
        """, supports=_FORM),
    _entry("data-missing", "data", """
        The data file is not there, or is only a Git LFS pointer.
        Why: counts that cannot be recounted are only the author's word.
        Fix: correct the path, which is relative to the journal. For data that is kept outside git,
        write `external: true` under `data`.
        """, serves=_DATA),
    _entry("data-not-verified", "data", """
        External data is absent, so only the journal's own arithmetic was checked.
        Why: the status is `unverified`, never `pass`, until the rows have been recounted.
        Fix: correct the path, or run the check where the data is. Where it cannot be, pass
        `--allow-unverified`.
        """, is_waivable=True),
    _entry("data-not-tracked", "data_in_git", """
        With `--changed`: a file that the journal names is on disk, but not in git's index.
        Why: the commit would pass here and fail for everyone who clones it.
        Fix: run `git add` on the file, or write `external: true` under `data`.
        """),
    _entry("data-unreadable", "rows", """
        The data file cannot be decoded or unpacked, or is past a limit.
        Why: reading what can be read would lose the other rows in silence.
        Fix: export the file again, or name its encoding in `data.encoding`.
        """, serves=_DATA),
    _entry("missing-column", "rows", """
        No line among the first 100 holds all the columns that the journal uses.
        Why: without its column, a label, a time or a group cannot be read.
        Fix: name the file's own columns, as in `event: {definition: ..., column: y_true}`.
        """, serves=_DATA),
    _entry("duplicate-column", "rows", """
        A column that the journal uses stands twice in the header.
        Why: the two copies may differ, and nothing says which one counts.
        Fix: delete or rename one of them.
        """, serves=_DATA),
    _entry("malformed-row", "rows", """
        A row has the wrong number of fields, or a broken quote.
        Why: common readers shift or swallow such rows without a word.
        Fix: mend the row that is named. A value that holds the separator needs quotes.
        """, serves=_DATA),
)
INVALID_VALUE = _entry("invalid-value", "rows", """
    A cell is not a known label, a number, a time or an id.
    Why: turning `2`, `0.9` or `maybe` into yes or no would be a guess.
    Fix: correct the cell, or list the file's words under `positive`, `negative` and `unknown`.
    """, serves=_DATA)
# fmt: on
