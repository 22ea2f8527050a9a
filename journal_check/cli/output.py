"""Standard output and standard error."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import TextIO

lazy from rich.console import Console
lazy from rich.text import Text

from journal_check.base.problems import UsageError
from journal_check.report.formats.lines import Line, defused, plain


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty() and os.environ.get("TERM") != "dumb"


def write(text: str) -> None:
    try:
        print(text, end="", flush=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise UsageError(f"the output cannot be written: {error.strerror}") from None


def show(lines: Iterable[Line]) -> None:
    lines = list(lines)
    if not lines or os.environ.get("NO_COLOR") or not is_terminal(sys.stdout):
        write(plain(lines))
        return

    texts = (Text.assemble(*((defused(text), style) for text, style in line)) for line in lines)
    Console().print(Text("\n").join(texts), soft_wrap=True)


def complain(message: str, details: Iterable[Line] = ()) -> None:
    with suppress(OSError):
        text = defused(f"journal-check: {message}\n") + plain(details)
        print(text, end="", file=sys.stderr, flush=True)
