"""Settings for a process that is ours alone. A library call must not make them."""

import gc
import os
import signal
import sys

from journal_check.base.environment import override
from journal_check.cli.ledger import drafts, written, written_so_far
lazy from journal_check.cli.main import main

# The libraries import these for work that a check never asks of them. None has to be imported
# for its side effects, which is why the list is by name: pandas breaks if all its imports wait.
_SELDOM_USED = (
    *("_colorize", "asyncio", "cloudpickle", "pydoc", "socket", "ssl", "tarfile", "unittest"),
    *("concurrent.futures.interpreter", "concurrent.futures.process", "multiprocessing", "urllib"),
    *("pandas.core.computation", "pandas.core.window"),
    *("pandas.io", "pandas.plotting", "pandas.testing", "pandas._testing"),
    *("pandera.api.synthesis", "pandera.strategies"),
)


def _may_wait(importer: str | None, module: str, names: object) -> bool:
    """Whether an import can be put off until its first use."""
    return (importer or "").startswith("journal_check") or module.startswith(_SELDOM_USED)


def _stop(number: int, frame: object) -> None:
    # An exception could not end it quietly: an import in C turns one into an ImportError.
    for draft in drafts:
        if os.path.exists(draft):
            os.unlink(draft)
    try:
        if written:
            os.write(2, f"journal-check: stopped; {written_so_far()}\n".encode())
    finally:
        os._exit(128 + number)


def run() -> None:
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"):
        number = getattr(signal, name, None)  # Windows lacks the last two.
        if number and signal.getsignal(number) is not signal.SIG_IGN:  # As under nohup.
            signal.signal(number, _stop)
    # Imports make many objects and little garbage; collecting meanwhile costs a third of a run.
    gc.set_threshold(1_000_000)
    for name in [name for name in os.environ if name.startswith("PANDERA_")]:
        override(name, None)
    override("OPENBLAS_NUM_THREADS", "1")
    # Looking for plug-ins reads the description of every installed package.
    override("PYDANTIC_DISABLE_PLUGINS", "__all__")
    override("TYPEGUARD_DISABLE_PLUGIN_AUTOLOAD", "1")
    sys.set_lazy_imports_filter(_may_wait)
    sys.set_lazy_imports("all")
    # Everything is flushed by now, and tearing down pandas takes a tenth of a second.
    os._exit(main(sys.argv[1:]))
