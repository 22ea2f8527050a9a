"""The one place that calls Pandera and reads its errors."""

import json
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd

from journal_check.journal.schema_files import schema_source
from journal_check.times.units import Mask

if TYPE_CHECKING:
    from pandera.errors import SchemaError
    from pandera.pandas import DataFrameSchema

_SETTINGS_LOCK = threading.Lock()


class Violation(NamedTuple):
    check: str
    column: str | None
    rows: Mask | None  # None when the frame fails as a whole.
    message: str
    hint: str


def violations(schema_name: str, frame: pd.DataFrame) -> list[Violation]:
    load_pandera()
    from pandera.errors import SchemaErrors

    with _SETTINGS_LOCK, _every_check_on():
        schema = _schema(schema_name)
        try:
            schema.validate(frame, lazy=True, inplace=True)
        except SchemaErrors as failure:
            return [_violation(error, schema, frame) for error in failure.schema_errors]
    return []


@cache
def load_pandera() -> None:
    before = set(os.environ)
    import pandera.io.pandas_io  # noqa: F401

    import journal_check.validation.vocabulary  # noqa: F401

    # Importing Pandera sets these for Spark.
    for name in {"SPARK_LOCAL_IP", "PYARROW_IGNORE_TIMEZONE"} - before:
        os.environ.pop(name, None)


@cache
def _schema(name: str) -> "DataFrameSchema":
    from pandera.io.pandas_io import deserialize_schema

    # Pandera takes the options out of each check as it reads, so an alias needs its own copy.
    source = json.loads(json.dumps(schema_source(name)))
    schema: DataFrameSchema = deserialize_schema(source)  # type: ignore[no-untyped-call]
    return schema


@contextmanager
def _every_check_on() -> Iterator[None]:
    """Overrides, for a moment, what the caller or the environment has told Pandera."""
    from pandera.config import CONFIG, config_context, set_config

    narwhals = CONFIG.use_narwhals_backend  # That backend loses the rows of a failure.
    set_config(use_narwhals_backend=False)
    try:
        with config_context(
            validation_enabled=True, validation_depth="SCHEMA_AND_DATA", use_narwhals_backend=False
        ):
            yield
    finally:
        with suppress(ImportError):  # Switched on, but not installed.
            set_config(use_narwhals_backend=narwhals)


def _violation(error: "SchemaError", schema: "DataFrameSchema", frame: pd.DataFrame) -> Violation:
    from pandera.errors import SchemaErrorReason

    check: Any = error.check
    column = error.column_name or getattr(check, "statistics", {}).get("key")
    hint = getattr(schema.columns.get(column), "description", None) or ""
    if error.reason_code is SchemaErrorReason.SERIES_CONTAINS_NULLS:
        return Violation(
            "missing-field", column, frame[column].isna().to_numpy(), "is missing", hint
        )
    if error.reason_code is not SchemaErrorReason.DATAFRAME_CHECK:
        # Pandera reports a check that raised as bad data, but it is a bug of ours.
        cause = str(error).partition("\n")[0]
        raise RuntimeError(f"the {schema.name} schema could not run: {cause}")
    passed, rows = error.check_output, None
    if isinstance(passed, pd.Series):
        if len(passed) < len(frame):  # Pandera leaves out the nulls.
            passed = passed.reindex(frame.index, fill_value=True)
        rows = ~np.asarray(passed, bool)
    return Violation(check.title or "invalid-field", column, rows, check.description or "", hint)
