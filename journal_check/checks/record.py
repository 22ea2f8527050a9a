"""Whether the study's past is as it was sealed."""

from __future__ import annotations

import shlex

from journal_check.base.messages import joined, say
from journal_check.base.paths import shown
from journal_check.base.problems import Problem, Topic
from journal_check.base.text import visible
from journal_check.checks.registry import Findings, Skip, check
from journal_check.record.history import LOOKS_AHEAD, History, in_words
lazy from journal_check.journal.model import Journal


@check(Topic.RECORD)
def unrecorded_change(journal: Journal, history: History) -> Findings:
    """A sealed study's definitions, selection or old answers have changed, with no revision.

    Why: a threshold that is moved, or a label that is changed, after the results are seen makes a
    rule look better than it is.
    Fix: undo the change, or record it with `journal-check update --because REASON`.
    """
    if history.seal and history.changed:
        message = say(
            "changed since the seal, with no revision: {what}", what=in_words(history.changed)
        )
        command = visible(shlex.join(["journal-check", "update", shown(journal.path)]))
        hint = say('undo it, or record it: {command} --because "REASON"', command=command)
        yield Problem(
            ("seal",),
            message,
            joined([LOOKS_AHEAD, hint], "; ") if history.may_look_ahead else hint,
        )
    elif history.seal and not history.are_rows_compared:
        yield Skip()
