"""The keys of a journal, defined once for the reader and for the editor schema.

Every key is optional here: what must be present is stated in the Pandera schemas.
"""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from journal_check.base.messages import say
from journal_check.base.problems import Invalid, Topic
from journal_check.base.text import KeyPath, name_key
from journal_check.journal import files, scalars
from journal_check.journal.on_first_use import OnFirstUse

COMPARISONS = ("at_least", "above", "at_most", "below")


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    # The key that a bare value stands for, as in `data: cases.csv`.
    short_for: ClassVar[str | None] = None

    @model_validator(mode="before")
    @classmethod
    def _as_mapping(cls, value: object) -> object:
        if isinstance(value, dict):
            return {name_key(key): item for key, item in value.items()}
        if value is not None and cls.short_for:
            return {cls.short_for: value}
        return {} if value is None else value

    @classmethod
    def key_names(cls) -> list[str]:
        return [f.alias or name for name, f in cls.model_fields.items() if f.description]

    @classmethod
    def field_named(cls, key: str) -> str | None:
        return next(
            (n for n, f in cls.model_fields.items() if (f.alias or n) == name_key(key)), None
        )


class Role(NamedTuple):
    serves: tuple[Topic, ...] = ()  # By default, what the key around it serves.
    describes: bool = False  # Then a fault in it does not change which row goes where.


def _key(description: str, *serves: Topic, name: str | None = None, describes: bool = False) -> Any:
    key: Any = Field(None, description=description, alias=name)
    key.metadata.append(Role(serves, describes))
    return key


_note = partial(_key, describes=True)


def _seldom(key: Any) -> Any:
    key.metadata.append(OnFirstUse())
    return key


class WrittenRule(Section):
    short_for = "definition"

    definition: scalars.OneText | None = _note(
        "What it is, in words that let someone else apply it."
    )
    column: scalars.OneText | None = _key("The column that says yes or no.")
    positive: scalars.SomeTexts | None = _key(
        "The values that mean yes, in place of the usual words."
    )
    negative: scalars.SomeTexts | None = _key(
        "The values that mean no, in place of the usual words."
    )
    unknown: scalars.Texts | None = _key("More values that mean 'not known'.")
    score: scalars.OneText | None = _key("A column of numbers to compare with a threshold.")
    at_least: scalars.WrittenLevel | None = _key("Yes when the score is this or more.")
    above: scalars.WrittenLevel | None = _key("Yes when the score is more than this.")
    at_most: scalars.WrittenLevel | None = _key("Yes when the score is this or less.")
    below: scalars.WrittenLevel | None = _key("Yes when the score is less than this.")

    @property
    def thresholds(self) -> dict[str, scalars.Level]:
        return {name: v for name in COMPARISONS if (v := getattr(self, name)) is not None}


class MainRule(WrittenRule):
    called: scalars.SomeTexts | None = _note("More names that the write-ups use for it.")


class Event(WrittenRule):
    labelling: scalars.OneText | None = _note("How the labels can be reproduced.")
    raters: scalars.SomeTexts | None = _key("Two or more columns of labels to compare.")


class DataFile(Section):
    short_for = files.PATH

    path: scalars.OneText | None = _key("The file, relative to the journal.", name=files.PATH)
    time: scalars.SomeTexts | None = _key("The time column, [date, time] or [year, month, day].")
    series: scalars.OneText | None = _key("The column that names a ticker, sensor or site.")
    encoding: scalars.Encoding | None = _key("The file's encoding, if it is not UTF-8.")
    delimiter: scalars.Delimiter | None = _key("The sign between fields, if it is unusual.")
    decimal: scalars.DecimalMark | None = _key("The decimal mark, if the numbers are ambiguous.")
    time_format: scalars.TimeFormat | None = _key("A strptime format, epoch_ms or epoch_us.")
    sheet: scalars.OneText | None = _key("The sheet of a workbook, if several fit.")
    external: scalars.Flag | None = _key(
        "True for data kept outside git, which may be absent.", name=files.EXTERNAL
    )


class Data(DataFile):
    id: scalars.SomeTexts | None = _key("The column, or columns, that identify a case.")
    cluster: scalars.OneText | None = _key("The column whose cases are alike, such as the patient.")

    @property
    def series_column(self) -> str:
        return self.series or "series"


class Period(Section):
    start: scalars.Time | None = _key("The first time, included.", Topic.DATES, name="from")
    end: scalars.Time | None = _key(
        "The last time, included; a date includes its whole day.", Topic.DATES, name="to"
    )


class Hours(Section):
    start: scalars.Clock | None = _key("Each day's first slot.", name="from")
    end: scalars.Clock | None = _key("Each day's last slot.", name="to")


def _series_mapping(value: object) -> object:
    if isinstance(value, dict):
        return value
    names = scalars.read_some_texts(value)
    if len(set(names)) < len(names):
        raise Invalid(say("{key} lists a name twice"), say("list each series once"))
    return dict.fromkeys(names)


ListedSeries = Annotated[
    dict[str, Period],
    BeforeValidator(_series_mapping, json_schema_input_type=dict[str, Period] | scalars.Texts),
]


class Coverage(Period):
    short_for = "population"

    population: scalars.OneText | None = _note("Which cases should exist.")
    expected: scalars.Count | None = _note(
        "How many cases should exist, known apart from the rows."
    )
    sampling: scalars.Sampling | None = _note("How the cases were chosen.", Topic.SAMPLING)
    every: scalars.Duration | None = _key("One case at each step: 30s, 5min, 1h, 1d, 1w or 1mo.")
    calendar: scalars.OneText | None = _key(
        "weekdays, an exchange code, or a file with one date a line.", name=files.CALENDAR
    )
    closed: scalars.Days | None = _key("Dates taken out of the calendar.")
    open: scalars.Days | None = _key("Dates added to the calendar, such as a working Saturday.")
    hours: Hours | None = _seldom(_key("Each day's first and last slot."))
    timezone: scalars.Zone | None = _key("An IANA name, such as Europe/Moscow.")
    series: ListedSeries | None = _key("Names, or a mapping of names to their own from and to.")
    block: scalars.Duration | None = _key(
        "Cases in one such stretch of the calendar are alike: 1w, 1mo."
    )
    max_silence: scalars.Duration | None = _key(
        "The longest stretch with no row that is not a gap."
    )

    def periods(self) -> Iterator[tuple[KeyPath, Period]]:
        yield ("coverage",), self
        yield from (
            (("coverage", "series", n), period) for n, period in (self.series or {}).items()
        )


class Criterion(Section):
    """A value, a list of values, or a range with both ends included."""

    short_for = "one_of"

    one_of: scalars.SomeTexts | None = None
    start: scalars.OneText | None = _key("The lowest number or the first time.", name="from")
    end: scalars.OneText | None = _key("The highest number or the last time.", name="to")

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if self.one_of is None and self.start is None and self.end is None:
            hint = say('write a value, a list or {from: ..., to: ...}; an empty cell is ""')
            raise Invalid(say("{key} has no value"), hint)
        return self


class WrittenGap(Section):
    kind: scalars.Word | None = _key("absent has no row; unknown no label; or excluded.")
    cases: scalars.Count | None = _note("How many cases the gap holds.")
    reason: scalars.OneText | None = _note("Why these cases are in none of the four cells.")
    where: dict[str, Criterion] | None = _seldom(
        _key("Columns and the values that select the cases.")
    )


class Counts(Section):
    tp: scalars.Count | None = _key("Event and warning.")
    fn: scalars.Count | None = _key("Event, no warning.")
    fp: scalars.Count | None = _key("Warning, no event.")
    tn: scalars.Count | None = _key("No event, no warning.")
    total: scalars.Count | None = _key("The whole group: tp + fn + fp + tn.")


class Claimed(Section):
    short_for = "value"

    value: scalars.WrittenFigure | None = _key("90%, 0.9, 9/10 or undefined.")
    interval: scalars.Ends | None = _key("The confidence interval: [low, high].")
    method: scalars.Method | None = _key("How the interval was computed.")
    level: scalars.OpenShare | None = _key("The interval's level; 95% unless given.")


Claims = dict[scalars.MetricName, Claimed]


class Results(Section):
    counts: Counts | None = _note("The four cells and their total.", Topic.SUMS)
    claims: Claims | None = _seldom(_note("The figures that the study quotes.", Topic.CLAIMS))
    at_prevalence: dict[str, Claims | None] | None = _seldom(
        _note("Other prevalences, and claims at each.", Topic.CLAIMS)
    )


class WrittenGroup(Results):
    where: dict[str, Criterion] | None = _key("The rows; by default those with this `group`.")
    apart_from: scalars.SomeTexts | None = _note(
        "Groups with which it shares no case and no cluster."
    )
    called: scalars.SomeTexts | None = _note("More names that the write-ups use for it.")


class OtherRule(MainRule, Results):
    groups: dict[str, Results] | None = _note("Its counts and claims in the journal's groups.")


class QuotedIn(Section):
    short_for = files.PATH

    path: scalars.OneText | None = _key(
        "The file, relative to the journal; then #Heading for one section.", name=files.PATH
    )
    exceptions: scalars.Texts | None = _key(
        "Passages that are not about this study.", name="except"
    )
    about: scalars.SomeTexts | None = _key(
        "Where its text names none: a group, a rule, or [rule, group]."
    )


Writeups = Annotated[
    list[QuotedIn],
    BeforeValidator(
        lambda value: value if isinstance(value, list) else [value],
        json_schema_input_type=list[QuotedIn] | QuotedIn,
    ),
]


class WrittenRevision(Section):
    date: scalars.Time | None = _key("When the study's past was changed.")
    changed: scalars.Changes | None = _key("What changed.")
    was: Counts | None = _key("The main rule's table of all cases, before the change.")
    reason: scalars.OneText | None = _key("Why.")


class Input(DataFile):
    keep: scalars.SomeTexts | None = _key("Columns that follow from the time, such as a month.")


class Done(Section):
    trials: scalars.Count | None = _key("How many trials looked for look-ahead.")
    waived: scalars.Texts | None = _key("The rules that were seen to look ahead.")
    digest: scalars.OneText | None = _key("Of everything that the run depended on.")


class Reproduce(Section):
    run: scalars.OneText | None = _key("The command, with {input} and {output}.", name=files.RUN)
    input: Input | None = _key("The raw file that it reads.", name=files.INPUT)
    uses: scalars.Texts | None = _key("More files that the labels depend on.", name=files.USES)
    start: scalars.Time | None = _key(
        "For a rule fitted on the rows before this time.", name="from"
    )
    done: Done | None = _key("Written by journal-check reproduce.")


class WrittenJournal(Results):
    journal: scalars.Version | None = _key("The format version.")
    title: scalars.OneText | None = _note("The study's title.")
    authors: scalars.Texts | None = _note("Who did the study.")
    language: scalars.Language | None = _note("The language of the report.")
    wording: scalars.Wording | None = _note(
        "With diagnostic, the report speaks of condition and test."
    )
    event: Event | None = _key("What counts as an event, and where the data says so.", Topic.EVENT)
    rule: MainRule | None = _seldom(
        _key("What counts as a warning, and where the data says so.", Topic.RULE)
    )
    data: Data | None = _key("The file of labelled cases.", Topic.DATA, name=files.DATA)
    coverage: Coverage | None = _key(
        "The cases that should exist.", Topic.COVERAGE, name=files.COVERAGE
    )
    gaps: list[WrittenGap] | None = _key(
        "Covered cases that are in none of the four cells; [] if none.",
        Topic.COVERAGE,
        Topic.ABSENT,
        Topic.UNKNOWN,
    )
    groups: dict[str, WrittenGroup] | None = _seldom(
        _key("Named parts of the cases, each with its own counts.")
    )
    other_rules: dict[str, OtherRule] | None = _seldom(
        _key("More rules, on the same cases.", Topic.RULE)
    )
    limitations: scalars.Texts | None = _note("What the study does not show.", Topic.LIMITATIONS)
    ignore: dict[str, scalars.OneText | None] | None = _note("Waived checks, each with its reason.")
    quoted_in: Writeups | None = _note(
        "The write-ups whose figures are checked.", Topic.QUOTES, name=files.QUOTED_IN
    )
    revisions: list[WrittenRevision] | None = _seldom(
        _note("Changes to the study's past, with their reasons.", Topic.RECORD)
    )
    seal: Any = _note("Written by journal-check update --seal.", Topic.RECORD)
    reproduce: Reproduce | None = _seldom(
        _note("How the cases are made from raw data.", Topic.REPRODUCED, name=files.REPRODUCE)
    )
    notes: Any = _note("Anything; it is not checked.")
