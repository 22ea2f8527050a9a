"""Variables that the command sets for its libraries, which an author's script must not inherit."""

import os

_given: dict[str, str | None] = {}


def set_variable(name: str, value: str | None) -> None:
    """With None, the variable is taken away."""
    if value is None:
        os.environ.pop(name, None)
    else:
        os.environ[name] = value


def override(name: str, value: str | None) -> None:
    _given.setdefault(name, os.environ.get(name))
    set_variable(name, value)


def as_given() -> dict[str, str]:
    merged = {**os.environ, **_given}
    return {name: value for name, value in merged.items() if value is not None}
