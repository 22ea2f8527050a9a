"""Whether a quote holds in a table, and which other tables it would hold in."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from journal_check.journal.model import Journal
from journal_check.stats.claims import Claim, Verdict, judge
from journal_check.stats.figures import Figure
from journal_check.stats.metrics import BY_ANY_NAME, EPISODE_METRICS, METRICS, Scale
from journal_check.writeups.grammar.quotes import Quote
from journal_check.writeups.grammar.readings import WIN_RATE
from journal_check.writeups.judging.model import MAIN_RULE, Candidate, Fit, Subject

_MOST_TRIED = 50  # Of the other tables whose figure is near enough.


class Tables:
    def __init__(self, journal: Journal, candidates: Sequence[Candidate]) -> None:
        self.journal = journal
        self.by_name = {
            (each.group.rule or MAIN_RULE, each.group.name): each for each in candidates
        }
        self._sorted: dict[str, tuple[list[float], list[Candidate]]] = {}

    def of(self, subject: Subject) -> Candidate | None:
        return self.by_name.get((subject.rule.name, subject.group.name))

    @cached_property
    def counted(self) -> list[Candidate]:
        """A group that is selected by a label has whatever figures its author likes."""
        labels = self.journal.answer_labels
        return [each for each in self.by_name.values() if not each.group.where.naming(labels)]

    @cached_property
    def by_total(self) -> dict[int, Candidate]:
        return {each.evidence.table.total: each for each in reversed(self.counted)}

    def holding(self, quote: Quote, is_bootstrap: bool) -> list[Fit]:
        near = [each for metric in metrics_of(quote) for each in self._near(quote, metric)]
        fits = (fit for each in near for fit in fits_in(each, quote, None, is_bootstrap))
        return list({id(fit.candidate): fit for fit in fits if fit.holds}.values())

    def _near(self, quote: Quote, metric: str) -> list[Candidate]:
        """By a sorted list, so that time is linear in the number of tables."""
        if metric not in self._sorted:
            pairs = [
                (value, each)
                for each in self.counted
                if (value := _value(metric, each)) is not None
            ]
            pairs.sort(key=lambda pair: pair[0])
            self._sorted[metric] = [value for value, _ in pairs], [each for _, each in pairs]
        values, candidates = self._sorted[metric]
        figure, relation = quote.value.figure, quote.number.relation
        centre, reach = float(figure.value or 0), float(figure.rounding) + 1e-9
        start = 0 if relation == "<=" else bisect_left(values, centre - reach)
        end = len(values) if relation == ">=" else bisect_right(values, centre + reach)
        return candidates[start : min(end, start + _MOST_TRIED)]


def metrics_of(quote: Quote) -> list[str]:
    return ["precision" if metric == WIN_RATE else metric for metric in quote.metrics]


def _value(metric: str, candidate: Candidate) -> float | None:
    evidence = candidate.evidence
    if metric not in BY_ANY_NAME:
        return float(getattr(evidence.table, metric))
    counts = evidence.episodes if metric in EPISODE_METRICS else evidence.table
    top, bottom = BY_ANY_NAME[metric].terms(counts) if counts else (0, 0)
    return top / bottom if bottom else None


def fits_in(
    candidate: Candidate, quote: Quote, prevalence: Figure | None, is_bootstrap: bool
) -> list[Fit]:
    """One for each metric that its words can mean, and that the table can give."""
    fits = []
    for metric in metrics_of(quote):
        if quote.is_count and not prevalence:
            count = getattr(candidate.evidence.table, metric)
            holds = quote.value.figure.fits(count, Scale.RATIO, quote.number.relation)
            fits.append(Fit(candidate, metric, None, holds))
        elif metric in METRICS or (
            metric in EPISODE_METRICS and candidate.evidence.episodes and not prevalence
        ):
            verdict = _verdict(quote, metric, candidate, prevalence, is_bootstrap)
            fits.append(Fit(candidate, metric, verdict, verdict.is_right))
    return fits


def _verdict(
    quote: Quote, metric: str, candidate: Candidate, prevalence: Figure | None, is_bootstrap: bool
) -> Verdict:
    figure = quote.value.figure
    if figure.value in (0, 1) and figure.rounding and (quote.is_printed or quote.number.is_nearly):
        figure = figure._replace(may_round_to_an_end=True)
    claim = Claim(
        key=(),
        metric=BY_ANY_NAME[metric],
        figure=figure,
        ends=quote.ends and (quote.ends[0].figure, quote.ends[1].figure),
        method="other" if is_bootstrap else None,
        level=quote.level,
        prevalence=prevalence,
        relation=quote.number.relation,
    )
    verdict = judge(claim, candidate.evidence)
    if verdict.holds and is_inflated(quote, verdict):
        return verdict._replace(holds=False)
    if verdict.holds and not verdict.is_right and verdict.interval:
        # A sentence names no method, so any will do, or the interval that the journal claims.
        is_claimed = any(_is_same_interval(claim, claimed) for claimed in candidate.group.claims)
        if method := verdict.interval.fits_instead or ("other" if is_claimed else None):
            verdict = judge(claim._replace(method=method), candidate.evidence)
    return verdict


def real_denominator(verdict: Verdict) -> int | None:
    metric = verdict.claim.metric
    return (
        metric.terms(verdict.counts_for(metric))[1]
        if metric.among and not verdict.claim.prevalence
        else None
    )


def is_inflated(quote: Quote, verdict: Verdict) -> bool:
    """900/1000 claims ten times the evidence of 90/100."""
    real = real_denominator(verdict)
    return bool(
        quote.value.terms and not quote.number.is_k_in_n and real and quote.value.terms[1] > real
    )


def _is_same_interval(quoted: Claim, claimed: Claim) -> bool:
    if not (quoted.ends and claimed.ends and claimed.method == "other"):
        return False
    return (quoted.metric, quoted.level) == (claimed.metric, claimed.level) and all(
        isinstance(theirs.value, Fraction) and ours.rounds(theirs.value, quoted.metric.scale)
        for ours, theirs in zip(quoted.ends, claimed.ends, strict=True)
    )
