"""How far each link from the raw data to the reader's sentence is checked."""

from collections.abc import Iterator
from typing import NamedTuple

from journal_check.base.messages import Message, Text, joined, listing, say, say_n
from journal_check.base.problems import Topic
from journal_check.report.formats import past_phrases, phrases, quote_phrases
from journal_check.report.model import JournalReport, State
from journal_check.stats.claims import IntervalStatus

_WORST_FIRST = (
    State.FAILED,
    State.MISSING,
    State.SKIPPED,
    State.DECLARED,
    State.PARTIAL,
    State.VERIFIED,
)


class Link(NamedTuple):
    name: Message
    state: State
    text: Text


def links(journal: JournalReport) -> Iterator[Link]:
    def link(name: Message, text: Text, first: Topic, *more: Topic) -> Link:
        """It is as strong as the weakest requirement that it has, of those that apply."""
        applying = [
            each
            for each in journal.requirements
            if each.topic is first
            or (each.topic in more and (each.is_unmet or each.state is not State.MISSING))
        ]
        failed = dict.fromkeys(each.note for each in applying if each.is_unmet)
        if failed:
            return Link(
                name,
                State.FAILED,
                joined([say("fails {checks}", checks=listing(list(failed))), text], "; "),
            )
        return Link(name, min((each.state for each in applying), key=_WORST_FIRST.index), text)

    yield link(say("Labels"), past_phrases.reproduced(journal.reproduction), Topic.REPRODUCED)
    yield link(say("Past"), past_phrases.sealed(journal), Topic.RECORD)
    yield link(say("Coverage"), _coverage(journal), Topic.COVERAGE, Topic.UNKNOWN, Topic.ABSENT)
    yield link(
        say("Counts"),
        joined(_counts(journal), "; "),
        Topic.RECOUNT,
        Topic.SUMS,
        Topic.DATA,
        Topic.CLAIMS,
    )
    yield link(say("Write-up"), quote_phrases.tallies(journal), Topic.QUOTES)


def _coverage(journal: JournalReport) -> Message:
    parts = [phrases.flow(journal.coverage)]
    if journal.coverage.taken_out:
        parts.append(phrases.closed_days(journal.coverage, most=12))
    return joined(parts, "; ")


def _counts(journal: JournalReport) -> Iterator[Message]:
    tables = journal.tables
    is_recounted = any(group.recounted for group in tables)
    yield say("recounted from the rows") if is_recounted else say("as declared, not recounted")
    verdicts = [verdict for group in tables for verdict in group.claims]
    if verdicts:
        right = sum(verdict.is_right for verdict in verdicts)
        yield say("claims that hold: {right} of {count}", right=right, count=len(verdicts))
    if count := sum(
        bool(v.interval and v.interval.status is IntervalStatus.NOT_CHECKED) for v in verdicts
    ):
        yield say_n("{n} interval is only declared", "{n} intervals are only declared", count)
    if any(
        each.topic is Topic.UNIQUE and each.state is State.SKIPPED for each in journal.requirements
    ):
        yield say("repeated cases were not looked for")
