"""Parts that many phrases share."""

from journal_check.writeups.grammar.kinds import Kind
from journal_check.writeups.grammar.phrases import either

DIGITS = either(Kind.NUMBER, Kind.COUNT)
SHARE = either(Kind.NUMBER, Kind.FRACTION)
FIGURE = either(Kind.NUMBER, Kind.COUNT, Kind.FRACTION)
ANY_NUMBER = either(Kind.NUMBER, Kind.COUNT, Kind.FRACTION, Kind.OTHER_NUMBER)

NAME = either(Kind.METRIC, Kind.CELL)
ANY_NAME = either(Kind.METRIC, Kind.CELL, Kind.OTHER_MEASURE)

ANY_WORD = either(Kind.WORD, Kind.CYRILLIC_WORD)
NOUN = either(Kind.WORD, Kind.CYRILLIC_WORD, Kind.PEOPLE, Kind.GROUP, Kind.TRADES)
WHERE = either(
    Kind.PREPOSITION, Kind.IN, Kind.FOR, Kind.AMONG
)  # As in "on the test set" or "for men".
PAUSE = either(Kind.COMMA, Kind.SEMICOLON)
