"""Changes to the text of a file that leave every other byte as it is."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterable
from typing import NamedTuple


class Splice(NamedTuple):
    start: int
    end: int
    text: str


class Blocked(Exception):
    """Nothing may be written for this journal; the argument says why."""

    # The journal with its end moved, whose findings say what is missing up to there.
    tried: bytes | None = None
    needs_reason: bool = False


def spliced(text: str, splices: Iterable[Splice]) -> str:
    parts, end = [], 0
    for splice in sorted(dict.fromkeys(splices), key=lambda splice: splice.start):
        if splice.start < end:
            raise Blocked("two changes fall on the same figure")
        parts += [text[end : splice.start], splice.text]
        end = splice.end
    return "".join([*parts, text[end:]])


def changed(content: bytes, splices: Iterable[Splice]) -> bytes:
    mark = BOM_UTF8 if content.startswith(BOM_UTF8) else b""
    return mark + spliced(content.decode("utf-8-sig"), splices).encode()


def as_count(typed: str, count: int) -> str:
    """With its thousands marked as they were."""
    mark = re.fullmatch(r"\d{1,3}([^\d.]+)\d{3}(?:\1\d{3})*", typed)
    return f"{count:,}".replace(",", mark[1] if mark else "")


def as_decimal(typed: str, whole: str, digits: str, mark: str = ".") -> str:
    """With the decimal mark that was typed, or else this one, and a bare .5 still bare."""
    parts = re.fullmatch(r"(?s)([-+−]?\d*)(?:(\D+)\d+)?", typed)
    whole = "" if parts and not parts[1] and whole == "0" and digits else whole
    return whole + ((parts and parts[2]) or mark) + digits if digits else whole
