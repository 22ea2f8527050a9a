"""The running text of LaTeX: what each command shows, with each figure in its place."""

import re
from collections.abc import Callable
from itertools import islice

from journal_check.writeups.readers.fragment import Snippet
from journal_check.writeups.readers.marks import APART, CITED, footnote_mark, link_mark, raised

Span = tuple[int, int]

TOKEN = re.compile(r"\\(?P<command>[a-zA-Z@]+|(?s:.))|[{}$&~^_]|---?|<<|>>|``|''")
_BRACE = re.compile(r"\\(?s:.)|[{}]")
_OPTION = re.compile(r"\*?(?:\s{0,9}\[(?:[^\[\]{}]|\{[^{}]{0,300}+\}){0,300}+\]|\([lr]{1,2}\))*+")
_OPENING = re.compile(r"\s{0,40}\{")
_MOST_EXPANDED = 1_000_000

# fmt: off
_SIGNS = {
    "%": "%", "percent": "%", "&": "&", "_": "_", "$": "$", "#": "#", "{": "(", "}": ")",
    ",": "\u202f", "~": "\u00a0", "\\": "\n", "--": "–", "---": "—", "<<": "«", ">>": "»",
    "``": "“", "''": "”", "pm": "±", "textpm": "±", "kappa": "κ", "Delta": "Δ", "sigma": "σ",
    "chi": "χ", "alpha": "α", "tau": "τ", "mu": "μ", "times": "×", "cdot": "·", "ne": "≠",
    "neq": "≠",
    "textperiodcentered": "·", "textminus": "−", "textendash": "–", "textemdash": "—",
    "textless": "<", "lt": "<", "textgreater": ">", "gt": ">", "ll": "≪", "gg": "≫", "textbar": "|",
    "uparrow": "↑", "downarrow": "↓", "ldots": "…", "dots": "…", "textasciitilde": "≈",
    **dict.fromkeys(("approx", "sim", "simeq", "cong", "thicksim"), "≈"),
    **dict.fromkeys(("ge", "geq", "geqslant", "gtrsim", "gtrapprox"), "≥"),
    **dict.fromkeys(("le", "leq", "leqslant", "lesssim", "lessapprox"), "≤"),
    **dict.fromkeys(("to", "rightarrow", "textrightarrow", "longrightarrow"), "→"),
    **dict.fromkeys((" ", "\n", ";", ":", "quad", "qquad", "newline", "linebreak", "item"), " "),
    # Styles, which may stand inside a number or a word.
    **dict.fromkeys((
        "textbf", "textit", "emph", "texttt", "textsc", "textrm", "textsf", "textnormal", "text",
        "underline", "mathbf", "mathrm", "mathit", "mathsf", "boldsymbol", "bm", "mbox", "bf", "it",
        "bfseries", "textsubscript", "DIFadd", "DIFaddFL", "xspace", "left", "right", "!", "-", "/",
        "(", ")",
    ), ""),
}
# How many of a command's arguments nobody sees.
_UNSEEN_ARGUMENTS = {
    **dict.fromkeys((
        "label", "ref", "eqref", "autoref", "cref", "Cref", "pageref", "includegraphics", "index",
        "vspace", "hspace", "cline", "cmidrule", "color", "cellcolor", "rowcolor", "textcolor",
        "colorbox", "scalebox", "rotatebox", "raisebox", "parbox", "hypertarget", "hyperlink",
        "phantom", "hphantom", "usepackage", "documentclass", "bibliography", "bibliographystyle",
        "captionsetup", "sisetup", "pagestyle", "thispagestyle", "tnote", "SetCell", "SetRow",
        "noalign", "todo", "sout", "st", "xout", "cancel", "DIFdel", "DIFdelFL", "deleted", "end",
    ), 1),
    **dict.fromkeys((
        "setlength", "addtolength", "setcounter", "resizebox", "rule", "multicolumn", "multirow",
        "fontsize", "rowcolors",
    ), 2),
    **dict.fromkeys(("definecolor", "specialrule"), 3),
    **dict.fromkeys(("toprule", "midrule", "bottomrule", "addlinespace", "footnotemark"), 0),
}
_ARGUMENTS_OF_ENVIRONMENT = {
    "tabular": 1, "longtable": 1, "tblr": 1, "longtblr": 1, "talltblr": 1, "NiceTabular": 1,
    "array": 1, "tabular*": 2, "tabularx": 2, "tabulary": 2, "xltabular": 2, "minipage": 1,
    "subtable": 1, "subfigure": 1, "adjustbox": 1, "multicols": 1, "wraptable": 2, "wrapfigure": 2,
}
# fmt: on


class LatexText:
    def __init__(self, source: str) -> None:
        self.source = source
        self.footnotes: list[Span] = []  # Those that it has passed.
        self.macros: dict[str, str] = {}  # Those with no arguments, as they are shown.
        self.expanded = 0
        self.closers: dict[int, int] = {}
        opened = []
        for brace in _BRACE.finditer(source):
            if brace[0] == "{":
                opened.append(brace.start())
            elif brace[0] == "}" and opened:
                self.closers[opened.pop()] = brace.start()

    def arguments(self, place: int, count: int) -> tuple[list[Span], int]:
        """Up to `count` arguments in braces, past any in brackets; and where they end."""
        spans: list[Span] = []
        while True:
            if not spans or len(spans) < count:
                place = option.end() if (option := _OPTION.match(self.source, place)) else place
            opening = _OPENING.match(self.source, place) if len(spans) < count else None
            if not opening or opening.end() - 1 not in self.closers:
                return spans, place
            place = self.closers[opening.end() - 1] + 1
            spans.append((opening.end(), place - 1))

    def environment(self, place: int) -> tuple[str, int]:
        """After `\\begin` or `\\end`: the name, and where its arguments end."""
        spans, place = self.arguments(place, 1)
        name = self.source[slice(*spans[0])] if spans else ""
        return name, place

    def past_arguments(self, environment: str, place: int) -> int:
        return self.arguments(place, _ARGUMENTS_OF_ENVIRONMENT.get(environment, 0))[1]

    def hides(self, command: str) -> bool:
        """Whether it has arguments that nobody sees."""
        return command in _UNSEEN_ARGUMENTS

    def shown(self, span: Span) -> str:
        return "".join(text for _, text in self.pieces(*span))

    def pieces(self, start: int, end: int) -> list[Snippet]:
        pieces: list[Snippet] = []
        while start < end and (token := TOKEN.search(self.source, start, end)):
            pieces.append((start, self.source[start : token.start()]))
            shown, start = self.step(token)
            pieces += shown
        return [*pieces, (start, self.source[start:end])]

    def step(self, token: re.Match[str]) -> tuple[list[Snippet], int]:
        """What a token shows, and where the text goes on."""
        name, at, end = token["command"] or token[0], token.start(), token.end()
        if not token["command"] and name in ("{", "}", "$", "_", "&"):
            is_between_arguments = name == "}" and self.source.startswith("{", end)
            is_between_arguments &= not self.source.startswith(("{,}", "{.}"), end)
            return [(at, " " if name == "&" else APART if is_between_arguments else "")], end
        if name in self.macros and self.expanded < _MOST_EXPANDED:
            self.expanded += len(self.macros[name])
            return [(at, sign) for sign in self.macros[name]], end
        if name in _SIGNS:
            return [(at, _SIGNS[name])], end
        if name in _UNSEEN_ARGUMENTS:
            return [(at, APART)], self.arguments(end, _UNSEEN_ARGUMENTS[name])[1]
        if "cite" in name.lower():
            return [(at, CITED)], self.arguments(end, 1)[1]
        if name in _COMMANDS:
            return _COMMANDS[name](self, at, end)
        # Its arguments may be text, so they are read, each kept apart from its neighbours.
        spans, after = self.arguments(end, 9)
        inner = [piece for span in spans for piece in (*self.pieces(*span), (span[1], APART))]
        return [(at, APART), *inner], after if spans else end


_Command = Callable[[LatexText, int, int], tuple[list[Snippet], int]]


def _joined(count: int, *joiners: str) -> _Command:
    """For a command that shows its first arguments, each after one of the joiners."""

    def show(text: LatexText, at: int, place: int) -> tuple[list[Snippet], int]:
        spans, end = text.arguments(place, count)
        parts = zip(joiners, spans, strict=False)
        return [
            piece for joiner, span in parts for piece in ((at, joiner), *text.pieces(*span))
        ], end

    return show


def _fraction(text: LatexText, at: int, place: int) -> tuple[list[Snippet], int]:
    spans, end = text.arguments(place, 2)
    pieces: list[Snippet] = []
    for joiner, span in zip((APART, "/"), spans, strict=False):
        term = text.pieces(*span)
        if re.search(r"[-+×·]", "".join(shown for _, shown in islice(term, 99))):
            term = [(span[0], "("), *term, (span[1], ")")]
        pieces += [(at, joiner), *term]
    return pieces, end


def _superscript(text: LatexText, at: int, place: int) -> tuple[list[Snippet], int]:
    if not text.source.startswith("{", place) or place not in text.closers:
        is_digit = text.source[place : place + 1].isdigit()
        return ([(at, raised(text.source[place]))], place + 1) if is_digit else ([(at, "")], place)
    return [(at, raised(text.shown((place + 1, text.closers[place]))))], text.closers[place] + 1


def _footnote(text: LatexText, at: int, place: int) -> tuple[list[Snippet], int]:
    spans, end = text.arguments(place, 1)
    text.footnotes += spans
    note = text.source[slice(*spans[0])] if spans else ""
    return [(at, CITED if "cite" in note else footnote_mark(note))], end


def _link(text: LatexText, at: int, place: int) -> tuple[list[Snippet], int]:
    spans, end = text.arguments(place, 2)
    if len(spans) < 2:
        return [(at, APART)], end
    address, label = (text.source[slice(*span)] for span in spans)
    return [*text.pieces(*spans[1]), (end - 1, link_mark(label, address))], end


def _address(text: LatexText, at: int, place: int) -> tuple[list[Snippet], int]:
    spans, end = text.arguments(place, 1)
    return [(at, link_mark("", text.source[slice(*span)])) for span in spans], end


def _definition(text: LatexText, at: int, place: int) -> tuple[list[Snippet], int]:
    """A command with no arguments often holds a figure, so that it is typed only once."""
    head = re.compile(r"\*?\s*\{?\\([a-zA-Z@]+)\}?(\[\d\]|[#\d]+)?").match(text.source, place)
    spans, end = text.arguments(head.end() if head else place, 1)
    if head and spans and not head[2]:
        text.macros[head[1]] = text.shown(spans[0])[:200]
    return [], end


def _begin(text: LatexText, at: int, place: int) -> tuple[list[Snippet], int]:
    return [(at, " ")], text.past_arguments(*text.environment(place))


_COMMANDS: dict[str, _Command] = {
    **dict.fromkeys(("frac", "dfrac", "tfrac", "nicefrac", "sfrac"), _fraction),
    **dict.fromkeys(("SI", "qty"), _joined(2, APART, " ")),
    **dict.fromkeys(("SIrange", "qtyrange"), _joined(3, APART, "–", " ")),
    "numrange": _joined(2, APART, "–"),
    **dict.fromkeys(("texorpdfstring", "replaced"), _joined(2, "")),
    **dict.fromkeys(("^", "textsuperscript"), _superscript),
    **dict.fromkeys(("footnote", "footnotetext", "thanks"), _footnote),
    **dict.fromkeys(("newcommand", "renewcommand", "providecommand", "def"), _definition),
    "href": _link,
    "url": _address,
    "doi": _joined(1, " doi:"),
    "begin": _begin,
}
