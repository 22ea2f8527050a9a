"""Citations, in the usual styles."""

import re
from collections.abc import Iterator

from journal_check.times.spelling import MONTHS
from journal_check.writeups.grammar.tokens import RAISED
from journal_check.writeups.readers.marks import CITED, link_mark

_NO_AUTHORS = "|".join(
    [*MONTHS, *(month[:3] for month in MONTHS), "in", "since", "table", "q[1-4]"]
)
_AUTHOR = rf"(?!(?i:{_NO_AUTHORS})\b) [A-ZА-Я][a-zа-яё][\w'’-]{{0,30}}"
_YEAR = r"(?:1[89]|20)\d\d[a-z]?"
_NUMBERS = r"\d{1,3} (?: \s?[,;–-]\s?\d{1,3} ){0,30}"
_CITATION = re.compile(
    rf"""
    \[@\] | (?<![\w.]) @ (?!(?:fig|tbl|sec|eq|lst|thm)[-:]) [A-Za-z][\w:-]{{2,}}   # [see @smith]
    | \[ {_NUMBERS} (?: ,\s?(?:с|c|p|pp|стр)\.\s?[\d–-]+ )? \]                      # [12, с. 45]
    | (?<=[^\W\d]\ |%\ ) \( {_NUMBERS} \) (?=[.,;]|\s*$)                            # ... (12).
    | (?: [%.,)]\ ? | [^\W\d{RAISED}]{{4}} | \d\.\d+ ) \u200b? [⁰¹²³⁴-⁹]            # 74%.⁷, not m²
    | \bet\ al\b | \bи\ соавт | \bи\ др\.
    | [(\[;]\ ? (?:see\ |e\.g\.,?\ )? {_AUTHOR} (?:,?\ (?:and|&|и|[A-ZА-Я][\w.'’-]{{0,30}})){{0,4}}
      ,?\ {_YEAR} [)\];,:]                                                          # (Smith 2019)
    | \b{_AUTHOR}\ \({_YEAR}\) ,?\ [a-zа-я]                                 # Smith (2019) saw
    | (?i: \bdoi[:\ ] | \barxiv: | \bpmid\b )
    | (?P<link> https?://\S+ )
    """,
    re.VERBOSE,
)
_MAY_CITE = re.compile(rf"[\[(@:{RAISED}]|et al|и соавт|и др|PMID")


def citations_in(text: str) -> Iterator[tuple[int, int]]:
    for found in _CITATION.finditer(text) if _MAY_CITE.search(text) else ():
        if not found["link"] or link_mark("", found["link"]) == CITED:
            yield found.span()
