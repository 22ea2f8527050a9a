"""LaTeX: its paragraphs, headings, lists and tables."""

import re

from journal_check.writeups.readers.document import (
    Block,
    Heading,
    Paragraph,
    WideCell,
    laid_out,
    require_short,
)
from journal_check.writeups.readers.fragment import Fragment, Snippet
from journal_check.writeups.readers.latex_source import live_source
from journal_check.writeups.readers.latex_text import TOKEN, LatexText, Span
from journal_check.writeups.readers.marks import tidy
from journal_check.writeups.readers.plain import printed_blocks

_LEVELS = ("part", "chapter", "section", "subsection", "subsubsection", "paragraph", "subparagraph")
_LISTS = ("itemize", "enumerate", "description", "compactitem")
_TABLES = re.compile(r"tabular[*xy]?|longtable|xltabular|(?:long|tall)?tblr|NiceTabular")
_STRUCTURE = re.compile(
    rf"\\(?P<command>begin|end|item|caption|title|abstract|par|{'|'.join(_LEVELS)})(?![a-zA-Z])"
)
_STEP = re.compile(rf"{TOKEN.pattern}|(?P<blank>\n[ \t\r]*+\n)")
_IN_A_TABLE = re.compile(
    r"\\(?P<command>(?:begin|end|caption|tabularnewline)(?![a-zA-Z])|\\)|\\(?s:.)|[&{]"
)
_SPAN = re.compile(
    r"\\multi(?P<way>column|row)(?:\[\w\])?\{(?P<size>\d{1,9})\}|(?<=[\[,])(?P<short>[cr])=(?P<n>\d{1,9})"
)


def blocks_of(whole: Fragment) -> list[Block]:
    require_short(whole.text)
    return _Reader(live_source(whole)).read()


class _Reader:
    def __init__(self, source: Fragment) -> None:
        self.source, self.text = source, LatexText(source.text)
        self.blocks: list[Block] = []
        self.pieces: list[Snippet] = []  # Of the paragraph so far.
        self.depth = 0
        self.body = max(source.text.find(r"\begin{document}"), 0)

    def read(self) -> list[Block]:
        source, place = self.source.text, 0
        while token := _STEP.search(source, place):
            self.pieces.append((place, source[place : token.start()]))
            place = self._step(token)
        self.pieces.append((place, source[place:]))
        self._end_paragraph()
        for note in self.text.footnotes:
            self.blocks.append(Paragraph(self._plain(note)))
        return self.blocks

    def _step(self, token: re.Match[str]) -> int:
        if token["blank"]:
            self._end_paragraph()
            return token.end()
        if _STRUCTURE.fullmatch(token[0]):
            self._end_paragraph()
            return self._structure(token["command"], token.end())
        # What an unknown command wraps may be a whole table, so its braces are not skipped here.
        spans, end = self.text.arguments(token.end(), 9) if token["command"] else ([], 0)
        if spans and token["command"] not in ("footnote", "newcommand", "renewcommand", "def"):
            wraps = (span for span in spans if _STRUCTURE.search(self.source.text, *span))
            if not self.text.hides(token["command"]) and (inner := next(wraps, None)):
                return inner[0]
        pieces, end = self.text.step(token)
        self.pieces += pieces
        return end

    def _end_paragraph(self) -> None:
        paragraph = self.source.assembled(self.pieces)
        is_in_preamble = self.pieces and self.pieces[0][0] < self.body
        if tidy(paragraph.text) and not is_in_preamble:
            self.blocks.append(Paragraph(paragraph, self.depth))
        self.pieces = []

    def _plain(self, span: Span) -> Fragment:
        return self.source.assembled(self.text.pieces(*span))

    def _structure(self, command: str, place: int) -> int:
        if command in ("item", "par"):
            return place
        if command == "begin":
            return self._begin(*self.text.environment(place))
        if command == "end":
            name, place = self.text.environment(place)
            self.depth = max(self.depth - 1, 0) if name in _LISTS else self.depth
            return place
        spans, place = self.text.arguments(place, 1)
        for text in map(self._plain, spans):
            if command in _LEVELS:
                self.blocks.append(Heading(_LEVELS.index(command), text))
            else:
                self.blocks.append(Paragraph(text, is_caption=command == "caption"))
        return place

    def _begin(self, name: str, place: int) -> int:
        place = self.text.past_arguments(name, place)
        if _TABLES.fullmatch(name):
            return self._table(place)
        if name in ("verbatim", "Verbatim", "Highlighting"):
            end = self.source.text.find(rf"\end{{{name}}}", place)
            end = len(self.source.text) if end < 0 else end
            self.blocks += _printed(self.source.part(place, end), name == "Highlighting")
            return end
        if name in _LISTS:
            self.depth += 1
        return place

    def _table(self, place: int) -> int:
        source, rows, start = self.source.text, list[list[WideCell]]([[]]), place
        nesting = 0
        while token := _IN_A_TABLE.search(source, place):
            command, place = token["command"], token.end()
            if token[0] == "{":
                place = self.text.closers.get(token.start(), token.start()) + 1
            elif command == "caption":
                start = place = self._structure("caption", place)
            elif command == "begin" and (end := self._inner_table(token.start())):
                start = place = end
            elif command == "begin" or (command == "end" and nesting):
                nesting += 1 if command == "begin" else -1
            elif not nesting and (command or token[0] == "&"):
                rows[-1].append(self._cell(start, token.start()))
                if command == "end":
                    break
                if command:
                    rows.append([])
                    place = (
                        self.text.arguments(place, 0)[1]
                        if source[place : place + 1] in "[*"
                        else place
                    )
                start = place
        self.blocks.append(laid_out(rows, has_blanks_below=True))
        return token.start() if token else start

    def _inner_table(self, start: int) -> int | None:
        """Reads a table with columns inside a cell. One with a single column only breaks lines."""
        name, place = self.text.environment(start + len(r"\begin"))
        has_columns = re.compile(r"(?s)(?:(?!\\end).){0,5000}?(?<!\\)&").match(
            self.source.text, place
        )
        if not (_TABLES.fullmatch(name) and has_columns):
            return None
        end = self._table(self.text.past_arguments(name, place))
        return self.text.environment(end + len(r"\end"))[1]

    def _cell(self, start: int, end: int) -> WideCell:
        sizes = {"c": 1, "r": 1}
        for span in _SPAN.finditer(self.source.text, start, end):
            sizes[(span["way"] or span["short"])[0]] = int(span["size"] or span["n"])
        text = self._plain((start, end))
        return WideCell(text if tidy(text.text) else text.part(0, 0), sizes["c"], sizes["r"])


def _printed(body: Fragment, is_highlighted: bool) -> list[Block]:
    """Pandoc highlights code, and marks each line of plain output as normal."""
    if not is_highlighted:
        return printed_blocks(body)
    if re.search(r"\\(?!Normal)\w+Tok", body.text):
        return []
    return printed_blocks(body.rewritten(re.compile(r"\\NormalTok\{|[\\{}]"), lambda markup: ""))
