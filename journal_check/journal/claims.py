"""The claims beside one table, checked for form. Whether they are true is for `stats`."""

from collections.abc import Iterator
from fractions import Fraction

from journal_check.base.messages import listing, say
from journal_check.base.problems import Fault, Invalid
from journal_check.base.text import KeyPath
from journal_check.journal.scalars import metric_named, read_open_share
from journal_check.journal.shape import Claimed, Claims, Results
from journal_check.stats.claims import Claim
from journal_check.stats.figures import Figure, require_on_scale
from journal_check.stats.intervals import methods_for

_USUAL_LEVEL = Fraction(95, 100)


def read_claims(
    key: KeyPath, results: Results
) -> tuple[tuple[Claim, ...], tuple[Figure, ...], list[Fault]]:
    """The claims, the prevalences asked for, and what is wrong with either."""
    found = list(_claims((*key, "claims"), results.claims, None))
    prevalences = []
    for text, claims in (results.at_prevalence or {}).items():
        at = (*key, "at_prevalence", text)
        try:
            prevalences.append(read_open_share(text.strip()))
        except Invalid as cause:
            found.append(cause.at(at))
        else:
            found.extend(_claims(at, claims, prevalences[-1]))
    good = tuple(item for item in found if isinstance(item, Claim))
    return good, tuple(prevalences), [item for item in found if isinstance(item, Fault)]


def _claims(
    key: KeyPath, claims: Claims | None, prevalence: Figure | None
) -> Iterator[Claim | Fault]:
    for name, claimed in (claims or {}).items():
        try:
            yield _claim((*key, name), name, claimed, prevalence)
        except Invalid as cause:
            yield cause.at((*key, name))


def _claim(key: KeyPath, name: str, claimed: Claimed, prevalence: Figure | None) -> Claim:
    metric = metric_named(name)
    if claimed.value is None:
        raise Invalid(
            say("{key} has no value"),
            say("write the figure that the study quotes"),
            "missing-field",
        )
    for figure in (claimed.value, *(claimed.interval or ())):
        require_on_scale(figure, metric.scale)
    if (claimed.method or claimed.level) and not claimed.interval:
        hint = say("write interval: [low, high], or delete method and level")
        raise Invalid(say("{key} has a method or a level but no interval"), hint, "missing-field")
    methods = methods_for(metric)
    if methods and claimed.method not in (None, "other", *methods):
        hint = say("write {names}", names=listing([*methods, "other"], "or"))
        raise Invalid(
            say(
                "{key} has the method {method}, which is not for this metric", method=claimed.method
            ),
            hint,
        )
    level = (claimed.level and claimed.level.value) or _USUAL_LEVEL
    return Claim(
        key=key,
        metric=metric,
        figure=claimed.value,
        ends=claimed.interval,
        method=claimed.method,
        level=level,
        prevalence=prevalence,
    )
