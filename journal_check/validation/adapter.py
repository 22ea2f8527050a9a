"""The one place that calls Pandera and reads its errors."""

import json
import os
import re
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
lazy from pandera.config import CONFIG, config_context, set_config
lazy from pandera.errors import SchemaError, SchemaErrorReason, SchemaErrors
lazy from pandera.io.pandas_io import deserialize_schema
lazy from pandera.pandas import DataFrameSchema

from journal_check.base.arrays import Mask
from journal_check.base.environment import set_variable
from journal_check.base.messages import Message, say
from journal_check.journal.schema_files import schema_source

_SETTINGS_LOCK = threading.Lock()


class Violation(NamedTuple):
    check: str | None  # The id of the finding, if the schema gives one.
    column: str
    rows: Mask | None  # None when the frame fails as a whole.
    test: str  # The name of the check in Pandera.
    message: Message | None  # What is said of the key or the column.
    hint: Message | None
    parts: tuple[str, ...] = ()  # The columns that should add up to this one.

    @property
    def predicate(self) -> Message:
        return self.message or say("fails the check {test}", test=self.test)


def violations(schema_name: str, frame: pd.DataFrame) -> list[Violation]:
    with _SETTINGS_LOCK, _same_environment(), _every_check_on():
        schema = _schema(schema_name, tuple(frame.columns))
        try:
            schema.validate(frame, lazy=True, inplace=True)
        except SchemaErrors as failure:
            return [_violation(error, schema, frame) for error in failure.schema_errors]
    return []


@contextmanager
def _same_environment() -> Iterator[None]:
    """Importing Pandera's backends sets variables for Spark and Polars."""
    names = ("SPARK_LOCAL_IP", "PYARROW_IGNORE_TIMEZONE", "_RJEM_MALLOC_CONF")
    before = {name: os.environ.get(name) for name in names}
    try:
        yield
    finally:
        for name, value in before.items():
            set_variable(name, value)


@cache
def _schema(name: str, columns: tuple[str, ...]) -> DataFrameSchema:
    # For its side effect: it registers our checks.
    import journal_check.validation.vocabulary  # noqa: F401

    source = schema_source(name)
    spelt_out = list(_spelt_out(source, columns))
    if len(dict(spelt_out)) == len(spelt_out):  # Else a column has two sets of rules.
        source = source | {"columns": dict(spelt_out)}
    # Pandera takes the options out of each check as it reads.
    source = json.loads(json.dumps(source))
    schema: DataFrameSchema = deserialize_schema(source)  # type: ignore[no-untyped-call]
    return schema


def _spelt_out(source: dict[str, Any], columns: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
    """Pandera would match each pattern several times for each frame, at a third of its time."""
    for key, rules in source["columns"].items():
        if not rules.get("regex"):
            yield key, rules
        elif names := [name for name in columns if re.match(key, name)]:
            yield from ((name, rules | {"regex": False}) for name in names)
        elif rules.get("required", True):
            yield key, rules


@contextmanager
def _every_check_on() -> Iterator[None]:
    """Overrides, for a moment, what the caller or the environment has told Pandera."""

    def use_narwhals(is_on: bool) -> None:
        # Pandera warns of each switch, and raises if that backend is on but not installed.
        with warnings.catch_warnings(action="ignore"), suppress(ImportError):
            set_config(use_narwhals_backend=is_on)

    if narwhals := CONFIG.use_narwhals_backend:  # That backend loses the rows of a failure.
        use_narwhals(False)
    try:
        with config_context(
            validation_enabled=True, validation_depth="SCHEMA_AND_DATA", use_narwhals_backend=False
        ):
            yield
    finally:
        if narwhals:
            use_narwhals(True)


def _violation(error: SchemaError, schema: DataFrameSchema, frame: pd.DataFrame) -> Violation:
    check: Any = error.check
    options = getattr(check, "statistics", {})
    column = error.column_name or options.get("key", "")
    advice = getattr(schema.columns.get(column), "description", None)
    hint = Message(advice) if advice else None
    if error.reason_code is SchemaErrorReason.SERIES_CONTAINS_NULLS:
        empty = frame[column].isna().to_numpy()
        return Violation(
            check="missing-field",
            column=column,
            rows=empty,
            test="nullable",
            message=say("is missing"),
            hint=hint,
        )
    if error.reason_code is not SchemaErrorReason.DATAFRAME_CHECK:
        # Pandera reports a check that raised as bad data, but it is a bug of ours.
        cause = str(error).partition("\n")[0]
        if "MemoryError" in cause:
            raise MemoryError
        raise RuntimeError(f"the {schema.name} schema could not run: {cause}")
    passed, rows = error.check_output, None
    if isinstance(passed, pd.Series):
        if len(passed) < len(frame):  # Pandera leaves out the nulls.
            passed = passed.reindex(frame.index, fill_value=True)
        rows = ~np.asarray(passed, bool)
    message, parts = check.description and Message(check.description), options.get("parts", ())
    return Violation(
        check=check.title,
        column=column,
        rows=rows,
        test=check.name,
        message=message,
        hint=hint,
        parts=tuple(parts),
    )
