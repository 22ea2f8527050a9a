"""The sentences about a write-up, and its passages with their figures marked."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from journal_check.base.messages import Message, Text, joined, say, say_n
from journal_check.report.model import JournalReport, PassageResult, QuoteResult
from journal_check.writeups.judging.model import Aside, QuoteState

_ASIDES = {
    Aside.OTHER_WORK: say("other work"),
    Aside.AIM: say("an aim"),
    Aside.ASSUMED: say("assumed"),
    Aside.EARLIER: say("an earlier result"),
    Aside.AVERAGE: say("an average"),
    Aside.OTHER_SPLIT: say("another split"),
    Aside.OTHER_THRESHOLD: say("another threshold"),
    Aside.SUBGROUP: say("another subgroup"),
    Aside.OTHER_MODEL: say("another model"),
    Aside.OTHER_CLASS: say("another class"),
    Aside.OTHER_QUANTITY: say("another quantity"),
    Aside.COMPARED: say("only compared with"),
    Aside.WIN_RATE: say("a win rate"),
    Aside.EXCEPTED: say("listed under except"),
    Aside.NO_TABLE: say("no table to check it against"),
}
KEY = say(
    "✓ holds in the table that is named; ✕ fails; ? is ambiguous; ○ is set aside; … was not read."
)
_SIGNS = {
    QuoteState.HOLDS: "✓",
    QuoteState.FAILS: "✕",
    QuoteState.AMBIGUOUS: "?",
    QuoteState.NOT_CHECKED: "○",
}


class Marked(NamedTuple):
    text: str
    state: str = ""  # Of a figure: a quote's, or "unread".
    note: Text = ""


def tallies(journal: JournalReport) -> Message:
    if not journal.writeups and not journal.quotes:
        return say("none is named")
    states = Counter(quote.state for quote in journal.quotes)
    words = {
        QuoteState.HOLDS: say_n("{n} quote holds", "{n} quotes hold", states[QuoteState.HOLDS]),
        QuoteState.FAILS: say_n("{n} is wrong", "{n} are wrong", states[QuoteState.FAILS]),
        QuoteState.AMBIGUOUS: say("{count} ambiguous", count=states[QuoteState.AMBIGUOUS]),
        QuoteState.NOT_CHECKED: say("{count} set aside", count=states[QuoteState.NOT_CHECKED]),
    }
    parts = [words[state] for state in words if states[state]] or [say("no quote was found")]
    if count := journal.unread_percentages:
        parts.append(
            say_n(
                "{n} other percentage was left unread",
                "{n} other percentages were left unread",
                count,
            )
        )
    return joined(parts, "; ")


def outcome(quote: QuoteResult) -> Message:
    """Its sign, the table that it was tied to, and the truth if it does not hold."""
    sign = _SIGNS[quote.state]
    if quote.why:
        return joined([sign, _ASIDES[quote.why]], "\xa0")
    rule, group = (
        (quote.rule, quote.group)
        if quote.state is QuoteState.HOLDS
        else quote.about or (None, None)
    )
    table = joined(filter(None, (rule, say("all") if group == "all" else group)), " / ")
    return joined([sign, joined(filter(None, (table, quote.truth)), ": ")], "\xa0")


def pieces(passage: PassageResult) -> Iterator[Marked]:
    end = 0
    for mark in passage.marks:
        yield Marked(passage.text[end : mark.start])
        # One number may be two quotes, and then has two notes.
        text, end = passage.text[max(mark.start, end) : mark.end], max(mark.end, end)
        yield (
            Marked(text, mark.quote.state, outcome(mark.quote))
            if mark.quote
            else Marked(text, "unread", "…")
        )
    yield Marked(passage.text[end:])


def without_passages(journal: JournalReport) -> Iterator[Text]:
    """The quotes of the title and of files outside."""
    shown = {passage.file for passage in journal.passages}
    for quote in journal.quotes:
        if quote.file not in shown:
            yield joined([f"{quote.file}:{quote.line}", outcome(quote)], ": ")
