"""Turns a YAML parser's error into the slip that caused it."""

import re

import yaml

from journal_check.problems import Line, Refusal, fault
from journal_check.wording import visible

QUOTE_HINT = 'quote it: put the whole value in double quotes, for example "12,5%" or "a: b"'
NO_BREAK_SPACE = (
    "this line has a no-break space where YAML needs a plain one",
    "type the spaces again; no-break spaces come with text copied from a page or a document",
)

_NO_BREAK = r"(?:^ *-?|:)[\u00a0\u2007\u202f]"
_KEY = r"^\s*(?:- +)?[^\s:#][^:#]*"

# What to look for on the lines that the parser points at, most telling first.
_SLIPS = (
    (r"^\s*(?:```|~~~)", "this line is a Markdown code fence", "delete the lines of backticks"),
    (_NO_BREAK, *NO_BREAK_SPACE),
    (r"^ *\t", "this line is indented with a tab", "indent with spaces; YAML forbids tabs"),
    (
        r'"[^"]*\\[^"]*"',
        "a backslash inside double quotes starts an escape",
        "use single quotes, or / in a path",
    ),
    (_KEY + r""": +[^\s"'{\[&].*:(?:\s|$)""", "the value holds an unquoted colon", QUOTE_HINT),
    (_KEY + r": +(?:[%@`]|[>|].*\w.*\w|[-?] )", "the value starts with a YAML sign", QUOTE_HINT),
    (r"^\s*(?:- +)?\w+:[^\s:]", "there is no space after the colon", "write key: value"),
)


def unreadable(line: int, message: str, hint: str) -> Refusal:
    return Refusal(fault("journal-unreadable", Line(line), message, hint))


def has_misplaced_no_break_space(key: str) -> bool:
    return not key.isascii() and re.search(_NO_BREAK, key) is not None


def explain_syntax_error(error: yaml.YAMLError, text: str) -> Refusal:
    lines = re.split(r"\r\n?|\n", text)
    if not isinstance(error, yaml.MarkedYAMLError):
        return _control_character(lines)
    marks = filter(None, (error.problem_mark, error.context_mark))
    numbers = [min(mark.line, len(lines) - 1) for mark in marks] or [0]
    # A slip in one line often makes the parser stumble in the next.
    suspects = [*numbers, max(numbers[0] - 1, 0)]
    for number in suspects:
        for pattern, message, hint in _SLIPS:
            if re.search(pattern, lines[number][:1000]):
                return unreadable(number + 1, message, hint)
    cause = visible(", ".join(filter(None, (error.context, error.problem))))
    unclosed = "flow" in cause or "quoted" in cause
    hint = f"check the indentation, brackets and quotes; for text with : or , in it, {QUOTE_HINT}"
    return unreadable(numbers[-1 if unclosed else 0] + 1, f"this is not valid YAML ({cause})", hint)


def _control_character(lines: list[str]) -> Refusal:
    forbidden = yaml.reader.Reader.NON_PRINTABLE
    number = next((n for n, line in enumerate(lines, 1) if forbidden.search(line)), 1)
    message = "this line holds a control character"
    return unreadable(number, message, "delete it, and save the journal as UTF-8")
