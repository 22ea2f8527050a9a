"""Joins the tokens that make one name or one number, so that the sentence's shape shows."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from journal_check.writeups.grammar.tokens import Numerals, Token, count_of, kinds_of, size_of

Join = Callable[[list[Token], re.Match[str]], list[Token] | None]

_JOINS: list[tuple[re.Pattern[str], Join]] = []


def joined_up(tokens: list[Token]) -> list[Token]:
    kinds = kinds_of(tokens)
    for pattern, join in _JOINS:
        result, end = [], 0
        for found in pattern.finditer(kinds):
            if (new := join(tokens, found)) is not None:
                result += [*tokens[end : found.start()], *new]
                end = found.end()
        if end:
            tokens = [*result, *tokens[end:]]
            kinds = kinds_of(tokens)
    return tokens


def _joins(pattern: str) -> Callable[[Join], Join]:
    """In the order in which they stand. One that gives None leaves its tokens alone."""

    def register(join: Join) -> Join:
        _JOINS.append((re.compile(pattern), join))
        return join

    return register


def _whole(tokens: list[Token], found: re.Match[str], group: int, **changes: Any) -> list[Token]:
    """One of the tokens, grown to cover them all."""
    ends: dict[str, Any] = {
        "start": tokens[found.start()].start,
        "end": tokens[found.end() - 1].end,
    }
    return [replace(tokens[found.start(group)], **ends | changes)]


@_joins(r"(C)C")
def _compound_number(tokens: list[Token], found: re.Match[str]) -> list[Token] | None:
    tens, units = tokens[found.start() : found.end()]
    first, second = count_of(tens.digits[0]), count_of(units.digits[0])
    if not (tens.is_in_words and units.is_in_words and first >= 20 and second < 10):
        return None
    return _whole(tokens, found, 1, digits=(Numerals(str(first + second), tens.start, units.end),))


@_joins(r"([NC])%")
def _percent_word(tokens: list[Token], found: re.Match[str]) -> list[Token]:
    return _whole(tokens, found, 1, kind="N", is_percent=True)


@_joins(r"([NC])±[NC]|([NC])\(±[NC]\)")
def _spread(tokens: list[Token], found: re.Match[str]) -> list[Token]:
    is_percent = any(own.is_percent for own in tokens[found.start() : found.end()])
    return _whole(tokens, found, 0, kind="N", is_percent=is_percent, is_average=True)


@_joins(r"([NC])-?(I)")
def _level(tokens: list[Token], found: re.Match[str]) -> list[Token] | None:
    level = tokens[found.start()]
    is_level = level.digits[0].text in ("80", "90", "95", "97.5", "97,5", "99") and level.is_percent
    return _whole(tokens, found, 2, level=level.digits[0].text) if is_level else None


@_joins(
    r"[NCQ](?:\(Q\)|[MA](?=[,(]I))?[,;]?(?:(\()(?:Q[,;])?)?"
    r"(?:[pf]?(I)(?:\(I\)|N(?=[=,(NCr]))?[=,of\-r]{0,2}(\()?)?([NC])[-t,;]([NC])(\))?"
)
def _interval(tokens: list[Token], found: re.Match[str]) -> list[Token] | None:
    number, low, high = (tokens[found.start(group)] for group in (0, 4, 5))
    if not found[2]:  # With no label, only brackets round the figure itself make it an interval.
        size, sizes = size_of(number), (size_of(low), size_of(high))
        is_around = any(sizes[0] <= size * scale <= sizes[1] for scale in (1, 100, 0.01))
        is_range = found.string[found.end(4)] in "-t" and "N" in found[4] + found[5]
        if not (found[1] and found[6] and (is_around or is_range)):
            return None
    own = tokens[found.start() : found.end()]
    echoes = tuple(token for token in own[1:] if token.kind == "Q")
    level = tokens[found.start(2)].level if found[2] else "95"
    is_closed = bool(found[6] and (found[1] or found[3]))
    end = own[-1].end if is_closed else high.end
    whole = replace(number, end=end, ends=(low, high), level=level, echoes=echoes)
    return [
        whole,
        *(token for token in own[1:2] if token.kind in "MA"),
        *own[-1:] * bool(found[6] and not is_closed),
    ]


@_joins(r"r[pf]?[NC][&t][NC]|(?<![f(][~<>])(?<!f)[NC][-t][NC]|[NC]u|[±+*][NC]|y~?[NC]|N(?=[dU])")
def _no_figure(tokens: list[Token], found: re.Match[str]) -> list[Token] | None:
    """A range, a measurement or a difference."""
    if found[0][0] == "y" and found.string[max(found.start() - 2, 0) : found.start()] in (
        "fN",
        "fC",
    ):
        return None  # «с 1% на 10%»
    return _whole(tokens, found, 0, kind="R")


@_joins(r"(C)(?:\((N)\))?([GB]?[WEH]?|K)([io])(C)(?:([WEH])?\((N)\))?")
def _k_in_n(tokens: list[Token], found: re.Match[str]) -> list[Token] | None:
    top, bottom = tokens[found.start(1)], tokens[found.start(5)]
    k, n = count_of(top.digits[0]), count_of(bottom.digits[0])
    if k > n or not n or found[3] == "K" or (found[4] == "i" and not is_round(n)):
        return None
    echoes = tuple(tokens[found.start(group)] for group in (2, 7) if found[group])
    share = replace(
        top, kind="Q", end=bottom.end, digits=(*top.digits, *bottom.digits), echoes=echoes
    )
    share.is_k_in_n, share.is_in_words = True, top.is_in_words or bottom.is_in_words
    return [
        share,
        *(own for group in (3, 6) if found[group] for own in tokens[slice(*found.span(group))]),
    ]


def is_round(n: int) -> bool:
    return n <= 20 or str(n).rstrip("0") == "1"


@_joins(r"[~<>]{1,2}([NCQ])[{}]?|([NCQ])[{}]")
def _qualified(tokens: list[Token], found: re.Match[str]) -> list[Token]:
    signs = set(found[0])
    relation = ">=" if signs & {">", "}"} else "<=" if signs & {"<", "{"} else "="
    return _whole(tokens, found, 1 if found[1] else 2, relation=relation, is_about="~" in signs)


@_joins(r"Q(?:=[QN]|,?&?N(?![MAKXWE])|\(N\)){1,3}|N(?:\(Q\)|=Q)")
def _echoes(tokens: list[Token], found: re.Match[str]) -> list[Token] | None:
    first, *rest = (own for own in tokens[found.start() : found.end()] if own.kind in "NQ")
    if re.search("[Q,&]N", found[0]) and not rest[-1].is_about:
        return None
    return _whole(tokens, found, 0, echoes=(*first.echoes, *rest))


@_joins(r"D(?:\([^()]{1,8}\))?[&,/]D?(?:\([^()]{1,8}\))?[MP]|M[&/]D|M[^MKD]{1,8},D(?=[-v])")
def _two_halves(tokens: list[Token], found: re.Match[str]) -> list[Token] | None:
    """As in "positive and negative predictive values"."""
    own = tokens[found.start() : found.end()]
    name = next(token for token in own if token.kind in "MP")
    pair = next(
        (p for p in (("precision", "npv"), ("lr_plus", "lr_minus")) if name.names[0] in p), None
    )
    if pair is None:
        return None
    return [
        replace(token, kind="M", names=(pair[token.names == ("negative",)],))
        if token.kind == "D"
        else token
        for token in own
        if token.kind != "P"
    ]


@_joins(r"SM|[PS]|D")
def _no_metric(tokens: list[Token], found: re.Match[str]) -> list[Token]:
    return _whole(tokens, found, 0, kind="X" if found[0] in ("SM", "P") else "w")


@_joins(r"([MK])(?:\([MKwx]{1,2}\)|[,(]%\)?|[(,]?I\)?(?![NC]))+|([MK])[MK](?![NC=v(o])")
def _gloss(tokens: list[Token], found: re.Match[str]) -> list[Token] | None:
    """A name with its abbreviation, its unit or a narrower name."""
    first, *rest = (own for own in tokens[found.start() : found.end()] if own.kind in "MK")
    names = tuple(name for name in first.names if all(name in own.names for own in rest))
    if not names and found[2]:
        return None
    names = names or rest[-1].names
    return _whole(tokens, found, 0, names=names, is_percent="%" in found[0])


@_joins(r"m([MK])|([MK])(?:m(?![MK])|\(m\))")
def _averaged(tokens: list[Token], found: re.Match[str]) -> list[Token]:
    return _whole(tokens, found, 1 if found[1] else 2, is_average=True)
