"""The kinds of token. A kind that words can have is a key of each language's file."""

from enum import StrEnum, auto


class Kind(StrEnum):
    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[str]) -> str:
        # One character each, so that a phrase can search a sentence's kinds as a string.
        return chr(ord("0") + count)

    # Names
    METRIC = auto()  # "recall"
    ADJECTIVE = auto()  # "sensitive"
    CELL = auto()  # "false positives"
    HALF = auto()  # "positive", in "positive and negative predictive values"
    PAIR = auto()  # "predictive values"
    OTHER_MEASURE = auto()  # "AUC", "threshold": it takes a number, which is then no quote
    SPOILS_A_NAME = auto()  # "insulin", before "sensitivity"

    # Numbers
    NUMBER = auto()  # 0.9 or 90%
    COUNT = auto()  # 495
    FRACTION = auto()  # 90/585, "nine in ten"
    OTHER_NUMBER = auto()  # A range, a measurement or a difference

    # What a number is joined with
    PERCENT = auto()
    UNIT = auto()
    PER = auto()
    INTERVAL = auto()  # "CI"
    ABOUT = auto()
    AT_LEAST = auto()
    AT_MOST = auto()
    OR_MORE = auto()
    OR_LESS = auto()
    AVERAGED = auto()  # "macro"

    # Small words
    IS = auto()  # And "reached", "came to"
    EQUALS = auto()
    OF = auto()
    IN = auto()
    FOR = auto()
    FROM = auto()
    TO = auto()
    BY = auto()
    PREPOSITION = auto()  # Any other
    AND = auto()
    VERSUS = auto()
    THAN = auto()
    THAT = auto()
    EACH = auto()
    THEM = auto()
    CLAUSE = auto()  # "but"
    BREAKS = auto()  # "which": no name reaches past it

    # Words that change what a number says
    CHANGE = auto()  # "rose"
    DIFFERENCE = auto()  # "gain"
    COMPARATIVE = auto()  # "higher"
    RANGE = auto()  # "ranged"
    DENIES = auto()
    AIMS = auto()
    CLASSES = auto()
    ASSAY = auto()  # "repeatability": precision is then an instrument's
    RATERS = auto()  # "observers": kappa is then between people

    # Shares in plain words
    WARNINGS = auto()
    WARNS = auto()
    EVENTS = auto()
    CASES = auto()
    PEOPLE = auto()
    RIGHT = auto()
    WRONG = auto()
    FINDS = auto()
    MISSES = auto()

    # Any other word
    WORD = auto()
    CYRILLIC_WORD = auto()  # Its ending does the work of a preposition
    IGNORED = auto()  # "the": it gives no token at all

    # Signs
    COMMA = auto()
    SEMICOLON = auto()
    STOP = auto()
    QUESTION_MARK = auto()
    OPEN = auto()
    CLOSE = auto()
    DASH = auto()
    SLASH = auto()
    PLUS = auto()
    PLUS_MINUS = auto()
    ARROW = auto()
    SIGN = auto()  # Any other
