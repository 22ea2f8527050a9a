"""LaTeX. Commands are taken out where they stand, so that each figure keeps its place."""

import re
from collections.abc import Iterator

from journal_check.writeups.readers.document import (
    Block,
    Document,
    Fragment,
    Heading,
    Tabular,
    decoded,
    require_short,
)

_ARGUMENT = r"\{(?:[^{}]|\{[^{}]{0,200}+\}){0,500}+\}"
_OPTIONS = r"(?:\[[^\[\]]{0,200}+\]){0,2}"
_UNREAD = re.compile(
    r"\\[\\%]|(%[^\r\n]*+(?:\r\n?|\n)?+[ \t]*+"
    r"|\\begin\{(comment|lstlisting|minted|tikzpicture|thebibliography)\}(?s:.*?)(?:\\end\{\2\}|\Z)"
    r"|\\iffalse\b(?s:.*?)(?:\\fi\b|\Z)|\\end\{document\}(?s:.*)"
    rf"|\\(?:re)?newcommand\*?(?:{_ARGUMENT}|\\\w+){_OPTIONS}{_ARGUMENT})"
)
_STRUCTURE = re.compile(
    rf"\\(?P<level>chapter|(?:sub){{0,2}}section|paragraph)\*?{_OPTIONS}\s*+(?P<title>{_ARGUMENT})"
    rf"|\\begin\{{(?P<kind>tabular[*xy]?|longtable)\}}(?:{_OPTIONS}{_ARGUMENT}){{0,2}}"
    r"(?P<rows>(?s:.*?))(?:\\end\{(?P=kind)\}|\Z)"
)
_LEVELS = ("chapter", "section", "subsection", "subsubsection", "paragraph")
COMMAND = (
    rf"\\(?P<cites>[a-z]{{0,9}}cite[a-z]{{0,9}})\*?{_OPTIONS}{_ARGUMENT}"
    r"|\\(?:label|[a-zC]{0,4}ref|url|includegraphics|begin|end|[hv]space|c(?:mid|)(?:rule|line)"
    rf"|(?:text|cell|row|)color|input|usepackage)\*?(?:\(\w+\))?{_OPTIONS}{_ARGUMENT}"
    rf"|\\multi(?:column|row){_ARGUMENT}{_ARGUMENT}"
    r"|\\[dt]?frac\{(?=\d{1,20}\}\{\d)|(?<=\d)(?P<over>\}\{)(?=\d)"
    r"|\\(?P<name>[a-zA-Z]+|[^a-zA-Z])|(?<=F)_(?=\{?1)|[{}$]"
)
_MARKUP = re.compile(COMMAND + r"|(?P<sign>~|---?|<<|>>)")
# fmt: off
_SIGNS = {
    "%": "%", "percent": "%", "&": "&", "_": "_", "$": "$", "#": "#", ",": "\u202f", " ": " ",
    ";": " ", ":": " ", "\\": "\n", "quad": " ", "item": ".\n", "caption": ".\n", "pm": "±",
    "approx": "≈", "sim": "≈", "simeq": "≈", "ge": "≥", "geq": "≥", "geqslant": "≥", "le": "≤",
    "leq": "≤", "leqslant": "≤", "ll": "≪", "gg": "≫", "ne": "≠", "neq": "≠", "kappa": "κ",
    "Delta": "Δ", "times": "×", "cdot": "×", "to": "→", "rightarrow": "→", "textless": "<",
    "textgreater": ">", "~": "\u00a0", "--": "–", "---": "—", "<<": "«", ">>": "»",
}
# fmt: on


def read(content: bytes) -> Document:
    text = decoded(content)
    require_short(len(text))
    whole = Fragment(text).rewritten(_UNREAD, _without_comment)
    blocks: list[Block] = []
    end = 0
    for found in _STRUCTURE.finditer(whole.text):
        blocks += map(_plain, whole.part(end, found.start()).paragraphs())
        if found["level"]:
            title = _plain(whole.part(*found.span("title")))
            blocks.append(Heading(_LEVELS.index(found["level"]), title))
        else:
            rows = whole.part(*found.span("rows")).split(rf"\\\\{_OPTIONS}|\\tabularnewline")
            blocks.append(Tabular([list(_cells(row)) for row in rows]))
        end = found.end()
    return Document(text, [*blocks, *map(_plain, whole.part(end, len(whole.text)).paragraphs())])


def _without_comment(found: re.Match[str]) -> str:
    if not found[1]:
        return found[0]
    # A comment takes its line end with it, but a blank line after it still ends the paragraph.
    return "\n" if found.string[found.end() : found.end() + 1] in "\r\n" else ""


def _cells(row: Fragment) -> Iterator[Fragment]:
    for cell in row.split(r"(?<!\\)&"):
        yield _plain(cell)
        if wide := re.search(r"\\multicolumn\{(\d\d?)\}", cell.text):
            has_figure = re.search(r"\d[.,]\d|%", cell.text)
            yield from [Fragment("") if has_figure else _plain(cell)] * (int(wide[1]) - 1)


def _plain(passage: Fragment) -> Fragment:
    return passage.rewritten(_MARKUP, plain_command)


def plain_command(found: re.Match[str]) -> str:
    if found["cites"] or found["over"]:
        return " [@] " if found["cites"] else "/"
    return _SIGNS.get(found["name"] or found["sign"], "")
