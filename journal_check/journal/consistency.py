"""Keys that are each well formed, but do not go together."""

from collections.abc import Iterator

from journal_check.journal.document import invalid_at
from journal_check.journal.labels import label_faults, same_column_faults
from journal_check.journal.model import Journal
from journal_check.journal.where import Times, Values, require_in_order, series_column
from journal_check.matching import fold
from journal_check.paths import is_url
from journal_check.problems import Fault, Invalid, fault
from journal_check.times.units import DAY
from journal_check.wording import dotted, name_key, quoted


def inconsistencies(journal: Journal) -> Iterator[Fault]:
    # A refused value was left out, and its absence must not raise a second finding.
    for name, rule in (("event", journal.document.event), ("rule", journal.document.rule)):
        if rule and journal.intact(name):
            yield from label_faults(name, rule)
    if journal.intact("event") and journal.intact("rule"):
        yield from same_column_faults(journal.event, journal.warning)
    if journal.intact("coverage"):
        yield from _grid_faults(journal)
        yield from _period_faults(journal)
        if journal.intact("data"):
            yield from _gap_faults(journal)
    yield from _data_faults(journal)
    yield from _group_faults(journal)


def _grid_faults(journal: Journal) -> Iterator[Fault]:
    coverage = journal.coverage
    step, silence, hours = coverage.every, coverage.max_silence, coverage.hours
    needs: dict[str, tuple[object, dict[str, object]]] = {
        "from": (coverage.start, {"every": step, "max_silence": silence}),
        "to": (coverage.end, {"every": step, "max_silence": silence}),
        "every": (step, {"calendar": coverage.calendar, "closed": coverage.closed, "hours": hours}),
    }
    for name, (value, users) in needs.items():
        if not value and (user := next(filter(users.get, users), None)):
            hint = f"add coverage.{name}, or delete coverage.{user}"
            yield fault("missing-field", ("coverage", name), f"{user} needs coverage.{name}", hint)
    for name, value in (("from", hours.start), ("to", hours.end)) if hours else ():
        if value is None:
            key, hint = ("coverage", "hours", name), 'write hours: {from: "10:00", to: "18:00"}'
            yield fault("missing-field", key, f"{dotted(key)} is missing", hint)
    refusals = (
        ("hours", hours and step and not step.is_under_a_day, "needs a step under a day"),
        ("max_silence", silence and step, "is for irregular rows, but every makes a grid"),
        ("max_silence", silence and not silence.length, "cannot be in months, which differ"),
        (
            "every",
            step and step.length > DAY and step.length % DAY,
            "is not a whole number of days",
        ),
    )
    for name, applies, message in refusals:
        if applies:
            yield invalid_at(("coverage", name), Invalid(message, f"change or delete {name}"))


def _period_faults(journal: Journal) -> Iterator[Fault]:
    series = journal.coverage.series or {}
    periods = {("coverage", "series", name): period for name, period in series.items()}
    for key, period in ((("coverage",), journal.coverage), *periods.items()):
        try:
            require_in_order(period.start, period.end)
        except Invalid as cause:
            message = f"{dotted(key)} {cause.message}"
            yield fault(cause.check, (*key, "to"), message, cause.hint)
    if journal.coverage.series == {} or len(set(fold(list(series)))) < len(series):
        message = "lists a name twice" if series else "is empty"
        yield invalid_at(("coverage", "series"), Invalid(message, "list each series once"))


def _gap_faults(journal: Journal) -> Iterator[Fault]:
    on_grid = journal.coverage.every is not None
    series = name_key(series_column(journal.data))
    for gap in journal.gaps:
        if gap.cases_text == "unknown" and (on_grid or gap.kind in ("unknown", "excluded")):
            hint = "write the number; only an absent gap with no grid may be of unknown size"
            yield invalid_at((*gap.key, "cases"), Invalid("is unknown, but can be counted", hint))
        for condition in gap.where.conditions if gap.kind == "absent" else ():
            if isinstance(condition, Times):
                continue
            if not isinstance(condition, Values) or name_key(condition.column) != series:
                hint = "an absent gap has no rows, so its where names only time and series"
                yield invalid_at(condition.key, Invalid("cannot select absent cases", hint))
            elif on_grid and not journal.coverage.series:
                hint = "list the series under coverage.series"
                yield invalid_at(
                    condition.key, Invalid("names a series, but the grid has none", hint)
                )


def _data_faults(journal: Journal) -> Iterator[Fault]:
    data = journal.data
    files = {("data", "path"): data.path, ("coverage", "calendar"): journal.coverage.calendar}
    for key, written in files.items():
        if written and (is_url(written) or "\0" in written):
            hint = "download the file, and give its path relative to the journal"
            yield invalid_at(key, Invalid("is a URL, or not the path of a local file", hint))
    if data.time and len(data.time) > 2:
        hint = "name one column, or a date column and a time column"
        yield invalid_at(("data", "time"), Invalid("names more than two columns", hint))


def _group_faults(journal: Journal) -> Iterator[Fault]:
    top, *groups = journal.groups
    for group in groups:
        if name_key(group.name) == "all":
            message = f"{quoted(group.name)} is the name of the top-level counts"
            yield fault("invalid-field", group.key, message, "rename the group")
    if groups and (top.claims or top.prevalences) and not top.counts and journal.intact("counts"):
        message = "counts is missing, and the top-level claims have no table to be checked against"
        hint = "add the counts of all cases, or move the claims into a group"
        yield fault("missing-field", ("counts",), message, hint)
