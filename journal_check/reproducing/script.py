"""Runs the author's command once. Nothing else in the package runs anything of theirs."""

import os
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

from journal_check.base.environment import as_given
from journal_check.base.messages import Message, joined, say
from journal_check.base.text import one_line, quoted
from journal_check.journal.files import words_of_command

_LAST_LINES, _LAST_BYTES = 3, 2000


class Failed(Exception):
    """The command gave no cases to compare."""

    def __init__(self, message: Message, hint: Message) -> None:
        self.message, self.hint = message, hint


def run_script(command: str, folder: Path, input: Path, output: Path, may_quote: bool) -> None:
    try:
        words = words_of_command(command)
    except ValueError:
        raise Failed(say("the command has a quote that is not closed"), say("close it")) from None
    filled = [
        word.replace("{input}", str(input)).replace("{output}", str(output)) for word in words
    ]
    output.unlink(missing_ok=True)
    with open(output.parent / "log", "w+b") as log:
        try:
            # In a session of its own, so that its children can be ended with it.
            process = subprocess.Popen(
                filled,
                cwd=folder,
                env=as_given(),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            message = say(
                "{program} cannot be run: {cause}",
                program=quoted(words[0]),
                cause=getattr(error, "strerror", None) or str(error),
            )
            raise Failed(
                message, say("install it, or correct reproduce.run; there is no shell")
            ) from None
        try:
            status = process.wait()
        finally:
            _end(process)
        log.seek(max(log.seek(0, os.SEEK_END) - _LAST_BYTES, 0))
        said = [
            one_line(line, 200)
            for line in log.read().decode(errors="replace").splitlines()
            if line.strip()
        ]
    if status:
        message = say("the command ended with status {status}", status=status)
        last_words = [joined(said[-_LAST_LINES:], " / ")] if said and may_quote else []
        raise Failed(joined([message, *last_words], ": "), say("run it by hand, and mend it"))
    if not output.is_file() or not output.stat().st_size:
        message = (
            say("the command's output is empty")
            if output.is_file()
            else say("the command wrote no output")
        )
        raise Failed(message, say("have it write the cases to the file that {output} stands for"))


def _end(process: subprocess.Popen[bytes]) -> None:
    with suppress(ProcessLookupError, PermissionError):
        if hasattr(os, "killpg"):
            os.killpg(process.pid, signal.SIGKILL)
        else:
            process.kill()
    process.wait()
