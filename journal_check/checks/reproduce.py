"""Whether the cases are what the author's command makes of the raw data."""

from __future__ import annotations

import shlex

from journal_check.base.messages import listing, say
from journal_check.base.paths import shown
from journal_check.base.problems import Problem, Topic
from journal_check.base.text import name_key, quoted, visible
from journal_check.checks.registry import Check, Findings, Skip, check
lazy from journal_check.journal.model import Journal
lazy from journal_check.reproducing.standing import Reproduction

_DONE = ("reproduce", "done")


def _found_by_the_run(name: str, page: str) -> Check:
    return Check(name, lambda: page, ("target",), serves=(Topic.REPRODUCED,))


not_reproduced = _found_by_the_run(
    "not-reproduced",
    """`journal-check reproduce` ran the command, and it failed or did not give the journal's cases.
    Why: labels that the raw data does not give may have been edited, or made by another script.
    Fix: make the cases again with that command, or mend it. It must read `{input}` and write
    `{output}`.""",
)
unsettled_label = _found_by_the_run(
    "unsettled-label",
    """With the later rows cut off, the command gave an event a label that the whole input changes.
    Why: "no", where the horizon is not over, makes the last cases wrong, and changes them later.
    Fix: leave the label empty until it is known, and declare those rows as an unknown gap.""",
)


@check(Topic.REPRODUCED, waivable=True)
def looks_ahead(journal: Journal, reproduction: Reproduction) -> Findings:
    """A rule's warning changed when `journal-check reproduce` changed only later rows.

    Why: a rule that uses the future cannot be run in the present, so its results mean nothing.
    Fix: use only rows up to each case. List columns that follow from the time under `keep`, and for
    a rule that was fitted on earlier rows, give `from`.
    """
    if reproduction.waived:
        rules = listing([*map(quoted, reproduction.waived)])
        is_waived = "looks-ahead" in map(name_key, journal.waivers)
        hint = (
            say("mend the rule") if is_waived else say("mend the rule, or waive this under ignore")
        )
        yield Problem(_DONE, say("the last run saw look-ahead in {rules}", rules=rules), hint)


@check(Topic.REPRODUCED)
def stale_cases(journal: Journal, reproduction: Reproduction) -> Findings:
    """The journal has `reproduce`, and it has not been run on the files as they are now.

    Why: a run says nothing of a script, an input or cases that changed after it.
    Fix: run `journal-check reproduce JOURNAL`, which runs the journal's own command.
    """
    if reproduction.is_unknown:
        yield Skip(say("the input or the cases are not here, or cannot be read"))
    if reproduction.is_stale:
        message = say("the cases have not been reproduced")
        if journal.tree.find(_DONE):
            message = say(
                "the command, a file that it uses or the cases changed after the last run"
            )
        command = visible(shlex.join(["journal-check", "reproduce", shown(journal.path)]))
        yield Problem(_DONE, message, say("run: {command}", command=command))
