"""The checks that the schemas may name, beyond Pandera's own. None applies unless one does."""

from collections.abc import Callable
from inspect import signature
from typing import Any

import pandas as pd
import pyarrow as pa
from pandera.api.extensions import register_check_method

from journal_check.base.hashing import repeated
from journal_check.journal.scalars import NoNumber

_Test = Callable[..., "pd.Series | bool"]

_PLACEHOLDERS = ("tbd", "n/a", "...", "…", "?", "уточнить", "н/д", "нет данных")


def _for_schemas(check: _Test) -> _Test:
    # Pandera keeps one namespace of checks for the whole process, hence the prefix on each name.
    register_check_method(check, statistics=list(signature(check).parameters)[1:])
    return check


@_for_schemas
def journal_filled(values: pd.Series) -> pd.Series:
    return values.notna()


@_for_schemas
def journal_real_text(texts: pd.Series) -> pd.Series:
    def is_real(text: str) -> bool:
        lower = " ".join(text.lower().split())
        # In capitals it is always a note to self; "Todos los casos" is Spanish.
        to_do = text.startswith("TODO") or (lower.startswith("todo") and not lower[4:5].isalpha())
        return not to_do and lower not in _PLACEHOLDERS and lower.rstrip(".!") not in _PLACEHOLDERS

    return texts.map(is_real)


@_for_schemas
def journal_count(numbers: pd.Series, *, most: int, or_word: str | None = None) -> pd.Series:
    def is_count(number: float) -> bool:
        if isinstance(number, NoNumber):
            return number.text == or_word
        return isinstance(number, int) and 0 <= number <= most

    return numbers.map(is_count)


@_for_schemas
def journal_no_repeats(values: pd.Series) -> pd.Series:
    return pd.Series(~repeated(pa.chunked_array(pa.array(values))), values.index, copy=False)


@_for_schemas
def journal_sum_of(frame: pd.DataFrame, *, key: str, parts: list[str]) -> pd.Series:
    def sums(total: object, *cells: Any) -> bool:
        # A cell that is missing or no count has its own finding.
        return not all(isinstance(number, int) for number in (total, *cells)) or total == sum(cells)

    columns = (frame[name] for name in (key, *parts))
    return pd.Series(map(sums, *columns, strict=True), frame.index, bool)


@_for_schemas
def journal_present_unless(frame: pd.DataFrame, *, key: str, unless: str) -> pd.Series:
    return frame[key].notna() | frame[unless].notna()


@_for_schemas
def journal_present_if(frame: pd.DataFrame, *, key: str, column: str, equals: str) -> pd.Series:
    return frame[key].notna() | (frame[column] != equals)


@_for_schemas
def journal_has_rows(frame: pd.DataFrame) -> bool:
    return len(frame) > 0
