"""The language and the wording in which messages are being shown."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import NamedTuple

lazy import yaml

CATALOGUES = Path(__file__).with_name("locales")
LANGUAGES = ("en", *sorted(file.stem for file in CATALOGUES.glob("*.mo")))
WORDINGS = ("plain", "diagnostic")


class Voice(NamedTuple):
    language: str = "en"
    wording: str = "plain"

    def tell(self, text: object) -> str:
        with speaking(self):
            return str(text)


ENGLISH = Voice()
current = ContextVar("voice", default=ENGLISH)


@contextmanager
def speaking(voice: Voice) -> Iterator[None]:
    token = current.set(voice)
    try:
        yield
    finally:
        current.reset(token)


@cache
def catalogue(language: str) -> NullTranslations:
    if language == ENGLISH.language:
        return NullTranslations()
    with open(CATALOGUES / f"{language}.mo", "rb") as file:
        return GNUTranslations(file)


@cache
def vocabulary(wording: str) -> dict[str, str]:
    """The templates that a wording says in other words."""
    if wording == ENGLISH.wording:
        return {}

    words: dict[str, str] = yaml.safe_load((CATALOGUES / f"{wording}.yaml").read_bytes())
    return words
