"""The whole of `reproduce`: one run on the real input, then the trials."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from journal_check.base.arrays import Ints, Mask
from journal_check.base.messages import Message, joined, say, say_n
from journal_check.base.paths import is_outside, shown
from journal_check.base.problems import Fault, Refusal, fault
from journal_check.base.text import quoted, visible
from journal_check.coverage.scope import Scope
from journal_check.journal.files import DATA_KEY, INPUT_KEY, REPRODUCE, RUN
from journal_check.journal.model import Journal
from journal_check.journal.shape import Reproduce
from journal_check.reproducing.answers import Answers, places_in, read_answers
from journal_check.reproducing.inputs import RawInput, read_input
from journal_check.reproducing.script import Failed, run_script
from journal_check.reproducing.standing import file_digest
from journal_check.reproducing.trials import MOST_DRAWS, TRIALS, Drawer, Trial, ends_of_slots
from journal_check.stats.table import NO, UNKNOWN, YES
from journal_check.times.zones import format_instant

_SEED = 1
_ANSWERS = {YES: say("yes"), NO: say("no"), UNKNOWN: say("unknown")}
_MAKE_AGAIN = say("make the cases again with this command, or mend the command")


class Result(NamedTuple):
    faults: list[Fault]
    trials: int = 0
    looking_ahead: tuple[str, ...] = ()  # The names of rules.


class Reproducer:
    def __init__(
        self,
        journal: Journal,
        written: Reproduce,
        scope: Scope,
        folder: Path,
        announce: Callable[[str], None],
    ) -> None:
        self.journal, self.written, self.scope, self.announce = journal, written, scope, announce
        self.data, self.raw = journal.files[DATA_KEY], journal.files[INPUT_KEY]
        self.input = folder / f"input{_extensions(self.raw.path)}"
        self.output = folder / f"output{_extensions(self.data.path)}"
        self.may_quote = not any(
            file.is_external or is_outside(file.path, journal.path)
            for file in (self.data, self.raw)
        )
        self.found: dict[str | None, Fault] = {}  # The first for each rule; None is for the event.

    def result(self) -> Result:
        originals = [file_digest(file.path) for file in (self.data, self.raw)]
        try:
            trials = self._trials(self._on_the_whole_input())
            failures = []
        except Failed as failure:
            trials, failures = (
                0,
                [fault("not-reproduced", (REPRODUCE, RUN), failure.message, failure.hint)],
            )
        for file, original in zip((self.data, self.raw), originals, strict=True):
            if file_digest(file.path) != original:
                message = say("the command changed {file}", file=visible(shown(file.path)))
                hint = say("restore it, and have the command write only to {output}")
                return Result([fault("not-reproduced", (REPRODUCE, RUN), message, hint)])
        return Result(
            [*failures, *self.found.values()], trials, tuple(name for name in self.found if name)
        )

    def _labelled(self) -> Answers:
        run_script(
            self.written.run or "",
            self.journal.path.parent,
            self.input,
            self.output,
            self.may_quote,
        )
        try:
            return read_answers(self.journal, self.scope, self.output, self.may_quote)
        except Refusal as refusal:
            cause = refusal.faults[0].problem.message
            message = say("the output cannot be read as the cases are")
            raise Failed(
                joined([message, cause], ": ") if self.may_quote else message, _MAKE_AGAIN
            ) from None

    def _on_the_whole_input(self) -> Answers:
        for file in (file for key, file in self.journal.files.items() if key[0] == REPRODUCE):
            if not os.path.isfile(file.path):
                raise Failed(
                    say("{file} is not there", file=visible(shown(file.path))),
                    say("give the path relative to the journal"),
                )
        self.announce("running it on the whole input")
        stored = read_answers(self.journal, self.scope, self.data.path, self.may_quote)
        shutil.copyfile(self.raw.path, self.input)
        made = self._labelled()
        places = places_in(made.keys(by_ids=True), stored.keys(by_ids=True))
        differ: Mask = places < 0
        for old, new in zip(stored.readings, made.readings, strict=True):
            differ[places >= 0] |= old[places >= 0] != new[places[places >= 0]]
        differences = []
        if differ.any():
            rows = stored.cases.lines.place(differ)
            message = say_n(
                "the output lacks or changes {n} case: line {lines} of {file}",
                "the output lacks or changes {n} cases, first on lines {lines} of {file}",
                rows.count,
            )
            differences.append(
                message.given(
                    lines=joined(map(str, rows.lines)), file=visible(shown(self.data.path))
                )
            )
        if more := len(made.cases.lines) - int(np.count_nonzero(places >= 0)):
            differences.append(
                say_n(
                    "the output has {n} case that the data lacks",
                    "the output has {n} cases that the data lacks",
                    more,
                )
            )
        if differences:
            raise Failed(joined(differences, "; "), _MAKE_AGAIN)
        return stored

    def _trials(self, whole: Answers) -> int:
        times, start = whole.identities.times, self.written.start
        if times is None or self.written.input is None:
            return 0
        raw, ends = (
            read_input(self.journal, self.written.input, self.scope),
            ends_of_slots(times, self.scope),
        )
        eligible = ends < raw.times.max()
        if start:
            eligible &= times >= start.first(self.scope.zone)
        if not eligible.any():
            raise Failed(
                say("no case has a later row in the input, so nothing can be tried"),
                say("check reproduce.from, and the input's times"),
            )
        dice = np.random.default_rng(_SEED)
        drawer, keys = Drawer(whole, eligible, start is not None, dice), whole.keys(by_ids=False)
        done, cause = 0, say("the output had no case to compare")
        for _ in range(MOST_DRAWS):
            trial = drawer.draw(done + 1)
            self.announce(f"trial {trial.number} of {TRIALS}")
            end = int(ends[trial.row])
            self._vary(raw, trial, end, dice)
            try:
                varied = self._labelled()
            except Failed as failure:
                cause = failure.message
                continue
            done += self._compare(
                trial,
                whole,
                varied,
                np.where(times <= end, places_in(varied.keys(by_ids=False), keys), -1),
                end,
            )
            if done == TRIALS:
                return done
        message = say(
            "only {done} of {draws} trials could be made: {cause}",
            done=done,
            draws=MOST_DRAWS,
            cause=cause,
        )
        raise Failed(
            message,
            say(
                "the command must accept later rows that are redrawn or cut off; "
                "list columns that follow from the time under reproduce.input.keep"
            ),
        )

    def _vary(self, raw: RawInput, trial: Trial, end: int, dice: np.random.Generator) -> None:
        if trial.is_cut:
            raw.write_cut(self.input, raw.times > end)
        else:
            raw.write_redrawn(self.input, raw.times > end, dice)

    def _compare(
        self, trial: Trial, whole: Answers, varied: Answers, places: Ints, end: int
    ) -> bool:
        """Whether it compared any case. `places` are of the whole run's rows in the varied one."""
        if (
            trial.is_cut
            and varied.identities.times is not None
            and (varied.identities.times > end).any()
        ):
            message = say("the output has later cases than the input that the command was given")
            raise Failed(
                message, say("have it read the file that {input} stands for, and no other copy")
            )
        rows = np.flatnonzero(places >= 0)
        names = [None, *(rule.name or "rule" for rule in self.journal.rules)]
        for name, before, after in zip(names, whole.readings, varied.readings, strict=True):
            old, new = before[rows], after[places[rows]]
            differ = old != new if name else (old != new) & (new != UNKNOWN) & trial.is_cut
            if differ.any() and name not in self.found:
                assert whole.identities.times is not None
                latest = np.flatnonzero(differ)[whole.identities.times[rows[differ]].argmax()]
                self.found[name] = self._finding(
                    name, trial, whole, int(rows[latest]), int(new[latest])
                )
        return bool(len(rows))

    def _finding(
        self, rule: str | None, trial: Trial, whole: Answers, row: int, became: int
    ) -> Fault:
        names = [None, *(each.name or "rule" for each in self.journal.rules)]
        was = int(whole.readings[names.index(rule)][row])
        change = (
            say("the rows after {time} were cut off")
            if trial.is_cut
            else say("only the rows after {time} were changed")
        )
        message = say(
            "{what} for {case} was {was}, and became {became} in trial {number}, when {change}"
        ).given(
            what=say("the warning of {rule}", rule=quoted(rule)) if rule else say("the event"),
            case=self._case(whole, row),
            was=_ANSWERS[was],
            became=_ANSWERS.get(became, say("unreadable")),
            number=trial.number,
            change=change.given(time=self._time(whole, trial.row)),
        )
        at = whole.cases.lines.place(np.array([row]))
        if rule is None:
            return fault(
                "unsettled-label",
                at,
                message,
                say("leave the label empty where its horizon is not over"),
            )
        hint = say(
            "use only rows up to each case; list columns that follow from the time under "
            "reproduce.input.keep; for a rule that was fitted on earlier rows, give reproduce.from"
        )
        return fault("looks-ahead", at, message, hint)

    def _time(self, whole: Answers, row: int) -> Message:
        if not self.may_quote or whole.identities.times is None:
            return say("line {line}", line=str(whole.cases.lines.line_of(row)))
        return joined(
            [
                format_instant(int(whole.identities.times[row]), self.scope.zone).removesuffix(
                    " 00:00"
                )
            ]
        )

    def _case(self, whole: Answers, row: int) -> Message:
        names, time = whole.identities.names, self._time(whole, row)
        if not (names and self.may_quote and 0 <= whole.identities.series[row] < len(names)):
            return time
        return say(
            "{time} of {series}", time=time, series=visible(names[whole.identities.series[row]])
        )


def _extensions(path: Path) -> str:
    """Two, for a compressed file."""
    is_packed = path.suffix.lower() in (".gz", ".gzip", ".bz2", ".xz", ".zst", ".zip")
    return "".join(path.suffixes[-2:]) if is_packed else path.suffix
