"""The Pandera schemas as plain data."""

from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from journal_check.journal.tree import Loader


@cache
def schema_source(name: str) -> dict[str, Any]:
    text = files("journal_check.schemas").joinpath(f"{name}.schema.yaml").read_text("utf-8")
    source: dict[str, Any] = yaml.load(text, Loader)
    return source
