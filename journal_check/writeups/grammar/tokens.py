"""A sentence as tokens, each with a kind from the lexicon."""

import re
from bisect import bisect_left
from operator import attrgetter
from typing import NamedTuple

from journal_check.writeups.grammar.kinds import Kind
from journal_check.writeups.grammar.lexicon import Meaning, lexicon

_GROUPED = r"""
    [1-9][0-9]{0,2} (?: [,\ \u00a0\u202f\u2009][0-9]{3} ){1,5}  # 9,405 or 9 405
    (?! [0-9] | [.,][0-9] | \s?% )
"""
RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺"
MINUS_SIGNS = "-−–‑"
_LETTER = rf"[^\W_{RAISED}]"
_PIECE = re.compile(
    rf"""
    (?P<unseen>
        https?://[^\s<>]*[^\s<>.,;:)] | \[-?@[^\[\]]{{0,200}}\]     # A link, or [@smith]
        | (?<!\S) --[a-z][\w-]*+ [\ =] [\d.]++                   # A program's option
        | [{RAISED}]++ (?: ,[{RAISED}]++ )*+
    )
    | (?P<fraction>                                             # 90/585
        (?P<top> {_GROUPED} | [0-9]{{1,20}} ) \ ?/\ ? (?P<bottom> {_GROUPED} | [0-9]{{1,20}} )
        (?! {_LETTER} | / | [.,][0-9] | \s?% )
    )
    | (?P<number>
        (?: (?<![^\s\u200b(\[=:≈<>≤≥|;]) (?<![0-9%]\ ) [{MINUS_SIGNS}] )?  # Not the dash of a range
        (?: [0-9]{{1,20}} [.·] [0-9]{{1,20}}                    # 0.154 or 96·5
          | (?<![\w.)%]) \. [0-9]{{1,20}}                       # .154
          | 0,[0-9]{{1,20}}                                     # 0,154
          | {_GROUPED}
          | [0-9]{{1,20}} (?: ,[0-9]{{1,20}} (?!,[0-9]) )?      # 15 or 15,4, but not 1,2,3
        )
        (?! {_LETTER} | _ | \.[0-9] | -[^\W\d] )                # Not 3rd, 1.2.3 or 20-bar
        (?! (?<=\b10) [{RAISED}] )                              # Nor a power of ten
      )
      (?P<percent> [\s\u200b]{{0,3}}% (?: -[а-я]{{1,4}}\b )? )? # 75 % or 75%-ной
    | (?P<word>
        (?i: lr | оп ) \s? [-+−–] (?![^\W\d]) (?<!\s[-–]) | \+LR    # LR+
        | {_LETTER}++ (?: [.'’@][^\W_]++ (?<=[0-9st]) | @k )*+  # Cohen's, v1.2 or recall@10
          (?: -[0-9]++ (?! [.,][0-9] | \s?% ) )?                # top-5
      )
    | (?P<sign> [<>]= | \+/?- | -> | -{{2,3}} | [^\s\u200b"'«»“”„‘’_*`] )
    """,
    re.VERBOSE,
)
_HYPHEN_IN_A_WORD = re.compile(r"\w.[^\W\d]")
_SIGNS = {
    sign: kind
    for kind, signs in {
        Kind.EQUALS: ": =",
        Kind.DASH: "— – - − ‑ -- ---",
        Kind.ABOUT: "≈ ~ ∼ ≃",
        Kind.AT_LEAST: "> ≥ >= ⩾ ≳",
        Kind.AT_MOST: "< ≤ <= ⩽ ≲",
        Kind.OPEN: "( [",
        Kind.CLOSE: ") ]",
        Kind.COMMA: ",",
        Kind.SEMICOLON: "; |",
        Kind.STOP: ". !",
        Kind.QUESTION_MARK: "?",
        Kind.SLASH: "/",
        Kind.AND: "&",
        Kind.PERCENT: "%",
        Kind.PLUS: "+",
        Kind.PLUS_MINUS: "± +/- +-",
        Kind.ARROW: "→ ->",
        Kind.PREPOSITION: "@",
    }.items()
    for sign in signs.split()
}
Word = re.Match[str]  # A word, a number or a sign, as it is typed.


class Digits(NamedTuple):
    """One number as it is typed."""

    text: str
    start: int
    end: int

    @property
    def as_count(self) -> int:
        return int(re.sub(r"\D", "", self.text))

    @property
    def is_negative(self) -> bool:
        return self.text[0] in MINUS_SIGNS

    @property
    def plain(self) -> str:
        """As a journal would have it."""
        size = str(self.as_count) if self.has_thousands else self.text.lstrip(MINUS_SIGNS)
        return ("-" if self.is_negative else "") + size.replace("·", ".")

    @property
    def has_thousands(self) -> bool:
        """For certain: one comma may mark decimals."""
        return re.search(r"\s|,.*,", self.text) is not None


class Token(NamedTuple):
    kind: Kind
    start: int
    end: int
    names: tuple[str, ...] = ()  # The metrics that a name may mean.
    skipped: tuple[str, ...] = ()  # The ignored words right before it.
    # The rest is for a number.
    digits: tuple[Digits, ...] = ()  # Two, for a fraction.
    is_percent: bool = False
    is_in_words: bool = False
    is_k_in_n: bool = False
    is_about: bool = False
    is_nearly: bool = False
    is_average: bool = False
    relation: str = "="
    ends: tuple[Token, Token] | None = None  # Of its interval.
    level: str = "95"
    restatements: tuple[Token, ...] = ()  # The same figure in other forms, as in 2/13 (15%).

    @property
    def follows_article(self) -> bool:
        return not {"a", "an", "the"}.isdisjoint(self.skipped)

    @property
    def whole_number(self) -> int:
        return self.digits[0].as_count

    @property
    def size(self) -> float:
        """Roughly, and with no regard to a percent sign."""
        first = self.digits[0]
        if self.kind is Kind.FRACTION:
            return first.as_count / max(self.digits[1].as_count, 1)
        return float(first.plain.replace(",", "."))

    @property
    def can_be_a_share(self) -> bool:
        return abs(self.size) <= (100 if self.is_percent else 1)


class Tokens:
    """With their kinds as one string, for phrases to search."""

    __slots__ = ("items", "kinds", "text")

    def __init__(self, text: str, items: list[Token]) -> None:
        self.text, self.items = text, items
        self.kinds = "".join([token.kind for token in items])

    def has(self, *kinds: Kind) -> bool:
        return any(kind in self.kinds for kind in kinds)

    def typed(self, token: Token) -> str:
        """In lower case."""
        return self.text[token.start : token.end].lower()

    def between(self, start: int, end: int) -> list[Token]:
        """By positions in the text."""
        first, last = (bisect_left(self.items, at, key=attrgetter("start")) for at in (start, end))
        return self.items[first:last]

    def kind_at(self, place: int) -> Kind | None:
        return self.items[place].kind if 0 <= place < len(self.items) else None


def words_of(text: str) -> list[Word]:
    return [word for word in _PIECE.finditer(text) if not (word["unseen"] or _is_hyphen(word))]


def tokens_of(text: str, words: list[Word]) -> Tokens:
    typed, tree = ["".join(word[0].split()) for word in words], lexicon()
    tokens: list[Token] = []
    skipped: tuple[str, ...] = ()
    index = 0
    while index < len(words):
        word = words[index]
        entry = tree.longest(typed, index) if word["word"] else None
        if entry is None:
            token, index = _unlisted(word), index + 1
        else:
            index, meaning = entry
            if meaning.kind is Kind.IGNORED:
                skipped = (*skipped[-3:], word[0].lower())
                continue
            token = _listed(meaning, word.start(), words[index - 1].end())
        tokens.append(token._replace(skipped=skipped) if skipped else token)
        skipped = ()
    return Tokens(text, tokens)


def _is_hyphen(piece: re.Match[str]) -> bool:
    """Between two words, it is a space."""
    if piece[0] not in ("-", "‑"):
        return False
    return bool(_HYPHEN_IN_A_WORD.fullmatch(piece.string[piece.start() - 1 : piece.end() + 1]))


def _listed(meaning: Meaning, start: int, end: int) -> Token:
    if meaning.kind is not Kind.COUNT:
        return Token(meaning.kind, start, end, meaning.names)
    digits = tuple(Digits(part, start, end) for part in meaning.names[0].split("/"))
    is_share = len(digits) > 1
    kind = Kind.FRACTION if is_share else Kind.COUNT
    return Token(kind, start, end, digits=digits, is_in_words=True, is_k_in_n=is_share)


def _unlisted(piece: re.Match[str]) -> Token:
    start, end = piece.span()
    if piece["word"]:
        return Token(Kind.WORD if piece[0].isascii() else Kind.CYRILLIC_WORD, start, end)
    if piece["sign"]:
        return Token(_SIGNS.get(piece[0], Kind.SIGN), start, end)
    if piece["fraction"]:
        terms = tuple(Digits(piece[part], *piece.span(part)) for part in ("top", "bottom"))
        return Token(Kind.FRACTION, start, end, digits=terms)
    digits, is_percent = Digits(piece["number"], *piece.span("number")), bool(piece["percent"])
    kind = Kind.COUNT if _is_count(digits.text) and not is_percent else Kind.NUMBER
    return Token(kind, start, end, digits=(digits,), is_percent=is_percent)


def _is_count(text: str) -> bool:
    """In a count, a comma or a space before three digits groups thousands."""
    return re.fullmatch(r"[0-9]+|[1-9][0-9]{0,2}(?:[,\s][0-9]{3})+", text) is not None
