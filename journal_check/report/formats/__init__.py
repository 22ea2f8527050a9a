"""One `Report -> str` function a file. Each is imported only when it is asked for."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

FORMATS = ("text", "json", "markdown", "html", "github", "sarif", "junit", "svg")
BY_EXTENSION = {
    ".md": "markdown",
    ".json": "json",
    ".html": "html",
    ".sarif": "sarif",
    ".xml": "junit",
    ".svg": "svg",
}


def renderer(name: str) -> Callable[[Any], str]:
    if name not in FORMATS:
        raise ValueError(f"{name!r} is not a format; choose from {', '.join(FORMATS)}")
    render: Callable[[Any], str] = import_module(f"{__name__}.{name}").render
    return render
