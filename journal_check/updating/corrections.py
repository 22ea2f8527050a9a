"""What `review` asks about: each sentence or row that fails, and how it would read if it held."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from journal_check.base.paths import shown
from journal_check.base.text import KeyPath
from journal_check.journal.tree import parse_tree
from journal_check.stats.claims import Verdict
from journal_check.stats.figures import read_figure, restated
from journal_check.updating.figures import is_good_end
from journal_check.updating.journal_layout import with_item, with_value
from journal_check.updating.splices import Splice, as_count, as_decimal
from journal_check.writeups.grammar.quotes import Numeral, Typed
from journal_check.writeups.judging.holding import fits_in, real_denominator
from journal_check.writeups.judging.model import Judged, QuoteState
from journal_check.writeups.readers.files import Manuscript

Rewrite = tuple[Numeral, tuple[str, str] | int]  # Its new digits around the mark; or a count.


class Question(NamedTuple):
    quotes: Sequence[Judged]  # Those of one statement that fail or are ambiguous.
    manuscript: Manuscript
    line: int
    in_text: Sequence[Splice] = ()  # Of the statement. None are given unless all can be written.
    in_file: Sequence[Splice] = ()


def questions_of(quotes: Sequence[Judged]) -> list[Question]:
    by_statement: dict[int, list[Judged]] = {}
    for judged in quotes:
        if judged.is_accused and judged.writeup.file and not judged.writeup.is_outside:
            by_statement.setdefault(id(judged.statement), []).append(judged)
    questions = map(_question, by_statement.values())
    return sorted(questions, key=lambda question: (shown(question.manuscript.path), question.line))


def _question(quotes: list[Judged]) -> Question:
    document, place = quotes[0].writeup.document, quotes[0].quote.place
    manuscript = document.manuscript_at(place)
    question = Question(quotes, manuscript, document.line_at(place))
    each_rewrites = [list(_rewrites(judged)) for judged in quotes]
    rewrites = dict(rewrite for some in each_rewrites for rewrite in some)
    # In "100% precision and recall", one number may be wrong in two ways, or right for one name.
    shares_a_number = len(rewrites) < sum(map(len, each_rewrites)) or any(
        quote.value.numerals[0] in rewrites
        and all(quote.named != each.quote.named for each in quotes)
        for quote in quotes[0].statement.quotes
    )
    if not (manuscript.is_editable and all(each_rewrites)) or shares_a_number:
        return question
    mark = "," if re.search(r"\d,\d{1,2}\b|[а-я]", quotes[0].statement.text) else "."
    in_text, in_file = [], []
    for numeral, digits in rewrites.items():
        start, end = (edge - manuscript.start for edge in numeral.typed)
        typed = manuscript.text[start:end] if start >= 0 else ""
        if re.findall(r"\d+", typed) != re.findall(r"\d+", numeral.text) or "\\u" in typed:
            return question  # Markup stands between its digits.
        in_text.append(Splice(*numeral.shown, _written(numeral.text, digits, mark)))
        in_file.append(Splice(start, end, _written(typed, digits, mark)))
    return question._replace(in_text=in_text, in_file=in_file)


def _written(typed: str, digits: tuple[str, str] | int, mark: str) -> str:
    if isinstance(digits, int):
        return as_count(typed, digits)
    whole, decimals = digits
    if typed[0] in "−–":
        whole, typed = whole.replace("-", typed[0]), typed[1:]
    return as_decimal(typed, whole, decimals, mark)


def _rewrites(judged: Judged) -> Iterator[Rewrite]:
    """Nothing, if the true figure cannot be put in the place of this one."""
    quote, fit = judged.quote, judged.tried[0]
    value, verdict = quote.value, fit.verdict
    if (
        judged.state is not QuoteState.FAILS
        or quote.number.is_in_words
        or quote.number.relation != "="
    ):
        return
    if verdict is None:
        yield value.numerals[0], fit.true_count
        return
    true, scale = verdict.true, verdict.claim.metric.scale
    if true is None or (value.terms and not real_denominator(verdict)):
        return
    rewrites: list[Rewrite] = []
    if value.terms and not verdict.holds:
        terms = verdict.claim.metric.terms(verdict.counts_for(verdict.claim.metric))
        rewrites += zip(value.numerals, terms, strict=True)
        value = Typed(read_figure("{}/{}".format(*terms)), value.numerals, terms)
    elif not verdict.holds:
        digits = restated(value.figure, true, lambda figure: figure.fits(true, scale))
        rewrites.append((value.numerals[0], digits))
        sign = "%" if value.figure.text.endswith("%") else ""
        value = value._replace(figure=read_figure(".".join(digits).rstrip(".") + sign))
    corrected = quote._replace(value=value, metrics=(fit.metric,))
    (again,) = fits_in(
        fit.candidate, corrected, verdict.claim.prevalence, verdict.claim.method == "other"
    )
    ends = (
        list(_ends(again.verdict, quote.ends))
        if again.verdict and quote.ends and not again.holds
        else []
    )
    if again.holds or ends:
        yield from (*rewrites, *ends)


def _ends(verdict: Verdict, ends: tuple[Typed, Typed]) -> Iterator[Rewrite]:
    true = verdict.interval.true if verdict.interval else None
    for end, true_end, other in zip(ends, true, reversed(true), strict=True) if true else ():
        holds = partial(is_good_end, true_end, other, verdict.claim.metric.scale)
        yield end.numerals[0], restated(end.figure, true_end, holds)


def with_exception(journal: bytes, entry: KeyPath, passage: str) -> bytes:
    tree = parse_tree(journal)
    listed = tree.find(entry[:1])
    key = entry if listed and isinstance(listed.value, list) else entry[:1]
    node = tree.find(key)
    if node and isinstance(node.value, str):
        return with_value(journal, key, {"path": node.value, "except": [passage]})
    return with_item(journal, (*key, "except"), passage)
