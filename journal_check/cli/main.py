"""Runs one command, and turns whatever happens into an exit status."""

import io
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from journal_check.base.problems import UsageError
from journal_check.base.text import one_line
from journal_check.cli.arguments import Finished, parse
from journal_check.cli.ledger import written, written_so_far
from journal_check.cli.output import complain
from journal_check.version import VERSION

WRONG_CALL, BUG, INTERRUPTED, PIPE_CLOSED = 2, 3, 130, 141


def main(argv: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # The same bytes in every locale, and on Windows.
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    written.clear()
    status = _status_of(argv)
    if status >= WRONG_CALL and written:
        complain(written_so_far())
    return status


def _status_of(argv: Sequence[str]) -> int:
    try:
        with suppress(Finished):
            arguments = parse(argv)
            # Each command imports what it alone needs.
            status: int = import_module(f"journal_check.cli.commands.{arguments.command}").run(
                arguments
            )
            return status
        sys.stdout.flush()
        return 0
    except UsageError as error:
        complain(str(error))
        return WRONG_CALL
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED
    except Exception as error:
        complain(_bug_report(error))
        return BUG


def _bug_report(error: Exception) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    ours = [
        frame for frame in frames if Path(frame.filename).is_relative_to(Path(__file__).parents[1])
    ]
    place = f"{Path(ours[-1].filename).name}:{ours[-1].lineno}"
    # Python adds notes of its own, and of ours the first is from the step that failed.
    notes = [note for note in getattr(error, "__notes__", ()) if note.startswith("while it ")]
    during = f" {one_line(notes[0])}" if notes else ""
    return (
        f"a bug stopped version {VERSION}{during}, and nothing was verified. "
        f"Please report it: {type(error).__name__} at {place}: {one_line(str(error), 300)}"
    )
