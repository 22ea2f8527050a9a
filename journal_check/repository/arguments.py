"""From what the Python call was given to the journals to check."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Any

import yaml

from journal_check.base.problems import UsageError
from journal_check.repository.discover import Target, find_journals


def targets_of(journals: Sequence[object], exclude: Iterable[str], frame: object) -> list[Target]:
    for journal in journals:
        if not isinstance(journal, str | os.PathLike | Mapping):
            advice = "; pass a frame as check(journal, data=frame)" if _is_frame(journal) else ""
            raise UsageError(
                f"a journal is a path or a dict, not a {type(journal).__name__}{advice}"
            )
    if frame is not None and not _is_frame(frame):
        raise UsageError(f"data is a {type(frame).__name__}, not a pandas or Polars DataFrame")
    patterns = (
        [exclude] if isinstance(exclude, str) or not isinstance(exclude, Iterable) else exclude
    )
    patterns = list(patterns)
    if not all(isinstance(pattern, str | os.PathLike) for pattern in patterns):
        raise UsageError("exclude is a pattern, or a list of patterns")
    paths = [
        Path(os.fsdecode(journal)) for journal in journals if isinstance(journal, str | os.PathLike)
    ]
    targets = find_journals(paths, patterns) if paths or not journals else []
    targets += [
        Target(Path("<dict>"), _as_yaml(journal))
        for journal in journals
        if isinstance(journal, Mapping)
    ]
    if frame is not None and (len(targets) != 1 or not journals):
        raise UsageError("data goes with one journal: check(journal, data=frame)")
    return [target._replace(frame=frame) for target in targets]


def _is_frame(value: object) -> bool:
    """By name, as Polars is no dependency."""
    kinds = ((base.__module__.partition(".")[0], base.__name__) for base in type(value).__mro__)
    return any(kind in (("pandas", "DataFrame"), ("polars", "DataFrame")) for kind in kinds)


def _as_yaml(journal: Mapping[Any, Any]) -> bytes:
    try:
        plain = json.loads(json.dumps(journal, default=_plain))
        return yaml.safe_dump(plain, allow_unicode=True, sort_keys=False).encode()
    except (TypeError, ValueError, RecursionError) as error:
        raise UsageError(f"the journal is not plain data: {error}") from None


def _plain(value: Any) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, date | os.PathLike):
        return str(value)
    if hasattr(value, "tolist"):  # numpy's numbers, and arrays.
        return value.tolist()
    raise TypeError(f"it holds a {type(value).__name__}")
