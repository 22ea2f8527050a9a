"""The figures in the write-ups."""

from __future__ import annotations

from journal_check.base.messages import Message, Text, joined, listing, say
from journal_check.base.paths import shown
from journal_check.base.problems import Place, Problem, Topic
from journal_check.base.text import one_line, quoted, visible, yaml_text
from journal_check.checks.claims import interval_fault, mistaken_for
from journal_check.checks.registry import Findings, Skip, check
from journal_check.stats.figures import offered
from journal_check.writeups.judging.model import (
    Candidate,
    Fit,
    Judged,
    NamedIn,
    QuoteState,
    Writeup,
)
lazy from journal_check.journal.model import Group, Journal

_LONGEST_PASSAGE = 300  # A longer one is pasted as the quote alone.
_BECAUSE = {
    NamedIn.SENTENCE: say("its sentence says {words}"),
    NamedIn.ROW: say("its row or column says {words}"),
    NamedIn.PARAGRAPH: say("its paragraph has named {words}"),
    NamedIn.LEAD_IN: say("the line that leads into it says {words}"),
    NamedIn.CAPTION: say("its caption says {words}"),
    NamedIn.HEADING: say("it stands under the heading {words}"),
    NamedIn.ABOUT: say("about says so"),
}


def place_of(judged: Judged) -> Place:
    return judged.writeup.line_of(judged.quote.place) if judged.writeup.file else ("title",)


def table_name(group: Group) -> str:
    return quoted(" / ".join(filter(None, (group.rule, group.name))))


def why_that_table(judged: Judged) -> Message:
    subject = judged.subject
    reasons = [
        _BECAUSE[tie.source].given(
            words=say("[not shown]") if judged.writeup.is_outside else quoted(tie.words)
        )
        for tie in (subject.rule, subject.group)
        if tie.source in _BECAUSE
    ]
    return listing(list(dict.fromkeys(reasons))) if reasons else say("nothing names another")


@check(Topic.QUOTES)
def quote_mismatch(journal: Journal, quotes: list[Judged], candidates: list[Candidate]) -> Findings:
    """A figure in a write-up, or in the title, is not what the table that it is about gives.

    Why: readers see the sentence, not the journal. "Nine warnings in ten are right" is often the
    recall.
    Fix: correct the sentence; `journal-check review` offers the true figure. If it is about
    something else, say so in it, or list it under `except`.
    """
    if journal.writeups and not candidates:
        yield Skip(say("a table is broken, or is not what the rows give"))
    for judged in quotes:
        if judged.state is QuoteState.FAILS:
            yield _mismatch(judged, journal)


@check(Topic.QUOTES, waivable=True)
def ambiguous_quote(journal: Journal, quotes: list[Judged]) -> Findings:
    """A figure is wrong for the table that a reader would take it for, and right for another.

    Why: the training set's precision under the heading "Test set" misleads, though it is true.
    Fix: name the rule or the group in the sentence. If the text has its own name for it, list that
    under `called`. If the whole write-up is about it, say so with `about`.
    """
    for judged in quotes:
        if judged.state is QuoteState.AMBIGUOUS:
            group = judged.fits[0].candidate.group
            message = say(
                "{passage} fits {others}, but {truth}",
                passage=_passage(judged),
                truth=_truth(judged, journal),
            )
            others = listing([table_name(fit.candidate.group) for fit in judged.fits], most=3)
            about = [group.rule or "rule", group.name] if len(journal.rules) > 1 else [group.name]
            taken = judged.tried[0].candidate.group
            word = group.name if group.name != taken.name else group.rule or "our"
            hint = say(
                "write {word} in the sentence, or list the text's own name for it under called; "
                "if the whole write-up is about it, write this under quoted_in:",
                word=quoted("overall" if word == "all" else word),
            )
            paste = _entry(judged.writeup, journal, about=tuple(about))
            yield Problem(place_of(judged), message.given(others=others), hint, paste=(paste,))


def _passage(judged: Judged) -> Text:
    return (
        say("a passage") if judged.writeup.is_outside else f'"{one_line(judged.quote.text, 160)}"'
    )


def _mismatch(judged: Judged, journal: Journal) -> Problem:
    writeup = judged.writeup
    # The meanings that it comes nearest to are the likeliest.
    nearest = min(
        judged.tried,
        key=lambda fit: not (fit.verdict and (fit.verdict.holds or fit.verdict.fits_instead)),
    )
    verdict = nearest.verdict
    message = say("{passage} does not hold: {truths}", truths=_truth(judged, journal))
    hint = say("correct it")
    if verdict and verdict.holds and verdict.interval:
        message = say("{passage} has a wrong interval: {cause}", cause=interval_fault(verdict))
        hint = say("correct it, or say in the sentence that it is a bootstrap interval")
    elif verdict and verdict.fits_instead and not writeup.is_outside:
        hint = mistaken_for(verdict)
    elif judged.quote.number.relation == "=":
        hint = say("write {figure}", figure=true_figure(judged, nearest))
    message = message.given(passage=_passage(judged))
    if writeup.file is None or writeup.is_outside:
        return Problem(place_of(judged), message, hint)
    passage = exception_for(judged)
    if len(passage) > _LONGEST_PASSAGE and not judged.quote.setting:
        passage = judged.quote.text
    hint = say(
        "{hint}; if the passage is about something else, write this under quoted_in:", hint=hint
    )
    return Problem(
        place_of(judged), message, hint, paste=(_entry(writeup, journal, exception=passage),)
    )


def true_figure(judged: Judged, fit: Fit) -> str:
    if not fit.verdict:
        return str(fit.true_count)
    metric = fit.verdict.claim.metric
    if judged.quote.value.terms and metric.among and not fit.verdict.claim.prevalence:
        return "{}/{}".format(*metric.terms(fit.verdict.counts_for(metric)))
    return offered(fit.verdict.true, metric, fit.verdict.claim.figure).strip('"')


def exception_for(judged: Judged) -> str:
    return " ".join(judged.statement.text.replace("\u200b", "").split())


def _entry(
    writeup: Writeup, journal: Journal, about: tuple[str, ...] = (), exception: str = ""
) -> str:
    """Its item of `quoted_in`, with one thing added."""
    key, exceptions = (writeup.entry.key, writeup.entry.exceptions) if writeup.entry else ((), ())
    written = journal.value_at((*key, "about"))
    lists = {
        "about": about or (written if isinstance(written, tuple) else ()),
        "except": (*exceptions, *filter(None, [exception])),
    }
    parts = [f"path: {yaml_text(str(journal.value_at((*key, 'path'))))}"]
    parts += [
        f"{name}: [{', '.join(map(yaml_text, texts))}]" for name, texts in lists.items() if texts
    ]
    return f"- {{{', '.join(parts)}}}"


def _truth(judged: Judged, journal: Journal) -> Message:
    truths = listing([truth_of(fit) for fit in judged.tried[:3]])
    if len(journal.tables) == 1:
        return truths
    table = table_name(judged.tried[0].candidate.group)
    return say(
        "{truth} in {table}, which it is about as {reason}",
        truth=truths,
        table=table,
        reason=why_that_table(judged),
    )


def truth_of(fit: Fit) -> Message:
    if fit.verdict:
        return say("{metric} is {true}", metric=fit.verdict.claim.label, true=fit.verdict.true_text)
    sums = {
        "total": say("the number of cases"),
        "events": say("the number of events"),
        "warnings": say("the number of warnings"),
    }
    return say(
        "{metric} is {true}",
        metric=sums.get(fit.metric, fit.metric.upper()),
        true=joined([fit.true_count]),
    )


@check(warns=True)
def no_quotes(writeups: tuple[Writeup, ...], quotes: list[Judged]) -> Findings:
    """No figure was recognised in a write-up.

    Why: a pass then says nothing about what the write-up tells its readers.
    Fix: write each figure beside the name of its metric, or take the file out of `quoted_in`.
    """
    quoting = {id(judged.writeup) for judged in quotes}
    for writeup in writeups:
        if writeup.file and id(writeup) not in quoting:
            message = say(
                "no figure was recognised in {file}", file=visible(shown(writeup.file.path))
            )
            hint = say('write a figure beside its name, for example "a precision of 12%"')
            yield Problem(writeup.file.key, message, hint)
