"""Keys that are each well formed, but do not go together."""

from collections.abc import Iterator, Sequence

from journal_check.base.matching import fold
from journal_check.base.messages import Message, say
from journal_check.base.paths import is_url
from journal_check.base.problems import Fault, Invalid, fault
from journal_check.base.text import KeyPath, dotted, name_key, nearest, quoted
from journal_check.journal.labels import answer_faults, same_column_faults
from journal_check.journal.model import Group, Journal
from journal_check.journal.where import Times, Values, require_in_order
from journal_check.stats.metrics import EPISODE_METRICS
from journal_check.times.units import DAY


def inconsistencies(journal: Journal) -> Iterator[Fault]:
    # A refused value was left out, and its absence must not raise a second finding.
    for answer in (answer for answer in journal.answers if journal.intact(*answer.key)):
        yield from answer_faults(answer)
        if answer is not journal.event and journal.intact("event"):
            yield from same_column_faults(journal.event.label, answer.label)
    if journal.intact("coverage"):
        yield from _grid_faults(journal)
        yield from _period_faults(journal)
        if journal.intact("data"):
            yield from _gap_faults(journal)
    yield from _data_faults(journal)
    yield from _group_faults(journal)
    if journal.intact("coverage") and journal.intact("data"):
        yield from _dependence_faults(journal)


def no_such_group(key: KeyPath, name: str, groups: Sequence[Group]) -> Fault:
    near = nearest(name, [group.name for group in groups[1:]])
    hint = say("did you mean {near}?", near=quoted(near)) if near else say("name one from groups")
    return Invalid(say("{key}: {name} is not one of the other groups", name=quoted(name)), hint).at(
        key
    )


def _dependence_faults(journal: Journal) -> Iterator[Fault]:
    if journal.data.cluster and journal.coverage.block:
        yield _clash("block", say("{key} and data.cluster each say which cases are alike"))
    for claim in (claim for group in journal.tables for claim in group.claims):
        if claim.metric.name in EPISODE_METRICS and (
            claim.prevalence or not journal.coverage.every
        ):
            message = say("{key} needs a grid, and the study's own prevalence")
            yield Invalid(message, say("claim it under claims, with coverage.every")).at(claim.key)
        elif claim.method == "cluster" and not journal.has_clusters:
            message = say("{key} has the method cluster, but the journal has no clusters")
            yield Invalid(message, say("add data.cluster or coverage.block")).at(claim.key)


def _grid_faults(journal: Journal) -> Iterator[Fault]:
    coverage = journal.coverage
    step, silence, hours = coverage.every, coverage.max_silence, coverage.hours
    needs: dict[str, tuple[object, dict[str, object]]] = {
        "from": (coverage.start, {"every": step, "max_silence": silence}),
        "to": (coverage.end, {"every": step, "max_silence": silence}),
        "every": (step, {"calendar": coverage.calendar, "closed": coverage.closed, "hours": hours}),
        "calendar": (coverage.calendar, {"open": coverage.open}),
    }
    for name, (value, users) in needs.items():
        if not value and (user := next(filter(users.get, users), None)):
            hint = say("add coverage.{name}, or delete coverage.{user}", name=name, user=user)
            yield fault(
                "missing-field",
                ("coverage", name),
                say("{user} needs coverage.{name}", user=user, name=name),
                hint,
            )
    for name, value in (("from", hours.start), ("to", hours.end)) if hours else ():
        if value is None:
            hint = say('write both ends, for example hours: {from: "10:00", to: "18:00"}')
            yield Invalid(say("{key} is missing"), hint, "missing-field").at(
                ("coverage", "hours", name)
            )
    if hours and step and not step.is_under_a_day:
        yield _clash("hours", say("{key} needs a step under a day"))
    if {*(coverage.open or ())} & {*(coverage.closed or ())}:
        yield _clash("open", say("{key} has a date that is under closed too"))
    if silence and step:
        yield _clash("max_silence", say("{key} is for irregular rows, but every makes a grid"))
    if silence and not silence.length:
        yield _clash("max_silence", say("{key} cannot be in months, which differ"))
    if step and step.length > DAY and step.length % DAY:
        yield _clash("every", say("{key} is not a whole number of days"))


def _clash(name: str, message: Message) -> Fault:
    return Invalid(message, say("change or delete {name}", name=name)).at(("coverage", name))


def _period_faults(journal: Journal) -> Iterator[Fault]:
    for key, period in journal.coverage.periods():
        try:
            require_in_order(period.start, period.end)
        except Invalid as cause:
            yield fault(cause.check, (*key, "to"), cause.message.given(key=dotted(key)), cause.hint)
    series = journal.coverage.series or {}
    if journal.coverage.series == {} or len(set(fold(list(series)))) < len(series):
        message = say("{key} lists a name twice") if series else say("{key} is empty")
        yield Invalid(message, say("list each series once")).at(("coverage", "series"))


def _gap_faults(journal: Journal) -> Iterator[Fault]:
    on_grid = journal.coverage.every is not None
    series = name_key(journal.data.series_column)
    for gap in journal.gaps:
        if gap.cases_text == "unknown" and (on_grid or gap.kind in ("unknown", "excluded")):
            hint = say("write the number; only an absent gap with no grid may be of unknown size")
            yield Invalid(say("{key} is unknown, but can be counted"), hint).at((*gap.key, "cases"))
        for condition in gap.where.conditions if gap.kind == "absent" else ():
            if isinstance(condition, Times):
                continue
            if not isinstance(condition, Values) or name_key(condition.column) != series:
                hint = say("an absent gap has no rows, so its where names only time and series")
                yield Invalid(say("{key} cannot select absent cases"), hint).at(condition.key)
            elif on_grid and not journal.coverage.series:
                hint = say("list the series under coverage.series")
                yield Invalid(say("{key} names a series, but the grid has none"), hint).at(
                    condition.key
                )


def _data_faults(journal: Journal) -> Iterator[Fault]:
    data = journal.data
    files = {("data", "path"): data.path, ("coverage", "calendar"): journal.coverage.calendar}
    for key, written in files.items():
        if written and (is_url(written) or "\0" in written):
            hint = say("download the file, and give its path relative to the journal")
            yield Invalid(say("{key} is a URL, or not the path of a local file"), hint).at(key)
    if data.time and len(data.time) > 3:
        hint = say("name one column, a date and a time column, or a year, a month and a day column")
        yield Invalid(say("{key} names more than three columns"), hint).at(("data", "time"))


def _group_faults(journal: Journal) -> Iterator[Fault]:
    top, *groups = journal.groups
    for group in groups:
        for name in group.apart_from:
            if journal.group_named(name) in (None, group):
                others = [other for other in journal.groups if other is not group]
                yield no_such_group((*group.key, "apart_from"), name, others)
        if name_key(group.name) == "all":
            message = say("{name} is the name of the top-level counts", name=quoted(group.name))
            yield fault("invalid-field", group.key, message, say("rename the group"))
    if (
        groups
        and (top.claims or top.prevalences)
        and not top.has_counts
        and journal.intact("counts")
    ):
        message = say(
            "counts is missing, and the top-level claims have no table to be checked against"
        )
        hint = say("add the counts of all cases, or move the claims into a group")
        yield fault("missing-field", ("counts",), message, hint)
