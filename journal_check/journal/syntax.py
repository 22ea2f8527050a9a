"""Turns a YAML parser's error into the slip that caused it."""

import re

import yaml

from journal_check.base.messages import Message, say
from journal_check.base.problems import FileLine, Refusal, fault
from journal_check.base.text import visible

QUOTE_HINT = say('quote it: put the whole value in double quotes, for example "12,5%" or "a: b"')
NO_BREAK_SPACE = (
    say("this line has a no-break space where YAML needs a plain one"),
    say("type the spaces again; no-break spaces come with text copied from a page or a document"),
)

_NO_BREAK = r"(?:^ *-?|:)[\u00a0\u2007\u202f]"
_KEY = r"^\s*(?:- +)?[^\s:#][^:#]*"

# What to look for on the lines that the parser points at, most telling first.
# fmt: off
_SLIPS = (
    (r"^\s*(?:```|~~~)",
     say("this line is a Markdown code fence"), say("delete the lines of backticks")),
    (_NO_BREAK, *NO_BREAK_SPACE),
    (r"^ *\t",
     say("this line is indented with a tab"), say("indent with spaces; YAML forbids tabs")),
    (r'"[^"]*\\[^"]*"',
     say("a backslash inside double quotes starts an escape"),
     say("use single quotes, or / in a path")),
    (_KEY + r""": +[^\s"'{\[&].*:(?:\s|$)""", say("the value holds an unquoted colon"), QUOTE_HINT),
    (_KEY + r": +(?:[%@`]|[>|].*\w.*\w|[-?] )",
     say("the value starts with a YAML sign"), QUOTE_HINT),
    (r"^\s*(?:- +)?\w+:[^\s:]", say("there is no space after the colon"), say("write key: value")),
)
# fmt: on


def refused_at(line: int, message: Message, hint: Message) -> Refusal:
    return Refusal(fault("journal-unreadable", FileLine(line), message, hint))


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
                return refused_at(number + 1, message, hint)
    cause = visible(", ".join(filter(None, (error.context, error.problem))))
    unclosed = "flow" in cause or "quoted" in cause
    hint = say(
        "check the indentation, brackets and quotes; for text with : or , in it, {quote_hint}",
        quote_hint=QUOTE_HINT,
    )
    return refused_at(
        numbers[-1 if unclosed else 0] + 1,
        say("this is not valid YAML ({cause})", cause=cause),
        hint,
    )


def _control_character(lines: list[str]) -> Refusal:
    forbidden = yaml.reader.Reader.NON_PRINTABLE
    number = next((n for n, line in enumerate(lines, 1) if forbidden.search(line)), 1)
    message = say("this line holds a control character")
    return refused_at(number, message, say("delete it, and save the journal as UTF-8"))
