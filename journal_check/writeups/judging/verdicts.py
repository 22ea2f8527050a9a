"""Which table a quote is about, and whether it holds there."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum
from fractions import Fraction
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple

from journal_check.base.text import name_key
from journal_check.stats.claims import Claim, Evidence, Verdict, judge
from journal_check.stats.figures import Figure, read_figure
from journal_check.stats.metrics import BY_ANY_NAME, EPISODE_METRICS, METRICS, Scale
from journal_check.stats.table import CELLS

if TYPE_CHECKING:
    from journal_check.journal.model import Group, Journal
    from journal_check.writeups.grammar.quotes import Quote
    from journal_check.writeups.judging.loading import Writeup

_COMPARED = (
    r"(?i)(?:unlike|than|vs\.?|versus|compared (?:to|with)"
    r"|чем|отличие от|сравнению с)\W+(?:\w+\W+)?$"
)


class QuoteState(StrEnum):
    HOLDS = "holds"
    FAILS = "fails"
    NOT_CHECKED = "not-checked"


class Candidate(NamedTuple):
    group: Group
    evidence: Evidence
    prevalence: Figure | None = None  # For the table rescaled to it.
    is_always_meant: bool = True  # Else only where the paragraph names that prevalence.
    lacks_episodes: bool = False


class Fit(NamedTuple):
    candidate: Candidate
    metric: str
    verdict: Verdict | None  # None for one of the four cells.


class Judged(NamedTuple):
    writeup: Writeup
    quote: Quote
    state: QuoteState
    fits: Sequence[Fit] = ()  # Every one that it holds for, the likeliest first.
    tried: Sequence[Fit] = ()

    @property
    def metric(self) -> str:
        return self.fits[0].metric if self.fits else self.quote.metrics[0]


def candidates_of(journal: Journal, tables: Sequence[tuple[Group, Evidence]]) -> list[Candidate]:
    plain = [
        Candidate(
            group, evidence, lacks_episodes=bool(journal.coverage.every and not evidence.episodes)
        )
        for group, evidence in tables
        if not group.where.naming(journal.answer_labels)
    ]
    return plain + [
        own._replace(prevalence=figure, is_always_meant=journal.is_case_control)
        for own in plain
        for figure in own.group.prevalences
    ]


def judge_all(writeup: Writeup, candidates: Sequence[Candidate]) -> Iterator[Judged]:
    # A fraction beside its percentage quotes a metric once.
    mentions = Counter(
        (own.sentence, own.metrics) for own in writeup.quotes if not own.is_restatement
    )
    repeating = {sentence for (sentence, _), count in mentions.items() if count > 1}
    meant = cache(partial(_meant, candidates))
    for quote in writeup.quotes:
        if quote.is_unchecked or not candidates:
            yield Judged(writeup, quote, QuoteState.NOT_CHECKED)
            continue
        context = quote.headings or (() if quote.sentence in repeating else (quote.sentence,))
        tried = [
            _fit(quote, metric, own)
            for own in meant(context, quote.headings is not None, quote.paragraph)
            for metric in quote.metrics
            if not (own.prevalence and metric not in METRICS)
            and (metric not in EPISODE_METRICS or own.evidence.episodes)
        ]
        fits = [fit for fit in tried if _holds(quote, fit)]
        state = QuoteState.HOLDS if fits else QuoteState.FAILS
        # With no rows, there are no episodes to hold it against.
        may_be_episodes = not EPISODE_METRICS.keys().isdisjoint(quote.metrics)
        if not fits and (not tried or (may_be_episodes and candidates[0].lacks_episodes)):
            state = QuoteState.NOT_CHECKED
        yield Judged(writeup=writeup, quote=quote, state=state, fits=fits, tried=tried)


def _meant(
    candidates: Sequence[Candidate], context: tuple[str, ...], is_heading: bool, paragraph: str
) -> list[Candidate]:
    """With those that the context names first."""
    text = " | ".join(context)
    groups = _named({own.group.name for own in candidates if not own.group.is_whole}, text)
    rules = _named({own.group.rule for own in candidates if own.group.rule}, text)
    kept = [own for own in candidates if own.is_always_meant or _names(paragraph, own.prevalence)]
    if len(rules) == 1:
        kept = [own for own in kept if own.group.rule in rules]
    if len(groups) == 1:
        whole = [own for own in kept if own.group.is_whole and not is_heading]
        return [*(own for own in kept if own.group.name in groups), *whole]
    if is_heading and not groups and any(name_key(own.strip("\u200b")) == "all" for own in context):
        return [own for own in kept if own.group.is_whole]
    return kept


def _named(names: set[str], text: str) -> set[str]:
    words, found = name_key(text), {}
    for name in (name for name in names if name_key(name)[:1] in words):
        pattern = r"[\W_]".join(map(re.escape, re.split(r"[\s_-]+", name_key(name))))
        # One letter may be an article.
        pattern = (
            rf"(?:(?:group|rule|групп\w+)\W|^\W*(?=\w\W*(?:\||$))){pattern}"
            if len(name) == 1
            else pattern
        )
        match = re.search(rf"(?<![^\W_]){pattern}(?![^\W_]|[.,]\d|\s?%)", words)
        if match and not re.search(_COMPARED, words[max(match.start() - 40, 0) : match.start()]):
            found[name] = match.span()
    # "held out" does not name "out" too.
    spans = list(found.values())
    return {
        n
        for n, (a, b) in found.items()
        if not any(c <= a and b <= d and d - c > b - a for c, d in spans)
    }


def _names(paragraph: str, prevalence: Figure | None) -> bool:
    return prevalence is not None and prevalence.value in _shares_in(paragraph)


@lru_cache(16)
def _shares_in(paragraph: str) -> set[Fraction | None]:
    number = r"[0-9]{1,20}(?:[.,][0-9]{1,20})?"
    fraction = r"[0-9]{1,9}(?:/| in | из )[1-9][0-9]{0,9}"
    texts = re.findall(rf"(?<![0-9.,])(?:{number}\s?%|{fraction}|0[.,][0-9]{{1,20}})", paragraph)
    return {read_figure(re.sub(" in | из ", "/", text)).value for text in set(texts)}


def _fit(quote: Quote, metric: str, candidate: Candidate) -> Fit:
    if metric in CELLS:
        return Fit(candidate, metric, None)
    ends = quote.ends and (quote.ends[0].figure, quote.ends[1].figure)
    claim = Claim(
        key=(),
        metric=BY_ANY_NAME[metric],
        figure=quote.value.figure,
        ends=ends,
        method=None,
        level=quote.level,
        prevalence=candidate.prevalence,
        relation=quote.relation,
    )
    verdict = judge(claim, candidate.evidence)
    if verdict.holds and not verdict.is_right and verdict.interval:
        # A sentence names no method, so any will do, or the interval that the journal claims.
        is_claimed = any(_is_same_interval(claim, own) for own in candidate.group.claims)
        if method := verdict.interval.fits_instead or ("other" if is_claimed else None):
            verdict = judge(claim._replace(method=method), candidate.evidence)
    return Fit(candidate, metric, verdict)


def _is_same_interval(quoted: Claim, claimed: Claim) -> bool:
    if not (quoted.ends and claimed.ends and claimed.method == "other"):
        return False
    pairs = zip(quoted.ends, claimed.ends, strict=True)
    return (quoted.metric, quoted.level) == (claimed.metric, claimed.level) and all(
        theirs.value is not None and ours.rounds(theirs.value, quoted.metric.scale)
        for ours, theirs in pairs
    )


def _holds(quote: Quote, fit: Fit) -> bool:
    if fit.verdict:
        return fit.verdict.is_right
    count = getattr(fit.candidate.evidence.table, fit.metric)
    return quote.value.figure.fits(count, Scale.RATIO, quote.relation)
