"""Finds the files that a LaTeX or Quarto source includes."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from journal_check.base.paths import beside, is_outside, real

MAX_INCLUDES = 1000

_LATEX = re.compile(
    r"""
    \\[\\%] | %.*                                                    # Not in a comment.
    | \\(?:input|include|subfile) \s* \{ (?P<name> [^{}]{1,300} ) \}
    | \\input [ ]+ (?P<bare> [\w./-]{1,300} )
    | \\(?:sub)?import\*? \{ (?P<folder> [^{}]{0,300} ) \} \{ (?P<file> [^{}]{1,300} ) \}
    """,
    re.VERBOSE,
)
_QUARTO = re.compile(
    r"""
    <!-- (?s:.*?) (?:-->|\Z)
    | \{\{<\ *include\ +["']? (?P<name> [^<>"'\r\n]{1,300} ) ["']?\ *>\}\}
    """,
    re.VERBOSE,
)


class Include(NamedTuple):
    start: int
    end: int
    path: Path | None  # None if it is not there, or lies outside.


def includes_in(text: str, file: Path, main: Path, journal: Path) -> Iterator[Include]:
    is_latex = main.suffix.lower() == ".tex"
    if not is_latex and "{{<" not in text:
        return
    for found in (_LATEX if is_latex else _QUARTO).finditer(text):
        if not (name := "/".join(filter(None, found.groups())).strip()):
            continue
        spellings = (f"{name}.tex", name) if is_latex else (name,)
        paths = (beside(near, spelling) for near in (main, file) for spelling in spellings)
        path = next(filter(os.path.isfile, paths), None)
        yield Include(*found.span(), path if path and not is_outside(path, journal) else None)


def files_included_by(main: Path, journal: Path) -> list[Path]:
    """For the hook, which must know them before it reads anything else."""
    if main.suffix.lower() not in (".tex", ".qmd", ".md") or not os.path.isfile(main):
        return []
    files, seen = [main], {real(main)}
    for file in files:
        try:
            text = file.read_text("utf-8", "replace")
        except OSError:
            continue
        for include in includes_in(text, file, main, journal):
            if include.path and real(include.path) not in seen and len(files) <= MAX_INCLUDES:
                seen.add(real(include.path))
                files.append(include.path)
    return files[1:]
