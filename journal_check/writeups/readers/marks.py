"""What every reader puts in place of markup that is more than a style."""

import re

APART = "\u200b"  # Where markup was, so that it never joins two numbers.
CITED = " [@]"  # A citation, in whatever form the format has it.

_RAISED = str.maketrans("0123456789-−–+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻⁺")
_OF_DATA_OR_CODE = re.compile(
    r"(?i)data|benchmark|corpus|kaggle|huggingface|github|gitlab|colab|notebook|script|данн|датасет"
)
_REFERENCE = re.compile(
    r"""
    \b(?:1[89]|20)\d\d\b | \[@ | \bet\ al\b | https?:// | \bdoi\b  # Smith 2019
    | \b[A-ZА-Я]\.\ ?[A-ZА-Я]                                      # J. Smith
    | ^\W*(?:[^\W\d]+\W*){0,2}$                                    # Ibid.
    """,
    re.VERBOSE,
)


def raised(text: str) -> str:
    """A superscript: an exponent or a citation if it is digits, and else only a note's mark."""
    text = text.strip()
    if re.fullmatch(r"[-−+]?\d[\d,–\- ]*|[-−+]", text):
        return text.replace(" ", "").translate(_RAISED)
    return CITED if re.search(r"\[[@\d]", text) else APART


def link_mark(text: str, address: str) -> str:
    """A link to another site cites it, unless it only says where the data or the code is."""
    is_elsewhere = re.match(r"(?i)\s*<?(?:https?:|doi:|www\.)", address)
    return CITED if is_elsewhere and not _OF_DATA_OR_CODE.search(f"{text} {address}") else APART


def footnote_mark(note: str) -> str:
    return CITED if _REFERENCE.search(note[:2000]) else APART


def tidy(text: str) -> str:
    """On one line, as a report shows it."""
    return " ".join(text.replace(APART, "").split())
