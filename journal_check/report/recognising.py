"""Tells a report that some release of journal-check wrote from any other file."""

import json
import re
from typing import Any

# A report is known by both of its ends, as a write-up may have one pasted into it.
_SHAPES = (
    # Markdown: a verdict or a summary first, and the version last.
    r"(?:# [^\W\d_a-zа-я ][^:\n]*: |\*\*\d).*\n[^\n]* journal-check \d+\.\d+\S*\.",
    r'<!doctype html>.*<main class="journal-check">.*</footer>\s*</main>\s*</body>\s*</html>',
    r'<\?xml [^<>]*>\s*<testsuites name="journal-check".*',
    r"<\?xml [^<>]*>\s*<svg [^<>]*>\s*"
    r"<title>(?:Flow of cases|Движение случаев|Схема включения)</title>.*",
)


def is_report(content: bytes) -> bool:
    text = content.decode(errors="replace").strip()
    if text.startswith("{"):
        return _is_json_report(text)
    return any(re.fullmatch(shape, text, re.DOTALL) for shape in _SHAPES)


def _is_json_report(text: str) -> bool:
    try:
        report: Any = json.loads(text)
        if type(report.get("report")) is int:
            return bool(report["report"] == 1)
        return [run["tool"]["driver"]["name"] for run in report["runs"]] == ["journal-check"]
    except ValueError, LookupError, TypeError, RecursionError:
        return False
