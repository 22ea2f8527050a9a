"""The whole of `reproduce`: one run on the real input, then the trials."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from journal_check.base.arrays import Ints
from journal_check.base.messages import Message, joined, say
from journal_check.base.paths import is_outside, shown
from journal_check.base.problems import Fault, Refusal, fault
from journal_check.base.text import visible
from journal_check.coverage.scope import Scope
from journal_check.journal.files import DATA_KEY, INPUT_KEY, REPRODUCE, RUN
from journal_check.journal.model import Journal
from journal_check.journal.shape import Input, Reproduce
from journal_check.reproducing.answers import Answers, Matcher, read_answers
from journal_check.reproducing.comparing import EVENT, Change, Teller, changes, differences
from journal_check.reproducing.inputs import read_input
from journal_check.reproducing.script import Failed, run_script
from journal_check.reproducing.standing import file_digest
from journal_check.reproducing.trials import MOST_DRAWS, TRIALS, Drawer, Trial, ends_of_slots

_SEED = 1
_MAKE_AGAIN = say("make the cases again with this command, or mend the command")
_MUST_ACCEPT = say(
    "the command must accept later rows that are redrawn or cut off; "
    "list columns that follow from the time under reproduce.input.keep"
)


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
        self.changes: dict[int, Change] = {}  # The first for each label.

    def result(self) -> Result:
        originals = {file.path: file_digest(file.path) for file in (self.data, self.raw)}
        whole = read_answers(self.journal, self.scope, self.data.path, self.may_quote)
        trials, faults = 0, []
        try:
            self._require_same_cases(whole)
            if whole.times is not None and self.written.input:
                trials = self._trials(whole, whole.times, self.written.input)
        except Failed as failure:
            faults.append(_not_reproduced(failure.message, failure.hint))
        for path, original in originals.items():
            if file_digest(path) != original:
                message = say("the command changed {file}", file=visible(shown(path)))
                hint = say("restore it, and have the command write only to {output}")
                return Result([_not_reproduced(message, hint)])
        rules = [rule.name or "rule" for rule in self.journal.rules]
        teller = Teller(whole, rules, self.scope.zone, self.may_quote)
        faults += map(teller.finding, self.changes.values())
        looking_ahead = tuple(rules[label - 1] for label in sorted(self.changes) if label != EVENT)
        return Result(faults, trials, looking_ahead)

    def _labelled(self) -> Answers:
        folder = self.journal.path.parent
        run_script(self.written.run or "", folder, self.input, self.output, self.may_quote)
        try:
            return read_answers(self.journal, self.scope, self.output, self.may_quote)
        except Refusal as refusal:
            message = say("the output cannot be read as the cases are")
            if self.may_quote:
                message = joined([message, refusal.faults[0].problem.message], ": ")
            raise Failed(message, _MAKE_AGAIN) from None

    def _require_same_cases(self, whole: Answers) -> None:
        for key, file in self.journal.files.items():
            if key[0] == REPRODUCE and not os.path.isfile(file.path):
                message = say("{file} is not there", file=visible(shown(file.path)))
                raise Failed(message, say("give the path relative to the journal"))
        self.announce("running it on the whole input")
        shutil.copyfile(self.raw.path, self.input)
        if found := list(differences(whole, self._labelled(), visible(shown(self.data.path)))):
            raise Failed(joined(found, "; "), _MAKE_AGAIN)

    def _trials(self, whole: Answers, times: Ints, written: Input) -> int:
        raw, start = read_input(self.journal, written, self.scope), self.written.start
        ends = ends_of_slots(times, self.scope)
        eligible = ends < raw.times.max()
        if start:
            eligible &= times >= start.first(self.scope.zone)
        if not eligible.any():
            message = say("no case has a later row in the input, so nothing can be tried")
            raise Failed(message, say("check reproduce.from, and the input's times"))
        dice = np.random.default_rng(_SEED)
        drawer = Drawer(whole, eligible, start is not None, dice)
        matcher = Matcher(whole, is_varied=True)
        done, cause = 0, say("the output had no case to compare")
        for _ in range(MOST_DRAWS):
            trial = drawer.draw(done + 1)
            self.announce(f"trial {trial.number} of {TRIALS}")
            end = int(ends[trial.row])
            if trial.is_cut:
                raw.write_cut(self.input, raw.times > end)
            else:
                raw.write_redrawn(self.input, raw.times > end, dice)
            try:
                varied = self._labelled()
            except Failed as failure:
                cause = failure.message
                continue
            _require_no_later_case(trial, varied, end)
            places = np.where(times <= end, matcher.places_in(varied), -1)
            for change in changes(trial, whole, varied, places, matcher.are_alike):
                self.changes.setdefault(change.label, change)
            if (places >= 0).any():
                done += 1
            if done == TRIALS:
                return done
        message = say("only {done} of {draws} trials could be made: {cause}", cause=cause)
        raise Failed(message.given(done=done, draws=MOST_DRAWS), _MUST_ACCEPT)


def _require_no_later_case(trial: Trial, varied: Answers, end: int) -> None:
    if trial.is_cut and varied.times is not None and (varied.times > end).any():
        message = say("the output has later cases than the input that the command was given")
        raise Failed(
            message, say("have it read the file that {input} stands for, and no other copy")
        )


def _not_reproduced(message: Message, hint: Message) -> Fault:
    return fault("not-reproduced", (REPRODUCE, RUN), message, hint)


def _extensions(path: Path) -> str:
    """Two, for a compressed file."""
    is_packed = path.suffix.lower() in (".gz", ".gzip", ".bz2", ".xz", ".zst", ".zip")
    return "".join(path.suffixes[-2:]) if is_packed else path.suffix
