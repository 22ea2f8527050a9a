"""Markdown, Quarto and R Markdown.

markdown-it finds the paragraphs, lists and headings. What it would split or misread, such as tables
and long comments, is taken out first as islands, and put back in its place.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

lazy from markdown_it import MarkdownIt

from journal_check.writeups.readers.document import (
    Block,
    Heading,
    Paragraph,
    Tabular,
    require_short,
    too_deep,
)
from journal_check.writeups.readers.fragment import Fragment, line_starts
from journal_check.writeups.readers.html_tables import html_table
from journal_check.writeups.readers.markdown_text import plain_text
from journal_check.writeups.readers.plain import printed_blocks
from journal_check.writeups.readers.text_tables import text_tables
lazy from journal_check.writeups.readers import latex

_DEEPEST = 100  # A list takes two levels.
_OUTPUT_LANGUAGES = ("", "text", "txt", "plain", "plaintext", "output", "none")
_FRONT_MATTER = re.compile(
    r"\A\s*---[ \t]*\r?\n(?=[\w\"#])(?s:.*?)\n(?:---|\.\.\.)[ \t]*(?=\r?\n|\Z)"
)
_SHOWN_FIELD = re.compile(
    r"(?m)^(?:title|subtitle|abstract|description|summary): *[|>]?[-+]?"
    r"(?P<text>.*(?:\n(?:[ \t].*|\r?))*)"
)
_ISLAND = re.compile(
    r"""
    (?= ^ | [`<\\] ) (?:  # So that most places cost one test.
      ^ [ \t>]*+ (?:(?:[-*+]|\d+[.)])\ )? (?P<fence>`{3,}+(?![^\r\n]*`)|~{3,}+)
      [ \t{.]*+ (?P<language>\w*+) [^\r\n]*+
      (?P<body>(?s:.*?)) (?: ^[ \t>]*+(?P=fence)[`~]*+[ \t]*+\r?$ | \Z )
    | (?P<code> `[^`\r\n]{1,200}+` )
    | <!-- (?s:.*?) (?:-->|\Z)
    | (?i: <(?P<unseen>script|style)\b (?s:.*?) (?:</(?P=unseen)>|\Z) )
    | (?i: <pre\b[^<>]*+> (?:<code[^<>]*+>)? (?P<printed>(?s:.*?)) (?:</pre>|\Z) )
    | (?P<table> (?i:<table\b[^<>]*+>) )
    | (?P<latex> \\begin\{(?P<kind>table\*?|tabular|longtable)\}
        (?s:.*?) (?:\\end\{(?P=kind)\}|\Z) )
    | ^ \[\^(?P<note>[^\[\]\s]++)\]: (?P<note_text> .*+ (?:\n(?!\[\^)[^\r\n].*+)*+ )
    | ^ [ \t]*+ (?: :::.* | \[[^\[\]]++\]:\ ++\S++[ \t]*+\r?$ )  # A div's fence; a link's address.
    )
    """,
    re.VERBOSE | re.MULTILINE,
)
_BLOCK_MARKUP = re.compile(
    r"""
    \A (?:[ \t>]*+(?:[-*+]|\d{1,9}[.)]|\#{1,6})[ \t]++(?:\[[ xX]\]\ )?)++  # What opens it.
    | ^(?:[ \t]*+>)++(?![=\d]) | ^[ \t]*+(?:=++|-++)[ \t]*+\r?$ | \ \#++\s*+\Z
    """,
    re.VERBOSE | re.MULTILINE,
)
_HTML_HEADING = re.compile(r"(?i)\s*<h([1-6])\b")

_Plain = Callable[[Fragment], Fragment]
_Placed = tuple[int, list[Block]]  # Blocks, after where they start.


def blocks_of(whole: Fragment) -> list[Block]:
    require_short(whole.text)
    footnotes = dict(re.findall(r"(?m)^\[\^([^\[\]\s]+)\]:(.*)", whole.text))
    plain = partial(plain_text, footnotes=footnotes)
    placed: list[_Placed] = []
    rest = _without(whole, list(_islands(whole, plain, placed)))
    tables = list(text_tables(rest))
    for start, _, table in tables:
        placed.append((start, [Tabular([[plain(cell) for cell in row] for row in table.rows])]))
    rest = _without(rest, [(start, end) for start, end, _ in tables])
    placed += _flowing_text(rest, plain)
    return [block for _, blocks in sorted(placed, key=lambda pair: pair[0]) for block in blocks]


def _without(whole: Fragment, spans: list[tuple[int, int]]) -> Fragment:
    """Blanked, so that every position and line stays where it was."""
    pieces, last = [], 0
    for start, end in spans:
        pieces += [whole.text[last:start], re.sub(r"[^\r\n]", " ", whole.text[start:end])]
        last = end
    return Fragment("".join([*pieces, whole.text[last:]]), whole)


def _islands(whole: Fragment, plain: _Plain, placed: list[_Placed]) -> Iterator[tuple[int, int]]:
    """Gives the span of each, and adds what it shows to `placed`."""
    end = 0
    if front := _FRONT_MATTER.match(whole.text):
        fields = _SHOWN_FIELD.finditer(whole.text, 0, end := front.end())
        placed.append((0, [Paragraph(plain(whole.part(*field.span("text")))) for field in fields]))
        yield 0, end
    while found := _ISLAND.search(whole.text, end):
        end = found.end()
        if found["table"]:
            blocks, end = html_table(whole, found.start(), plain)
        else:
            blocks = _shown_by(found, whole, plain)
        # A footnote is read after the text, as it is in other formats.
        placed.append((len(whole.text) if found["note"] else found.start(), blocks))
        if not found["code"]:
            yield found.start(), end


def _shown_by(island: re.Match[str], whole: Fragment, plain: _Plain) -> list[Block]:
    if island["fence"] and island["language"].lower() in _OUTPUT_LANGUAGES:
        return printed_blocks(whole.part(*island.span("body")))
    if island["printed"]:
        return printed_blocks(whole.part(*island.span("printed")))
    if island["note"]:
        return [Paragraph(plain(whole.part(*island.span("note_text"))))]
    if island["latex"]:
        return latex.blocks_of(whole.part(*island.span()))
    return []


@cache
def _parser() -> Any:
    return MarkdownIt("commonmark", {"maxNesting": _DEEPEST + 2}).disable(
        ["inline", "text_join", "html_block"]
    )


def _flowing_text(whole: Fragment, plain: _Plain) -> Iterator[_Placed]:
    starts = [*line_starts(whole.text), len(whole.text)]
    depth = 0
    for token in _parser().parse(whole.text):
        if token.level >= _DEEPEST:
            raise too_deep()
        if token.type in ("list_item_open", "list_item_close"):
            depth += token.nesting
        if token.type not in ("paragraph_open", "heading_open", "code_block"):
            continue
        start = starts[token.map[0]]
        source = whole.part(start, starts[token.map[1]])
        # Indented HTML is still markup, and not a program's output.
        if token.type == "code_block" and not source.text.lstrip().startswith("<"):
            yield start, printed_blocks(source)
            continue
        text = plain(source.rewritten(_BLOCK_MARKUP, lambda markup: ""))
        if token.type == "heading_open":
            yield start, [Heading(int(token.tag[1]), text)]
        elif heading := _HTML_HEADING.match(source.text):
            yield start, [Heading(int(heading[1]), text)]
        else:
            yield start, [Paragraph(text, depth)]
