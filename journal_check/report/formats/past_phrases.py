"""The sentences about where the labels came from, and about the study's past."""

from collections.abc import Iterator

from journal_check.base.messages import Message, Text, aside, joined, listing, say, say_n
from journal_check.base.text import quoted
from journal_check.record.history import in_words
from journal_check.report.model import JournalReport
from journal_check.reproducing.standing import Reproduction
from journal_check.stats.metrics import METRICS
from journal_check.stats.table import CELLS, Table


def reproduced(reproduction: Reproduction) -> Message:
    if reproduction.trials is None:
        return say("not reproduced")
    trials = say("look-ahead not tested")
    if reproduction.waived:
        trials = say(
            "look-ahead seen in {rules}, and waived",
            rules=listing([*map(quoted, reproduction.waived)]),
        )
    elif reproduction.trials:
        trials = say_n(
            "no look-ahead seen in {n} trial",
            "no look-ahead seen in {n} trials",
            reproduction.trials,
        )
    return joined([say("the author's run reproduced the cases"), trials], "; ")


def cells(table: Table) -> Message:
    return joined(
        joined([name.upper(), count], "\xa0")
        for name, count in zip(CELLS, table.cells, strict=True)
    )


def sealed(journal: JournalReport) -> Message:
    seal = journal.seal
    if seal is None:
        return say("not sealed")
    if seal.since is None:
        return say(
            "sealed on {date}, but the rows are not known to agree with the seal", date=seal.date
        )
    if not seal.since.total:
        return say("sealed on {date}; no cases added since", date=seal.date)
    figures = (
        joined([METRICS[name].label, METRICS[name].format(METRICS[name].value(seal.since))], " ")
        for name in ("recall", "precision")
    )
    return say(
        "sealed on {date}; the cases added since: {table}",
        date=seal.date,
        table=aside(cells(seal.since), joined(figures)),
    )


def record(journal: JournalReport) -> list[Text]:
    """For the formats that have no section for it. Nothing, for a study with no record."""
    lines: list[Text] = [joined([say("Past"), sealed(journal)], ": ")] if journal.seal else []
    return [*lines, *(joined([say("Revisions"), each], ": ") for each in revisions(journal))]


def revisions(journal: JournalReport) -> Iterator[Text]:
    for revision in journal.revisions:
        was = say("before it: {table}", table=cells(revision.was)) if revision.was else None
        what = say(
            "{date}, changed {what}", date=revision.date, what=in_words(frozenset(revision.changed))
        )
        yield joined([aside(what, was), revision.reason or say("no reason given")], ": ")
