"""Takes out of a LaTeX source what TeX never reads: comments, and the dead half of a condition."""

import re

from journal_check.writeups.readers.fragment import Fragment, Snippet

_UNREAD = re.compile(
    r"""
    \\verb\*? (?P<sign>[^\w\s]) (?P<verbatim>[^\r\n]{0,500}?) (?P=sign)
    | \\(?:url|href|doi|path) \{ [^{}\s]{0,2000}+ \}               # A % in these is no comment.
    | \\begin\{(?P<printed>[vV]erbatim|Highlighting)\} (?s:.*?) (?:\\end\{(?P=printed)\}|\Z)
    | \\[\\%]
    | (?<=[\d(])% (?=[^\r\n]{0,2000}\\\\[ \t]*+\r?$)         # pandas' to_latex leaves it bare.
    | (?P<unread>
        %[^\r\n]*+ (?:\r\n?|\n)?+ [ \t]*+
        | \\begin\{(?P<code>comment|lstlisting|minted|tikzpicture|thebibliography)\}
          (?s:.*?) (?:\\end\{(?P=code)\}|\Z)
        | \\end\{document\} (?s:.*)
      )
    """,
    re.VERBOSE | re.MULTILINE,
)
_CONDITION = re.compile(
    r"\\newif\s*\\\w+|\\(?P<word>if(?!f\b|thenelse)[a-zA-Z@]*0?|else|fi)(?![a-zA-Z])"
)


def live_source(whole: Fragment) -> Fragment:
    return _without_dead_branches(whole.rewritten(_UNREAD, _kept))


def _kept(found: re.Match[str]) -> str:
    if found["verbatim"] is not None:
        return re.sub(r"[\\{}&$]", " ", found["verbatim"])
    if not found["unread"]:
        return found[0]
    # A comment takes its line end with it, but a blank line after it still ends the paragraph.
    return "\n" if found.string[found.end() : found.end() + 1] in "\r\n" else ""


def _without_dead_branches(source: Fragment) -> Fragment:
    """Both halves of a condition stay, unless it is plainly true or false."""
    dead: list[tuple[int, int]] = []
    opened: list[tuple[str, int]] = []  # Each open condition, and where its current half starts.
    for found in _CONDITION.finditer(source.text):
        word = found["word"]
        if word and word.startswith("if"):
            opened.append((word, found.start()))
        elif word and opened:
            condition, start = opened.pop()
            if condition in ("iffalse", "if0"):
                dead.append((start, found.end()))
            if word == "else":
                opened.append(("iffalse" if condition == "iftrue" else "if", found.start()))
    pieces: list[Snippet] = []
    last = 0
    for start, end in sorted(dead):
        pieces.append((last, source.text[last : max(start, last)]))
        last = max(last, end)
    return source.assembled([*pieces, (last, source.text[last:])]) if dead else source
