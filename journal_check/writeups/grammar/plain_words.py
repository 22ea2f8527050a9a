"""Shares that are put in plain words, such as "nine warnings in ten are right"."""

import re
from collections.abc import Iterator
from dataclasses import replace

from journal_check.writeups.grammar.ties import Tie, can_be_a_share
from journal_check.writeups.grammar.tokens import Token, count_of, kinds_of

_PRECISION, _FALSE_SHARE = ("precision",), ("false_discovery_rate",)
_OF_KIND = {"G": _PRECISION, "B": _FALSE_SHARE, "F": ("recall",), "L": ("false_negative_rate",)}
_OF_CELL = {"tp": "G", "fp": "B"}

_ABOUT = r"(?:[pizfy]?[wxhC]{1,3}){0,2}?"  # "warnings from the rule".
_IS = r"[v\-]{0,2}"
_ECHO = r"(?:\((?P<echo>N)\))?"
_PATTERNS = [
    re.compile(pattern)
    for pattern in (
        # 90% of warnings are right; 90% верных сигналов; верны 90% сигналов.
        rf"(?P<share>[NQ])o?[wx]{{0,2}}W{_ABOUT}{_IS}(?P<verdict>[GBK])(?![wxW]){_ECHO}",
        r"(?P<share>[NQ])(?P<verdict>G)W",
        rf"(?P<verdict>[GB]){_IS}(?P<share>[NQ])o?x?W",
        # Warnings are right 90% of the time; when it warns, it is right in 90% of cases.
        rf"[WV][wx,]{{0,5}}{_IS}(?P<verdict>[GB])i?(?P<share>[NQ])(?=o?H|ow|[.,;)]|$)",
        # Of 585 warnings, 90 were right; из 585 сигналов верны 90; из них верны 2/13.
        rf"o(?P<whole>C)?[wx]?(?P<noun>[WET]){_ABOUT},?(?P<share>[NQC]){_ECHO}{_IS}(?P<verdict>[GBKFL])(?![wxWE])(?:\((?P<late>N)\))?",
        rf"o(?P<whole>C)?[wx]?(?P<noun>[WET]),?[wx]{{0,2}}(?P<verdict>[GBFL]){_IS}(?P<share>[NQC])(?![wxWEHhK]){_ECHO}",
        rf"(?P<share>[NQ])o(?P<noun>T){_IS}(?P<verdict>[GBK])(?![wxW])",
        # It finds nine events in ten; 90% of events were found.
        rf"(?P<verdict>[FL])(?P<share>[NQ])o?[wxG]{{0,2}}E(?![wx]?v){_ECHO}",
        rf"(?P<share>[NQ])o?[wxG]{{0,2}}E{_IS}(?P<verdict>[FL])(?![ip]){_ECHO}",
    )
]


def plain_ties(tokens: list[Token], last_noun: str, taken: set[int]) -> Iterator[Tie]:
    """`last_noun` is the kind of what "of them" means, if the sentence itself does not say."""
    kinds = kinds_of(tokens)
    for found in (found for pattern in _PATTERNS for found in pattern.finditer(kinds)):
        places = {name: found.start(name) for name, own in found.groupdict().items() if own}
        own = {name: tokens[place] for name, place in places.items()}
        noun = own["noun"].kind if "noun" in own else None
        if noun == "T":
            noun = [
                last_noun,
                *re.findall("[WEh]", kinds[max(found.start() - 40, 0) : found.start()]),
            ][-1]
        if places["share"] not in taken and (metrics := _metrics(own["verdict"], noun)):
            if not (share := _share(own["share"], own.get("whole"))):
                continue
            if metrics[0] in ("recall", "precision"):
                nouns = (own for own in tokens[slice(*found.span())] if own.kind in "WE")
                metrics += tuple(name for noun in nouns for name in noun.names)
            taken.update(places.values())
            echoes = (own[name] for name in ("echo", "late") if name in own)
            words = replace(
                own["verdict"], start=tokens[found.start()].start, end=tokens[found.end() - 1].end
            )
            yield Tie(metrics, replace(share, echoes=(*share.echoes, *echoes)), words)


def _metrics(verdict: Token, noun: str | None) -> tuple[str, ...] | None:
    kind = _OF_CELL.get(verdict.names[0], "") if verdict.kind == "K" else verdict.kind
    if noun == "" and kind == "G":
        return ("precision", "accuracy")
    fits = noun in (None, "E" if kind in ("F", "L") else "W")
    return _OF_KIND.get(kind) if fits else None


def _share(number: Token, whole: Token | None) -> Token | None:
    if number.kind != "C":
        return number if can_be_a_share(number) else None
    if whole is None or count_of(number.digits[0]) > count_of(whole.digits[0]):
        return None
    is_in_words = number.is_in_words or whole.is_in_words
    digits = (*number.digits, *whole.digits)
    return replace(number, kind="Q", digits=digits, is_k_in_n=True, is_in_words=is_in_words)
