"""Markdown, Quarto and R Markdown. markdown-it finds the blocks; inside them, markup is cut out."""

import re
from html import unescape

from markdown_it import MarkdownIt

from journal_check.writeups.readers.document import (
    Block,
    Document,
    Fragment,
    Heading,
    Tabular,
    decoded,
    line_starts,
    require_short,
)
from journal_check.writeups.readers.latex import COMMAND, plain_command

_PARSER = MarkdownIt("commonmark").enable("table").disable(["inline", "text_join"])
_COMMENT = re.compile(r"`[^`\r\n]{1,200}+`|(<!--(?s:.*?)(?:-->|\Z))")
_MARKUP = re.compile(
    r"(?m)^[ \t>]*+(?:[-*+]|\d{1,9}[.)]|#{1,6})[ \t]++|^(?:[ \t]*+>)++"
    r"|^[ \t]*+(?:=++|-{3,}+)[ \t]*+$"
    r"|(?=[^\w\s]|[_h])(?:`(?:r|\{\w+\}) [^`]{0,500}+`"
    r"|!\[[^\[\]]{0,500}+\]\([^()]{0,2000}+\)|~~[^~]{1,500}+~~"
    r"|\[(?=[^\[\]]{0,500}+\]\()(?!\d+\])|(?<!\d)\](?=\()\([^()]{0,2000}+\)|(?<=\])\([^()]{0,2000}+\)"
    r"|https?://\S++|\{[#.][^{}]{0,200}+\}|(?P<raised><sup>[\d,– -]{1,30}</sup>)"
    r"|(?P<break><br ?/?>|</?(?:p|li|div|h\d)>)|</?[a-zA-Z][^<>]{0,500}+>|(?P<sign>&#?\w{1,10};)"
    rf"|[*`]++|(?<![^\W_])_++|_++(?![^\W_])|{COMMAND})"
)


def read(content: bytes) -> Document:
    text = decoded(content)
    require_short(len(text))
    return Document(text, blocks_of(Fragment(text)))


def blocks_of(whole: Fragment) -> list[Block]:
    starts = [*line_starts(whole.text), len(whole.text)]
    blocks: list[Block] = []
    rows: list[list[Fragment]] = []
    for token in _PARSER.parse(whole.text):
        first, last = token.map or (0, 0)
        if token.type == "fence" and not token.info.strip():
            blocks += whole.part(starts[first + 1], starts[last]).paragraphs()
        elif token.type == "table_open":
            blocks.append(Tabular(rows := []))
        elif token.type in (
            "code_block",
            "html_block",
            "paragraph_open",
            "heading_open",
            "tr_open",
        ):
            own = whole.part(starts[first], starts[last])
            own = own.rewritten(_COMMENT, lambda found: "" if found[1] else found[0])
            if token.type == "tr_open":
                rows.append(_row(own))
            elif token.type == "heading_open":
                blocks.append(Heading(int(token.tag[1]), _plain(own)))
            elif token.type == "html_block":
                blocks += _html(own)
            else:
                blocks += own.paragraphs() if token.type == "code_block" else [_plain(own)]
    return blocks


def _row(line: Fragment) -> list[Fragment]:
    cells = line.split(r"(?<!\\)\|")
    # In a cell, a leading > or - is a sign, so the cell must not look like the start of a line.
    cells = [own.assembled([(0, "\u200b"), (0, own.text)]) for own in cells]
    return [_plain(own) for own in cells[not cells[0].text.strip("\u200b> \t") :]]


def _html(block: Fragment) -> list[Block]:
    if re.match(r"(?i)\s*<(script|style)", block.text):
        return []
    before, *rows = block.split(r"(?i)<tr\b[^<>]{0,500}+>")
    grid = Tabular(
        [[_plain(own) for own in row.split(r"(?i)<t[dh]\b[^<>]{0,500}+>")[1:]] for row in rows]
    )
    return [_plain(before), grid]


def _plain(passage: Fragment) -> Fragment:
    def plain(found: re.Match[str]) -> str:
        if found["raised"] or found["break"]:
            return " [@] " if found["raised"] else "\n"
        if found["name"] and not found["name"].isalpha():  # An escaped sign.
            return plain_command(found) or found["name"]
        return unescape(found["sign"]) if found["sign"] else plain_command(found)

    return passage.rewritten(_MARKUP, plain)
