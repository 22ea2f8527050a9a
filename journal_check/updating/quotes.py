"""Refreshes the quotes of a write-up."""

import re
from collections.abc import Mapping

from journal_check.base.text import KeyPath
from journal_check.quoting.judging import Fit, Judged, fit_holds
from journal_check.stats.claims import Evidence
from journal_check.updating.figures import new_counts, restatement
from journal_check.updating.splices import Splice, as_count
from journal_check.writeups.quotes import Quote


def quote_splices(own: Judged, new: Mapping[KeyPath, Evidence]) -> tuple[list[Splice], bool]:
    """For a quote that held: its changes, and whether the author has nothing more to do."""
    quote, source = own.quote, own.writeup.source
    # A sentence that names a group is about that group, though it may fit all the cases too.
    is_named = (
        not own.tried[0].candidate.group.is_whole
        and len({f.candidate.group.name for f in own.tried}) == 2
    )
    fits = [fit for fit in own.fits if not (is_named and fit.candidate.group.is_whole)] or own.fits
    if source is None or quote.is_in_words or quote.relation != "=":
        return [], all(fit_holds(quote, fit, new[fit.candidate.group.key]) for fit in fits)
    versions = {_version(quote, fit, new[fit.candidate.group.key], source) for fit in fits}
    texts, is_complete = versions.pop()
    if versions:
        return [], False
    spans = [span for typed in (quote.value, *(quote.ends or ())) for span in typed.spans]
    splices = [Splice(start, end, text) for (start, end), text in zip(spans, texts, strict=False)]
    return [own for own in sorted(splices) if source[own.start : own.end] != own.text], is_complete


def _version(quote: Quote, fit: Fit, new: Evidence, source: str) -> tuple[tuple[str, ...], bool]:
    """What each of its numbers becomes, if it is about this table."""
    value = tuple(source[slice(*span)] for span in quote.value.spans)
    ends = [source[slice(*own.spans[0])] for own in quote.ends or ()]
    unchanged = (*value, *ends), fit_holds(quote, fit, new)
    # Markup inside a number would be lost.
    if not all(
        re.fullmatch(r"[\d.,\s]+|\d+(?:(?:\{,\}|\\,|~)\d+)+", own) for own in (*value, *ends)
    ):
        return unchanged
    if not fit.verdict:
        return (
            unchanged
            if unchanged[1]
            else ((as_count(value[0], getattr(new.table, fit.metric)),), True)
        )
    is_russian = re.search("[а-я]", quote.paragraph[:2000]) and "." not in "".join((*value, *ends))
    own = restatement(fit.verdict, new, [value[0], *ends], "," if is_russian else ".")
    if not own:
        return unchanged
    if not quote.value.counts:
        return (own.value, *own.ends), own.is_complete
    # "9 in 10" is a rounding in words, unless those were the counts themselves.
    metric = fit.verdict.claim.metric
    are_counts = quote.value.counts == metric.terms(fit.verdict.counts_for(metric))
    counts = new_counts(fit.verdict, new, quote.value.counts)
    if not counts or (quote.is_k_in_n and not are_counts):
        return unchanged
    return (*map(as_count, value, counts), *own.ends), own.is_complete
