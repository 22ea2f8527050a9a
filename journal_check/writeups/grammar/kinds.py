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

    NONE_OF = auto()  # "missed no events": it says that its metric is zero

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
    NEARLY = auto()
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
    AMONG = auto()
    PREPOSITION = auto()  # Any other
    AND = auto()
    VERSUS = auto()
    THAN = auto()
    THAT = auto()
    EACH = auto()
    THEM = auto()
    OF_WHOM = auto()
    CLAUSE = auto()  # "but"
    BREAKS = auto()  # "which": no name reaches past it

    # Words that change what a number says
    CHANGE = auto()  # "rose"
    DIFFERENCE = auto()  # "gain"
    COMPARATIVE = auto()  # "higher"
    RANGE = auto()  # "ranged"
    DENIES = auto()  # "not"
    SAYS = auto()  # "mean", in "does not mean"
    REFUTES = auto()  # "it is a myth"
    SOME_OF = auto()  # "reviewed", "due to": a count is then of only some cases
    OBSERVED = auto()  # "recorded": a count is then of them all
    TRADE_EXIT = auto()  # "stop-loss": TP is then a take-profit
    ASSAY = auto()  # "repeatability": precision is then an instrument's
    RATERS = auto()  # "observers": kappa is then between people

    # Shares in plain words
    WARNINGS = auto()
    WARNS = auto()
    EVENTS = auto()
    NON_EVENTS = auto()
    CASES = auto()
    PEOPLE = auto()
    GROUP = auto()  # "subgroup"
    TRADES = auto()
    PROFITABLE = auto()
    CHANCE = auto()  # "probability that"
    TESTED_POSITIVE = auto()
    SUFFERS = auto()  # "developed"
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


class CueKind(StrEnum):
    """Words that say whose a figure is. Each is a key under `cues` in a language's file."""

    # They put a figure elsewhere.
    CITATION = auto()
    OTHER_WORK = auto()
    AIM = auto()
    ASSUMED = auto()
    CONDITION = auto()  # "if", which reaches only to its comma
    EXAMPLE = auto()  # "for instance": what follows may or may not be of this study
    EARLIER = auto()
    OTHER_QUANTITY = auto()  # "the lower bound", which may be of the figure after it
    BEFORE = auto()  # Only as a sentence's first word
    AVERAGE = auto()
    MEAN = auto()  # Only right before the name of a metric
    # These do so only in a heading.
    HEADS_OTHER_WORK = auto()
    HEADS_AIMS = auto()
    HEADS_EARLIER = auto()

    # They bring the text back to this study.
    OWN = auto()
    ACHIEVED = auto()

    # They name a table, which the journal may or may not have.
    OURS = auto()
    OTHER_MODEL = auto()
    RIVAL = auto()  # "existing tools", which this study may be of
    THRESHOLD = auto()
    OTHER_THRESHOLD = auto()  # "a stricter cut-off"
    ALL = auto()
    TRAINING = auto()
    VALIDATION = auto()
    TEST = auto()
    SUBGROUP = auto()
    YEAR = auto()

    # They say how the words beside them are meant.
    COMPARED = auto()  # "unlike"
    MENTIONED = auto()  # "tuned on"
    PRONOUN = auto()
    BOOTSTRAP = auto()
    SUPPOSES = auto()  # "at", before a prevalence
    PART = auto()  # "set", after "test"
    GENERIC = auto()  # It tells no table from another.

    # They label the sides of a 2x2 table, or other parts of a table.
    MATRIX = auto()
    PREDICTED = auto()
    ACTUAL = auto()
    YES = auto()
    NO = auto()
    TOTAL = auto()
    CLASS = auto()
