"""Takes the markup out of a paragraph of Markdown."""

import re
from collections.abc import Mapping
from html import unescape

from journal_check.writeups.readers.fragment import Fragment, Snippet
from journal_check.writeups.readers.latex_text import LatexText
from journal_check.writeups.readers.marks import APART, footnote_mark, link_mark, raised

_STYLE_TAGS = "a|b|i|u|em|strong|span|code|kbd|tt|mark|ins|small|big|font|abbr|sub|q|cite|nobr|var"
_BLOCK_TAGS = (
    "br|p|li|ul|ol|dl|dt|dd|div|h[1-6]|hr|center|details|summary|blockquote|pre|section|img|picture"
    "|source|video|figure|figcaption|thead|tbody|tfoot|colgroup|col|table|tr|td|th|caption"
)
# Each has a value, so that the "<b and n>" of "a<b and n>30" is no tag.
_ATTRIBUTES = r"""(?:\s++(?:[\w:-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]++)|open\b))*+\s*+/?"""
_ADDRESS = r"(?:[^()\s]|\([^()\s]*+\)|\s++[\"'][^()]*+){0,2000}+"
_MARKUP = re.compile(
    rf"""
    (?=[^\w\s.,%]|_) (?:
      (?P<unseen>
        `(?:r|\{{\w+\}})\ [^`]{{1,500}}+`                        # `r round(x)`
        | ~~(?=\S)[^~]{{1,2000}}+~~
        | (?i: <(?P<struck>del|s|strike){_ATTRIBUTES}> (?s:.{{0,5000}}?) </(?P=struck)> )
        | \{{[#.][^{{}}]{{0,200}}+\}} | \{{\{{<[^<>]{{0,300}}+>\}}\}}
      )
    | (?P<ticks>`++) (?P<code>[^`]{{1,2000}}+) (?P=ticks)
    | \[\^ (?P<note>[^\[\]\s]{{1,100}}+) \]
    | (?P<image>!)? \[ (?=(?P<label>(?:[^\[\]]|\[[^\[\]]{{0,200}}+\]){{0,1000}}+)\]\({_ADDRESS}\))
    | \] \( (?P<address>{_ADDRESS}) \)
    | <(?P<bare_link>https?://[^\s<>]{{1,2000}}+)>
    | (?i:<sup>) (?P<raised>[^<>]{{0,100}}+) (?i:</sup>) | \^ (?P<carets>[^\s^\[]{{1,30}}+) \^
    | (?<=\w) ~ (?P<lowered>\w{{1,10}}+) ~
    | (?i: </?(?:{_STYLE_TAGS}){_ATTRIBUTES}> )
    | (?P<break> (?i: </?(?:{_BLOCK_TAGS}){_ATTRIBUTES}> ) | \\(?=\r?\n) )
    | (?P<entity> &\#?\w{{1,10}}; )
    | (?P<latex>
        \$\$[^$]{{1,2000}}+\$\$ | \$(?=\S)[^$]{{1,500}}+(?<=\S)\$(?!\d)
        | \\\((?s:.{{1,500}}?)\\\)
        | \\[a-zA-Z]++\*?(?:\[[^\[\]]{{0,200}}+\]|\{{[^{{}}]{{0,500}}+\}})*+
      )
    | \\ (?P<escaped>[^\w\s]|[_ ])
    | (?P<times> (?<=\d)\*(?=\d) | (?<=\s)\*(?=\s) )
    | [*`]++ | (?<![^\W_])_++ | _++(?![^\W_])
    )
    """,
    re.VERBOSE,
)


def plain_text(source: Fragment, footnotes: Mapping[str, str]) -> Fragment:
    labels: list[str | None] = []  # Of the links that are open; None for an image.

    def shown(found: re.Match[str]) -> str | list[Snippet]:
        if found["label"] is not None:
            labels.append(None if found["image"] else found["label"])
            return "[" if found["label"].isdigit() else ""  # [12](#ref) is a citation.
        if found["address"] is not None:
            label = labels.pop() if labels else None
            if label is None:
                return APART
            return "]" if label.isdigit() else link_mark(label, found["address"])
        if found["note"]:
            return footnote_mark(footnotes.get(found["note"], ""))
        return _in_place_of(found)

    return source.rewritten(_MARKUP, shown)


def _in_place_of(found: re.Match[str]) -> str | list[Snippet]:
    for part in ("code", "bare_link", "lowered", "escaped", "times"):
        if found[part]:
            return [(found.start(part), found[part].replace("\\%", "%"))]
    if found["latex"]:
        pieces = LatexText(found[0]).pieces(0, len(found[0]))
        return [(found.start() + start, text) for start, text in pieces]
    if found["raised"] is not None or found["carets"]:
        return raised(found["raised"] or found["carets"] or "")
    if found["entity"]:
        return unescape(found[0])
    if found["break"]:
        return "\n"
    return APART if found["unseen"] else ""
