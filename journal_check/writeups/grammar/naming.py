"""Ties numbers to the names beside them. The patterns are over the kinds in `lexicon`."""

import re
from collections.abc import Iterator

from journal_check.writeups.grammar.ties import Tie, is_ratio, tie_of
from journal_check.writeups.grammar.tokens import Token, kinds_of, size_of

_NAMES = re.compile(r"[MKX](?:(?:,&?|&|/)[MKX]){0,11}")
# In "recall 90%, 15% precision", the second number is not of the first one's list.
_VALUES = re.compile(r"[NCQR](?:(?:[,;]&?|&|/)[NCQR](?![MAKX])){0,11}")

# What may stand between a name and its verb: "of the rule at a threshold of 0.5".
_FILLER = (
    r"(?:X[o=]?[NCR]|X(?=v)|NM|M[o=]?N|\([^()vb]{1,10}\)|[wxWEHhCRFLDTkuZYrpftiyoz<>/l]"
    r"|&(?=[wxhC])|,[wxpyioz]{1,6}(?=,v))"
)
_OPENS = r"(?=[xWE(<>Cpftiyoz])"
_SUBJECT = rf"{_OPENS}{_FILLER}{{1,18}}?"
_DIRECT = re.compile(r"e?(?:,?v{1,3}[,=\-i(]{0,2}e?|[=\-o]{1,2}|\(=?|i|,|)(?=[NCQR])")
_LINKS = (
    _DIRECT,
    re.compile(r"[v=]?[K/()+*C]{3,20}=(?=[NQ])"),  # A formula.
    re.compile(rf"{_SUBJECT},?v{{1,3}}[,=\-]{{0,2}}e?(?=[NCQR])"),
    re.compile(rf"{_OPENS}{_FILLER}{{1,7}}?(?<!X)[=\-](?=[NCQR])"),
    re.compile(r"[xE]?y?[xE]{1,2}(?=N(?:[,.;()&]|$))"),  # «Точность модели 0,89».
    re.compile(rf"(?:{_SUBJECT})?v?ct(?=[NQ])|(?<=cM)t(?=[NQ])"),  # "Rose to".
    re.compile(r"(?:(?<=UM)|(?=[^()]{0,6}[U<>]))[^MKX()NQ]{0,12}\((?=NsN)"),  # "Higher (9% vs 8%)".
)
_CHANGE = re.compile(
    rf"(?:{_SUBJECT})?v?w?c?w?\(?f([NCQ])(?:[piz][wxhC]{{1,4}})?[ty]([NCQ])|[=(]?([NC])→([NC])"
)
# More values of the same metrics: "for men and 80% for women", «, для женщин — 80%».
_AGAIN = re.compile(
    r"e?(?:\(?[piz][wxhHEkCuy&pio]{1,8}?\)?|\([wxh]{1,3}\))?"
    r"(?:[,;]?[&s]|[,;]|\(s)(?:[piz][wxh]{1,4}-)?(?=[NQ])"
)
_AFTER_AGAIN = re.compile(r"e?(?:[piz](?![MKX])|[,;&s().]|$)")
_BEFORE = re.compile(r"(?:(?<!p)N(?=A)|[NQ](?=M)|(?<![oX])[NC](?:\(N\))?v?(?=K(?![lM])))[MAK]")
_FOR = re.compile(rf"({_VALUES.pattern})z([MX](?:(?:,&?|&|/)[MX]){{0,11}})(?![v=oN(])")
_DIFFERENCE = re.compile(r"(?:(?<=d)|(?<=d[ioxz])|(?<=d[io][wx])).")
_NOT_A_RESULT = re.compile(r"o[^E]|[hHl]|[+*/][NC(]")  # "90% of patients", "1 per day", a sum.


class Naming:
    def __init__(self, tokens: list[Token], taken: set[int]) -> None:
        self.tokens, self.kinds, self.taken = tokens, kinds_of(tokens), taken
        self.is_change = "c" in self.kinds and "r" not in self.kinds
        self.before = {own.end() - 1: own.start() for own in _BEFORE.finditer(self.kinds)}

    def ties(self) -> Iterator[Tie]:
        for found in _NAMES.finditer(self.kinds):
            names = self._places(found)
            if self.is_change or not _DIFFERENCE.match(self.kinds, names[0]):
                yield from (first := self._backward(names[0]))
                yield from self._forward(names[bool(first) :]) if names[bool(first) :] else ()
        for place in self.before:
            yield from self._backward(place) if self.kinds[place] == "A" else ()
        for found in _FOR.finditer(self.kinds):  # "0.15 for precision".
            names = self._places(found, 2)
            yield from self._paired(names, self._places(found, 1)[-len(names) :])

    def _places(self, found: re.Match[str] | None, group: int = 0) -> list[int]:
        span = found.span(group) if found else (0, 0)
        return [place for place in range(*span) if self.kinds[place].isalpha()]

    def _backward(self, place: int) -> list[Tie]:
        """As in "90% recall" and "495 false positives"."""
        name, number = self.tokens[place], self.before.get(place)
        own = re.match(r"[v=o]{1,2}N(?![MA])|=[CQ]", self.kinds[place + 1 : place + 5])
        if number is None or name.follows_article or (own and place + own.end() not in self.taken):
            return []
        is_unclear = name.kind != "K" and self.tokens[number].is_in_words
        return [] if is_unclear else self._paired([place], [number])

    def _forward(self, names: list[int]) -> list[Tie]:
        change = _CHANGE.match(self.kinds, names[-1] + 1)
        if change and (self.is_change or change[3]) and self.kinds[names[-1]] == "M":
            return self._paired(names[-1:] * 2, [change.start(n) for n in range(1, 5) if change[n]])
        links = filter(None, (link.match(self.kinds, names[-1] + 1) for link in _LINKS))
        return next(filter(None, (self._listed(names, link) for link in links)), [])

    def _listed(self, names: list[int], link: re.Match[str]) -> list[Tie]:
        places = self._places(_VALUES.match(self.kinds, link.end()))
        is_for_each = len(places) == 1 and "e" in self.kinds[max(names[0] - 1, 0) : places[0] + 2]
        if len(places) < len(names) and not is_for_each:
            # In "a good recall and a precision of 15%", the figure is the last name's alone.
            if len(places) > 1 or not (self.tokens[names[-1]].follows_article or link[0] in "=(-"):
                return []
            names = names[-1:]
        ties: list[Tie] = []
        has_sign, places = self.tokens[places[-1]].is_percent, places[: len(names)]
        if not self._can_follow(self.tokens[names[-1]], link, places[-1], has_sign):
            return []
        # "An F1 of 90.2" can only be a percentage, unless a unit follows.
        is_bare = (
            re.match("N(?![wx])", self.kinds[places[-1] : places[-1] + 2]) and link.re is _DIRECT
        )
        has_sign |= bool(is_bare) and size_of(self.tokens[places[-1]]) > 20
        while new := self._paired(names, places * (len(names) // len(places)), has_sign):
            ties += new
            if not (places := self._again(places[-1], new[0].number, len(names))):
                break
        return ties

    def _can_follow(self, name: Token, link: re.Match[str], place: int, has_sign: bool) -> bool:
        number, after = self.tokens[place], self.kinds[place + 1 : place + 3]
        if _NOT_A_RESULT.match(after) or (link[0] == "," and after[:1] not in ";().,"):
            return False
        if number.kind != "C" or name.kind == "X" or has_sign:
            return link[0] != "i" or name.kind == "M"
        # A whole number may count anything, so it must stand right beside its name.
        if link.re is not _DIRECT or link[0] == "i" or re.match("[WE]|K(?![=C])", after):
            return False
        if name.kind == "K":
            return link[0] != "o" and not (number.is_in_words and not link[0])
        return not re.match("[wx]", after) and (is_ratio(name) or link[0] not in "(,")

    def _again(self, last: int, like: Token, count: int) -> list[int]:
        more = _AGAIN.match(self.kinds, last + 1)
        if not (places := self._places(more and _VALUES.match(self.kinds, more.end()))[:count]):
            return []
        number = self.tokens[places[-1]]
        is_whole = len(places) == count or (
            len(places) == 1 and self.kinds.startswith("e", places[0] + 1)
        )
        is_alike = (number.kind, number.is_percent) == (like.kind, like.is_percent)
        return (
            places
            if is_whole and is_alike and _AFTER_AGAIN.match(self.kinds, places[-1] + 1)
            else []
        )

    def _paired(self, names: list[int], places: list[int], has_sign: bool = False) -> list[Tie]:
        if len(names) != len(places) or not self.taken.isdisjoint(places):
            return []
        has_sign |= self.tokens[places[-1]].is_percent  # In "90 and 95%", one sign serves both.
        ties: list[Tie] = []
        for name, place in zip(names, places, strict=True):
            number = self.tokens[place]
            as_percent = has_sign and number.kind != "R" and size_of(number) > 1
            ties += filter(None, [tie_of(self.tokens[name], number, as_percent)])
        if ties or any(self.kinds[name] == "X" for name in names):
            self.taken.update(places)
        return ties
