"""A pandas or Polars frame as a source of cases. A row's line is its number, from 1."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import pandas as pd
import pyarrow as pa

from journal_check.base.messages import say
from journal_check.base.problems import Refusal, fault
from journal_check.base.text import quoted
from journal_check.journal.shape import Data
from journal_check.sources.arrow import plain_column
from journal_check.sources.sheet import Batch, Header, Job, Need, Sheet, require_few_rows

_BATCH_ROWS = 2**17


class FrameSource:
    name, may_quote = "<frame>", True

    def __init__(self, frame: Any) -> None:
        self.rows = len(frame)
        if isinstance(frame, pd.DataFrame):
            self.columns: list[Any] = [column for _, column in frame.items()]
            levels = enumerate(frame.index.names)
            self.columns += [
                frame.index.get_level_values(number)
                for number, name in levels
                if name is not None and name not in frame.columns
            ]
        else:
            self.columns = frame.get_columns()

    def require_present(self) -> None:
        require_few_rows(self.rows)

    @contextmanager
    def open(self, data: Data, needs: Sequence[Need]) -> Iterator[Sheet]:
        yield Sheet(Header(1, tuple(str(column.name) for column in self.columns)), self._jobs)

    def _jobs(self, positions: Sequence[int]) -> Iterator[Job]:
        columns = {n: _as_arrow(self.columns[n]) for n in positions}
        for start in range(0, self.rows, _BATCH_ROWS):
            yield partial(self._batch, columns, range(start, min(start + _BATCH_ROWS, self.rows)))

    def _batch(self, columns: dict[int, pa.ChunkedArray], rows: range) -> Batch:
        parts = [
            plain_column(
                pa.concat_arrays(column.slice(rows.start, len(rows)).chunks),
                pa.field(str(self.columns[n].name), column.type),
            )
            for n, column in columns.items()
        ]
        return Batch(range(rows.start + 1, rows.stop + 1), parts)


def _as_arrow(column: Any) -> pa.ChunkedArray:
    try:
        if not isinstance(column, pd.Series | pd.Index):
            # Polars would hand over the addresses of Python objects.
            if str(column.dtype) != "Object":
                return pa.chunked_array([column.to_arrow()])
        elif column.dtype != object or not _is_mixed(column):
            values = pa.array(column, from_pandas=True)
            return values if isinstance(values, pa.ChunkedArray) else pa.chunked_array([values])
    except (
        pa.ArrowInvalid,
        pa.ArrowTypeError,
        pa.ArrowNotImplementedError,
        TypeError,
        OverflowError,
        UnicodeError,
    ):
        pass
    message = say("the column {name} holds objects of mixed or unknown types")
    hint = say("give it one type, for example with astype")
    raise Refusal(
        fault("invalid-value", ("data",), message.given(name=quoted(str(column.name))), hint)
    )


def _is_mixed(column: Any) -> bool:
    """Arrow would make some of these alike without a word: True and 2.5, or times in no zone."""
    kind = pd.api.types.infer_dtype(column, skipna=True)
    if kind == "datetime":
        return len({value.tzinfo is None for value in column.dropna()}) > 1
    return kind in ("mixed", "mixed-integer") and len({*map(type, column.dropna())}) > 1
