"""The data file and its rows."""

from __future__ import annotations

from typing import TYPE_CHECKING

from journal_check.checks.registry import Findings, Input, Skip, check
from journal_check.problems import Problem
from journal_check.wording import counted, dotted, quoted, visible

if TYPE_CHECKING:
    from journal_check.study import Study


@check(needs=Input.DATA_PATH)
def data_missing(study: Study) -> Findings:
    """The data file is not there, or is only a Git LFS pointer.

    Why: counts that cannot be recounted are only the author's word.
    Fix: correct the path, which is relative to the journal. For data that is kept outside git,
    write `external: true` under `data`.
    """
    yield from ()  # Found while reading.


@check(needs=Input.DATA_PATH, waivable=True)
def data_not_verified(study: Study) -> Findings:
    """External data is absent, so only the journal's own arithmetic was checked.

    Why: the status is `unverified`, never `pass`, until the rows have been recounted.
    Fix: correct the path, or run the check where the data is. Where it cannot be, pass
    `--allow-unverified`.
    """
    yield from ()  # Found while reading.


@check(needs=Input.DATA_PATH)
def data_not_tracked(study: Study) -> Findings:
    """With `--changed`: the data or calendar file is on disk, but not in git's index.

    Why: the commit would pass here and fail for everyone who clones it.
    Fix: run `git add` on the file, or write `external: true` under `data`.
    """
    if study.untracked is None:
        yield Skip("this folder is not in a git repository")
    for key in study.untracked or ():
        hint = 'run "git add" on it'
        if key == ("data",):
            hint += "; for data kept outside git, write external: true"
        yield Problem(key, f"the file named in {dotted(key)} is not in git's index", hint)


@check(needs=Input.ROWS)
def data_unreadable(study: Study) -> Findings:
    """The data file cannot be decoded or unpacked, or is past a limit.

    Why: reading what can be read would lose the other rows in silence.
    Fix: export the file again, or name its encoding in `data.encoding`.
    """
    yield from ()  # Found while reading.


@check(needs=Input.ROWS)
def missing_column(study: Study) -> Findings:
    """No line among the first 100 holds all the columns that the journal uses.

    Why: without its column, a label, a time or a group cannot be read.
    Fix: name the file's own columns, as in `event: {definition: ..., column: y_true}`.
    """
    yield from ()  # Found while reading.


@check(needs=Input.ROWS)
def duplicate_column(study: Study) -> Findings:
    """A column that the journal uses stands twice in the header.

    Why: the two copies may differ, and nothing says which one counts.
    Fix: delete or rename one of them.
    """
    yield from ()  # Found while reading.


@check(needs=Input.ROWS)
def malformed_row(study: Study) -> Findings:
    """A row has the wrong number of fields, or a broken quote.

    Why: common readers shift or swallow such rows without a word.
    Fix: mend the row that is named. A value that holds the separator needs quotes.
    """
    yield from ()  # Found while reading.


@check(needs=Input.ROWS)
def no_cases(study: Study) -> Findings:
    """The data file has no rows, or every row is in a gap.

    Why: a table of four zeros shows nothing about the rule.
    Fix: export the cases again, or narrow the gaps.
    """
    if study.has_sound_recount and 0 < study.tally.in_gaps.total == study.tally.rows.total:
        message = "every row is in a gap, so no case is counted"
        yield Problem(("gaps",), message, "narrow the gaps, or add the labelled cases")


@check(needs=Input.ROWS)
def invalid_value(study: Study) -> Findings:
    """A cell is not a known label, a number, a time or an id.

    Why: turning `2`, `0.9` or `maybe` into yes or no would be a guess.
    Fix: correct the cell, or list the file's words under `positive`, `negative` and `unknown`.
    """
    yield from ()  # Found while reading.


@check(needs=Input.TALLY)
def duplicate_case(study: Study) -> Findings:
    """Two rows have the same id, or lie in the same slot.

    Why: a case that is counted twice weighs twice.
    Fix: keep one row for each case, or list in `data.id` the columns that tell cases apart.
    """
    if not study.tallied:
        return
    if repeats := study.tally.slot_repeats:
        message = (
            f"the slot {visible(repeats.slot)} already has the row on line {repeats.first_line}"
        )
        if repeats.rows.count > 1:
            message += f"; {counted(repeats.rows.count, 'row')} repeat a slot"
        hint = "keep one row for each slot; for several series, list them in coverage.series"
        yield Problem(repeats.rows, message, hint)
    if study.cannot_tell_cases_apart:
        yield Skip("duplicates were not checked, as there is no id column and no grid")


@check(needs=Input.TALLY)
def threshold_mismatch(study: Study) -> Findings:
    """A label disagrees with its score and the stated threshold, or is blank beside a score.

    Why: the rule that was counted is then not the rule that is described.
    Fix: state the threshold that was really used; `at_least` includes it and `above` does not.
    """
    for own in study.tally.disagreements:
        name, column, threshold = own.label.key[0], quoted(own.label.column), own.score.describe()
        if rows := own.opposite:
            hint = f"correct the threshold under {name}, or the column"
            if own.is_at_threshold:
                hint = (
                    "each of these scores is the threshold itself, so they may have been rounded: "
                    "export them with every digit, or check whether the threshold is included, "
                    f"or delete the score and the threshold under {name}"
                )
            message = f"{column} disagrees with {threshold} in {counted(rows.count, 'row')}"
            yield Problem(rows, message, hint)
        if rows := own.blank:
            message = (
                f"{column} is unknown in {counted(rows.count, 'row')} that {threshold} decides"
            )
            hint = f"fill in the labels, or delete {name}.column so that the score gives them"
            yield Problem(rows, message, hint)
