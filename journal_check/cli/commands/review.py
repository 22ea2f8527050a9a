"""Goes through the quotes that fail, and writes only what its user accepts."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from journal_check.api import Report, check_journals
from journal_check.base.messages import joined, listing, say
from journal_check.base.paths import real, shown
from journal_check.base.text import visible
from journal_check.base.voice import speaking
from journal_check.checks.quotes import exception_for, table_name, truth_of, why_that_table
from journal_check.cli import output
from journal_check.cli.ledger import written
from journal_check.cli.writing import write_file
from journal_check.pipeline import examine
from journal_check.report.build import build_report
from journal_check.report.formats import text
from journal_check.report.formats.lines import Line, wrapped
from journal_check.repository.discover import Target, find_journals
from journal_check.updating.corrections import Question, questions_of, with_exception
from journal_check.updating.splices import Blocked, Splice, changed, spliced


def run(arguments: Namespace) -> int:
    targets = find_journals(arguments.paths, arguments.exclude)
    reports = []
    for target in targets:
        review = _Review(target)
        review.ask_all()
        reports.append(build_report(review.study))
    if written:  # Journals may share a write-up, so each is checked again.
        reports = list(check_journals(targets, False))
    report = Report.of(reports, arguments.strict, None)
    with speaking(report.voice):
        output.show(text.in_brief(report))
    return 0 if report.ok else 1


class _Review:
    """Each answer is written at once, so that an interrupted run loses none."""

    def __init__(self, target: Target) -> None:
        self.path = target.path
        self.study = examine(target)
        self.journal = self.study.source
        self.accepted: dict[Path, list[Splice]] = {}
        self.excepted: set[object] = set()

    def ask_all(self) -> None:
        with speaking(self.study.journal.voice):
            for question in () if self.study.is_outside else questions_of(self.study.quotes):
                if not self._is_settled(question):
                    output.show(_shown(question))
                    self._act(question, _answer(question))

    def _is_settled(self, question: Question) -> bool:
        """An exact repeat shares its `except`, and two entries may name one file."""
        first = question.quotes[0]
        starts = {splice.start for splice in self.accepted.get(real(question.manuscript.path), ())}
        is_written = any(splice.start in starts for splice in question.in_file)
        return is_written or (first.writeup.entry, exception_for(first)) in self.excepted

    def _act(self, question: Question, answer: str) -> None:
        first, manuscript = question.quotes[0], question.manuscript
        if answer == "y":
            earlier = self.accepted.setdefault(real(manuscript.path), [])
            old, new = (
                changed(manuscript.content, [*earlier, *more]) for more in ((), question.in_file)
            )
            write_file(manuscript.path, new, old, [self.path])
            earlier += question.in_file
        if answer == "o" and first.writeup.entry:
            try:
                new = with_exception(self.journal, first.writeup.entry.key, exception_for(first))
            except Blocked as cause:
                output.complain(f"{visible(shown(self.path))}: nothing was written, as {cause}")
                return
            write_file(self.path, new, self.journal, [self.path])
            self.journal = new
            self.excepted.add((first.writeup.entry, exception_for(first)))


def _shown(question: Question) -> Iterator[Line]:
    statement = question.quotes[0].statement
    yield [(f"{visible(shown(question.manuscript.path))}:{question.line}", "bold")]
    unread = [
        Splice(*number.shown, f"⟦{statement.text[slice(*number.shown)]}⟧")
        for number in statement.unread
    ]
    yield from wrapped(spliced(statement.text, unread).replace("\u200b", ""), ("  - ", "red"))
    if question.in_text:
        after = spliced(statement.text, [*unread, *question.in_text])
        yield from wrapped(after.replace("\u200b", ""), ("  + ", "green"))
    for judged in question.quotes:
        table = table_name(judged.tried[0].candidate.group)
        truth = say(
            "{truth} in {table}, which it is about as {reason}",
            truth=truth_of(judged.tried[0]),
            table=table,
            reason=why_that_table(judged),
        )
        others = listing([table_name(fit.candidate.group) for fit in judged.fits], most=3)
        fits = [say("the figure fits {others}", others=others)] if judged.fits else []
        yield from wrapped(joined([truth, *fits], "; "), ("  ", ""))
    if unread:
        yield from wrapped(say("the numbers in ⟦ ⟧ were not read"), ("  ", ""), "dim")


def _answer(question: Question) -> str:
    choices = {"o": say("it is about something else"), "n": say("leave it")}
    if question.in_file:
        choices = {"y": say("write it")} | choices
    output.write(
        f"  {joined((joined([f'[{key}]', does], ' ') for key, does in choices.items()))}? "
    )
    answer = sys.stdin.readline().strip().lower() if sys.stdin else ""
    output.write("\n" if output.is_terminal(sys.stdin) else "\n\n")
    answer = {"yes": "y", "no": "n", "": "n"}.get(answer, answer)
    if answer not in choices:
        output.show(
            [*wrapped(say("That is not one of the answers, so it is left."), ("  ", "")), []]
        )
        return "n"
    return answer
