"""Shows on a terminal that a long run is alive."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import cycle

from journal_check.base.text import one_line
from journal_check.cli.output import is_terminal

_DELAY, _TICK = 1.0, 0.12
_WIDTH = 60


@contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """Gives a function to call with what is being done."""
    steps, done = [""], threading.Event()

    def spin() -> None:
        if done.wait(_DELAY):
            return
        for sign in cycle("|/-\\"):
            print(
                f"\r{sign} {one_line(steps[-1], _WIDTH):{_WIDTH}}",
                end="",
                file=sys.stderr,
                flush=True,
            )
            if done.wait(_TICK):
                break
        print(f"\r{'':{_WIDTH + 2}}\r", end="", file=sys.stderr, flush=True)

    spinner = threading.Thread(target=spin, daemon=True)
    if is_terminal(sys.stderr):
        spinner.start()
    try:
        yield steps.append
    finally:
        done.set()
        if spinner.is_alive():
            spinner.join()
