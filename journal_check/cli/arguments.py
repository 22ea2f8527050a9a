"""What the command accepts."""

import argparse
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from journal_check.base.paths import name_text, shown
from journal_check.base.problems import UsageError
from journal_check.base.text import visible
from journal_check.base.voice import LANGUAGES
from journal_check.report.formats import BY_EXTENSION, FORMATS
from journal_check.version import VERSION

_HELPERS = {
    "init": ("CASES", "write a first study.yaml beside a file of cases"),
    "update": ("[PATH ...]", "bring a journal's counts and claims up to date with the rows"),
    "review": ("[PATH ...]", "go through the quotes that fail, and correct those you accept"),
    "reproduce": ("JOURNAL", "run the journal's labelling command, and test it for look-ahead"),
    "count": ("JOURNAL", "print the recounted tables as YAML to paste"),
    "explain": ("[CHECK]", "say what a check finds and how to fix it, or list the checks"),
    "schema": ("", "print the journal's JSON Schema, for an editor"),
}
_EPILOG = """\
examples:
  journal-check init cases.csv                   start a journal
  journal-check study.yaml                       check it
  journal-check study.yaml --report report.html  also write a report to share
  journal-check update --to last                 after new rows, refresh the journal
  journal-check --strict --exclude drafts        check every journal below here

exit status: 0 no errors, 1 errors, 2 a wrong call, 3 a bug in journal-check"""


class Finished(Exception):
    """`--help` or `--version` has been answered."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f'{visible(name_text(message))}; see "{self.prog} --help"')

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        raise Finished

    def add_argument(self, *names: str, **options: Any) -> argparse.Action:
        self.names = {*getattr(self, "names", ()), *names}
        return super().add_argument(*names, **options)


def existing_file(name: str) -> Path:
    if not os.path.isfile(name):
        raise UsageError(f"{visible(shown(Path(name)))} is not a file")
    return Path(name)


def parse(argv: Sequence[str]) -> argparse.Namespace:
    if argv and argv[0] in _HELPERS:
        return _helper_parser(argv[0]).parse_intermixed_args(argv[1:])
    parser = _check_parser()
    options, paths = _split(argv, parser)
    arguments = parser.parse_intermixed_args(options)
    arguments.paths += map(Path, paths)
    return arguments


def _split(argv: Sequence[str], parser: _Parser) -> tuple[list[str], list[str]]:
    """Sets aside the paths that look like options: pre-commit passes a name such as -x.csv bare."""
    end = argv.index("--") if "--" in argv else len(argv)
    bare = [a for a in argv[:end] if a[:1] == "-" and a not in parser.names and os.path.lexists(a)]
    return [a for a in argv[:end] if a not in bare], [*bare, *argv[end + 1 :]]


def _check_parser() -> _Parser:
    helpers = "\n".join(f"  {f'{name} {what}':20}{does}" for name, (what, does) in _HELPERS.items())
    parser = _Parser(
        prog="journal-check",
        usage="%(prog)s [PATH ...] [options]\n       %(prog)s HELPER ...",
        description="Checks that a journal keeps all four counts, and that its rows give them.",
        epilog=f"helpers:\n{helpers}\n\n{_EPILOG}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.set_defaults(command="check")
    add = parser.add_argument
    add("paths", nargs="*", type=Path, metavar="PATH", help="a journal, or a folder to search (.)")
    add("--format", choices=FORMATS, default="text", metavar="F", help=", ".join(FORMATS))
    add("--report", action="append", default=[], type=Path, metavar="FILE",
        help=f"also write the report to FILE: {' '.join(BY_EXTENSION)}")  # fmt: skip
    add("--exclude", action="append", default=[], metavar="GLOB", help="leave these paths out")
    add("--strict", action="store_true", help="exit with 1 on warnings too")
    add("--allow-unverified", action="store_true", help="exit with 0 if external data is absent")
    add("--language", choices=LANGUAGES, help="the report's language, whatever the journals say")
    add("--quiet", action="store_true", help="show the findings only")
    add("--changed", action="store_true", help="the paths changed: check the journals they touch")
    add("--version", action="version", version=f"%(prog)s {VERSION}")
    return parser


def _helper_parser(name: str) -> argparse.ArgumentParser:
    what, does = _HELPERS[name]
    parser = _Parser(prog=f"journal-check {name}", description=f"{does[0].upper()}{does[1:]}.")
    parser.set_defaults(command=name)
    add = parser.add_argument
    if what == "[PATH ...]":
        add(
            "paths",
            nargs="*",
            type=Path,
            metavar="PATH",
            help="a journal, or a folder to search (.)",
        )
        add("--exclude", action="append", default=[], metavar="GLOB", help="leave these paths out")
        add("--strict", action="store_true", help="exit with 1 on warnings too")
    elif what:
        parser.add_argument("subject", nargs="?" if "[" in what else None, metavar=what.strip("[]"))
    if name == "update":
        add(
            "--to",
            metavar="DATE|last",
            help="first move coverage.to to this date, or to the last row",
        )
        add(
            "--because",
            metavar="REASON",
            help="record a change to the study's past, with its reason",
        )
        add("--seal", action="store_true", help="from now on, let every check notice such a change")
        add("--diff", action="store_true", help="print a unified diff, and write nothing")
    if name == "init":
        add("--event", metavar="COLUMN[=YES]", help="the outcomes; or a comparison, as for --rule")
        add("--rule", metavar="COLUMN[=YES]", help="the warnings; or a comparison: 'COLUMN>=140'")
        add("--output", type=Path, metavar="FILE", help="in place of study.yaml beside the cases")
    return parser
