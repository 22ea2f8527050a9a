"""The text of one paragraph of a Word document, as it is shown."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element

from journal_check.writeups.readers.marks import APART, CITED, footnote_mark, link_mark, raised

# Deleted text, the second copy of a text box, and paragraphs that are read on their own.
UNSEEN = ("del", "moveFrom", "Fallback")

_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# The Symbol font has these in the private area of Unicode.
_SYMBOLS = {
    **{0xF000 + ord(sign): sign for sign in "%+<=>()0123456789., "},
    0xF0B3: "≥",
    0xF0A3: "≤",
    0xF0B1: "±",
    0xF0BB: "≈",
    0xF07E: "≈",
    0xF0B9: "≠",
    0xF02D: "−",
    0xF0B4: "×",
    0xF0D7: "·",
    0xF0AE: "→",
    0xF06B: "κ",
    0xF044: "Δ",
    0xF073: "σ",
    0xF063: "χ",
}
_CITING_FIELD = re.compile(r"ZOTERO_ITEM|CSL_CITATION|EN\.CITE|MENDELEY_CITATION|\bCITATION\b")


def name_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def attribute(element: Element | None, name: str = "val") -> str | None:
    """None if there is no such element."""
    if element is None:
        return None
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), "")


class WordText(NamedTuple):
    links: Mapping[str, str]  # Addresses, by their ids.
    notes: Mapping[tuple[str, str | None], Element]  # By their kinds and ids.

    def of(self, parent: Element) -> str:
        return "".join(self._parts(parent)).translate(_SYMBOLS)

    def _parts(self, parent: Element) -> Iterator[str]:
        for child in parent:
            name = name_of(child)
            if name == "t":
                yield child.text or ""
            elif name in _SIGNS:
                yield _SIGNS[name]
            elif name == "r":
                yield self._run(child)
            elif name not in (*UNSEEN, "p", "pPr", "rPr"):
                yield self._other(name, child)

    def _run(self, run: Element) -> str:
        styles = {name_of(style): attribute(style) for style in run.iterfind("{*}rPr/*")}
        for style in ("vanish", "strike", "dstrike"):
            if styles.get(style) not in (None, "0", "false", "off"):
                return APART
        text = self.of(run)
        return raised(text) if styles.get("vertAlign") == "superscript" and text != CITED else text

    def _other(self, name: str, element: Element) -> str:
        if name == "sym":
            code = attribute(element, "char") or ""
            return chr(int(code, 16) | 0xF000) if re.fullmatch("[0-9A-Fa-f]{2,4}", code) else APART
        if name in ("footnoteReference", "endnoteReference"):
            note = self.notes.get((name.removesuffix("Reference"), attribute(element, "id")))
            return footnote_mark("" if note is None else " ".join(note.itertext()))
        if name in ("instrText", "tag"):
            return CITED if _CITING_FIELD.search(element.text or attribute(element) or "") else ""
        if name == "f":  # An equation's fraction.
            terms = (self.of(term) for term in element if name_of(term) in ("num", "den"))
            return "/".join(f"({term})" if re.search("[-+−×]", term) else term for term in terms)
        text = self.of(element)
        if name == "hyperlink":
            return text + link_mark(text, self.links.get(attribute(element, "id") or "", ""))
        return {"sup": raised(text), "d": f"({text})"}.get(name, text)
