"""The figures in the write-ups."""

from __future__ import annotations

from typing import TYPE_CHECKING

from journal_check.base.messages import Message, joined, listing, say
from journal_check.base.paths import shown
from journal_check.base.problems import FileLine, Place, Problem, Topic
from journal_check.base.text import one_line, quoted, visible, yaml_text
from journal_check.checks.claims import interval_fault, mistaken_for
from journal_check.checks.registry import Findings, Skip, check
from journal_check.stats.figures import offered
from journal_check.writeups.judging.verdicts import Candidate, Fit, Judged, QuoteState

if TYPE_CHECKING:
    from journal_check.journal.model import Journal
    from journal_check.writeups.judging.loading import Writeup


def place_of(own: Judged) -> Place:
    return FileLine(own.quote.line, own.writeup.entry.path) if own.writeup.entry else ("title",)


@check(Topic.QUOTES)
def quote_mismatch(journal: Journal, quotes: list[Judged], candidates: list[Candidate]) -> Findings:
    """A figure in a write-up, or in the title, fits no table of the journal.

    Why: readers see the sentence, not the journal. "Nine warnings in ten are right" is often the
    recall.
    Fix: correct the sentence. If it is about something else, cite that work in it, or list the
    passage under `except`.
    """
    if journal.writeups and not candidates:
        yield Skip(say("a table is broken, or is not what the rows give"))
    for own in quotes:
        if own.state is QuoteState.FAILS:
            yield _mismatch(own, journal)


def _mismatch(own: Judged, journal: Journal) -> Problem:
    quote, entry = own.quote, own.writeup.entry
    passage = say("a passage") if own.writeup.is_secret else f'"{one_line(quote.text, 160)}"'
    # The tables that it comes nearest to are the likeliest to be meant.
    tried = sorted(
        own.tried,
        key=lambda fit: not (fit.verdict and (fit.verdict.holds or fit.verdict.fits_instead)),
    )
    verdict = tried[0].verdict if tried else None
    truths = listing([_truth(fit, len(journal.tables) > 1) for fit in tried[:3]])
    message = say("{passage} does not hold: {truths}", passage=passage, truths=truths)
    hint = say("correct it")
    if verdict and verdict.holds and verdict.interval:
        message = say(
            "{passage} has a wrong interval: {cause}",
            passage=passage,
            cause=interval_fault(verdict),
        )
    elif verdict and verdict.fits_instead and not own.writeup.is_secret:
        hint = mistaken_for(verdict)
    elif verdict and quote.relation == "=":
        figure = offered(verdict.true, verdict.claim.metric, verdict.claim.figure)
        hint = say("write {figure}", figure=figure.strip('"'))
    if entry is None or own.writeup.is_secret:
        return Problem(place_of(own), message, hint)
    path = journal.value_at((*entry.key, "path"))
    passages = ", ".join(map(yaml_text, (*dict(journal.writeups)[entry.key], quote.text)))
    paste = f"- {{path: {yaml_text(str(path))}, except: [{passages}]}}"
    hint = say(
        "{hint}; if the passage is about something else, write this under quoted_in:", hint=hint
    )
    return Problem(place_of(own), message, hint, paste=(paste,))


def _truth(fit: Fit, has_several: bool) -> Message:
    if fit.verdict:
        name, true = fit.verdict.claim.label, fit.verdict.true_text
    else:
        name, true = (
            joined([fit.metric.upper()]),
            joined([getattr(fit.candidate.evidence.table, fit.metric)]),
        )
    truth = say("{metric} is {true}", metric=name, true=true)
    table = quoted(" / ".join(filter(None, (fit.candidate.group.rule, fit.candidate.group.name))))
    return say("{truth} in {table}", truth=truth, table=table) if has_several else truth


@check(warns=True)
def no_quotes(writeups: tuple[Writeup, ...]) -> Findings:
    """No figure was recognised in a write-up.

    Why: a pass then says nothing about what the write-up tells its readers.
    Fix: write each figure beside the name of its metric, or take the file out of `quoted_in`.
    """
    for own in writeups:
        if own.entry and not own.quotes:
            message = say("no figure was recognised in {file}", file=visible(shown(own.entry.path)))
            hint = say('write a figure beside its name, for example "a precision of 12%"')
            yield Problem(own.entry.key, message, hint)
