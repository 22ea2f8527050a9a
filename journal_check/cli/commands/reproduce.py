"""Runs one journal's labelling command. No other command runs anything."""

import os
import signal
import tempfile
import threading
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from journal_check.base.messages import say
from journal_check.base.paths import shown
from journal_check.base.problems import UsageError
from journal_check.base.text import visible
from journal_check.base.voice import speaking
from journal_check.cli import output
from journal_check.cli.arguments import existing_file
from journal_check.cli.progress import progress
from journal_check.cli.writing import require_replaceable, write_file
from journal_check.pipeline import examine
from journal_check.report.build import build_report
from journal_check.report.formats import text
from journal_check.report.formats.lines import wrapped
from journal_check.report.formats.past_phrases import reproduced
from journal_check.repository.discover import Target
from journal_check.reproducing.run import Reproducer, Result
from journal_check.reproducing.standing import NOT_REPRODUCED, Reproduction, run_digest, state_of
from journal_check.study import Study
from journal_check.updating.journal_layout import with_value, without
from journal_check.updating.splices import Blocked

_OWN_CHECKS = ("not-reproduced", "looks-ahead", "unsettled-label")
_DONE = ("reproduce", "done")


def run(arguments: Namespace) -> int:
    if os.path.isfile("reproduce"):
        # A script that passes the names of files could have meant this one.
        raise UsageError(
            'a file here is named "reproduce"; to check it, write journal-check -- PATHS'
        )
    path = existing_file(arguments.subject)
    study = examine(Target(path))
    if study.is_readable and not study.journal.tree.find(_DONE[:1]):
        raise UsageError(f"{visible(shown(path))} has no reproduce key")
    with speaking(study.journal.voice):
        if not (study.recount and study.journal.reproduce and _says_what_to_run(study)):
            output.show(text.findings_only(build_report(study).findings))
            output.show(wrapped(say("Nothing was run.")))
            return 1
        try:
            return _reproduce(study)
        except Blocked as cause:
            raise UsageError(f"{visible(shown(path))} cannot be written: {cause}") from None


def _says_what_to_run(study: Study) -> bool:
    spoilt = (found.spoils for found in study.faults if found.spoils)
    return not study.is_outside and all(key[0] != _DONE[0] or key[:2] == _DONE for key in spoilt)


def _reproduce(study: Study) -> int:
    journal, path = study.journal, study.target.path
    require_replaceable(path, study.source, [path])
    state = state_of(journal)
    result = _result(study)
    report = build_report(
        replace(study, faults=(*study.faults, *result.faults), reproduction=NOT_REPRODUCED)
    )
    findings = [finding for finding in report.findings if finding.check in _OWN_CHECKS]
    output.show(text.findings_only(findings))
    if findings:
        content = without(study.source, _DONE)
    else:
        done: dict[str, Any] = {"trials": str(result.trials)}
        if result.looking_ahead:
            done["waived"] = list(result.looking_ahead)
        done["digest"] = run_digest(state, result.trials, result.looking_ahead)
        content = with_value(study.source, _DONE, done)
    if content != study.source:
        write_file(path, content, study.source, [path])
    outcome = reproduced(Reproduction(trials=result.trials, waived=result.looking_ahead))
    closing = (
        say("The run is not recorded.") if findings else say("Labels: {outcome}.", outcome=outcome)
    )
    output.show(wrapped(closing, style="bold"))
    return 1 if findings else 0


def _result(study: Study) -> Result:
    written, scope = study.journal.reproduce, study.scope
    assert written is not None
    assert scope is not None
    output.show([[(f"$ {visible(written.run or '')}", "bold")]])
    with (
        _signals_as_interrupts(),
        tempfile.TemporaryDirectory(prefix="journal-check-") as folder,
        progress() as announce,
    ):
        return Reproducer(study.journal, written, scope, Path(folder), announce).result()


@contextmanager
def _signals_as_interrupts() -> Iterator[None]:
    """So that the script is ended, and the temporary files are removed, on the way out."""
    numbers = [
        getattr(signal, name)
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")
        if hasattr(signal, name)
    ]
    is_main = threading.current_thread() is threading.main_thread()
    numbers = [
        number for number in numbers if is_main and signal.getsignal(number) is not signal.SIG_IGN
    ]
    handlers = [signal.signal(number, signal.default_int_handler) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, handlers, strict=True):
            signal.signal(number, handler)
