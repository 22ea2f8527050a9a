"""One self-contained page, with no scripts and nothing fetched."""

from functools import cache, partial

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from journal_check.base.messages import Message, say, worded
from journal_check.base.text import one_line
from journal_check.base.voice import speaking
from journal_check.report.formats import (
    outline,
    phrases,
    pictures,
    quote_phrases,
    svg,
    table_phrases,
)
from journal_check.report.model import JournalReport, Run
from journal_check.version import VERSION

_MOST_BYTES = 950_000  # For each journal, leaving room for the styles.
# How many items of a list, and how many characters of a text, until the journal fits.
_LIMITS = ((1000, 5000), (200, 400), (12, 120))


def render(report: Run) -> str:
    articles = [_article(journal, number) for number, journal in enumerate(report.journals, 1)]
    page = _environment(*_LIMITS[0]).get_template("page.html.jinja")
    return page.render(report=report, articles=articles, version=VERSION).replace("##[", "##&#91;")


def _article(journal: JournalReport, number: int) -> Markup:
    for limits in _LIMITS:
        template = _environment(*limits).get_template("journal.html.jinja")
        with speaking(journal.voice):
            article = template.render(journal=journal, number=str(number))
        if len(article.encode()) <= _MOST_BYTES:
            break
    return Markup(article)


@cache
def _environment(most: int, length: int) -> Environment:
    environment = Environment(
        loader=PackageLoader("journal_check.report.formats"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=partial(_shown, length=length),
    )
    environment.globals.update(
        outline=outline,
        quote_phrases=quote_phrases,
        phrases=phrases,
        table_phrases=table_phrases,
        pictures=pictures,
        diagram=lambda journal: Markup(svg.diagram(journal)),
        most=most,
        say=say,
    )
    return environment


def _shown(value: object, length: int) -> object:
    if isinstance(value, int):
        return worded(value)
    if isinstance(value, float):
        return f"{value:.2f}"
    is_text = isinstance(value, str | Message) and not isinstance(value, Markup)
    return one_line(str(value), length) if is_text else value
