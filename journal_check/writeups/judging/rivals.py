"""Figures that stand side by side, of which only some can be of this study's table."""

from collections.abc import Iterable, Sequence

from journal_check.base.matching import fold
from journal_check.writeups.grammar.kinds import CueKind, Kind
from journal_check.writeups.grammar.matrices import sides_of
from journal_check.writeups.judging.holding import Tables
from journal_check.writeups.judging.mentions import Names
from journal_check.writeups.judging.model import MAIN_RULE, Aside, Judged, NamedIn, QuoteState

Entries = dict[str, list[Judged]]  # A table's quotes, by the row or the column that they are of.


def settled(quotes: list[Judged], names: Names, tables: Tables) -> list[Judged]:
    """The quotes of one passage, with those of other classes and other models set aside."""
    checked = [each for each in quotes if each.state is not QuoteState.NOT_CHECKED]
    in_tables = [each for each in checked if each.quote.setting and each.quote.setting.entry]
    classes = [
        each for each in in_tables if each.quote.setting and each.quote.setting.is_of_a_class
    ]
    asides = {id(each): Aside.OTHER_CLASS for each in _of_other_classes(_by_entry(classes), tables)}
    if any(each.is_accused for each in checked):
        asides |= {id(each): Aside.COMPARED for each in _compared(checked)}
        asides |= {id(each): Aside.OTHER_THRESHOLD for each in _at_another_point(checked)}
        if not classes:
            asides |= {
                id(each): Aside.OTHER_MODEL
                for each in _of_other_models(_by_entry(in_tables), names)
            }
    return [each.set_aside(asides[id(each)]) if id(each) in asides else each for each in quotes]


def _by_entry(quotes: Sequence[Judged]) -> Entries:
    entries: Entries = {}
    for judged in quotes:
        setting = judged.quote.setting
        entries.setdefault((setting and setting.entry) or "", []).append(judged)
    return entries


def _share_that_holds(quotes: Sequence[Judged]) -> float:
    """Every model has the same number of cases, and the same prevalence."""
    telling = [
        each for each in quotes if each.metric not in ("total", "events", "prevalence")
    ] or quotes
    return sum(each.state is QuoteState.HOLDS for each in telling) / len(telling)


def _compared(quotes: Sequence[Judged]) -> Iterable[Judged]:
    """In "a recall of 90% against 70%", with no names, one that holds excuses the other."""
    series: dict[object, list[Judged]] = {}
    for judged in quotes:
        quote, subject = judged.quote, judged.subject
        if not quote.setting and not quote.named.change:
            # Plain words that follow a metric restate it, and so are no rival of it.
            is_rival = quote.named.name.kind is Kind.METRIC or quote.sentence.has_cue(
                CueKind.COMPARED
            )
            name = None if is_rival else quote.named.name
            key = (
                id(judged.statement),
                name,
                quote.metrics,
                subject.rule,
                subject.group,
                subject.prevalence,
            )
            series.setdefault(key, []).append(judged)
    for rivals in series.values():
        failing = {each.quote.named for each in rivals if each.is_accused}
        if failing != {each.quote.named for each in rivals}:
            yield from (each for each in rivals if each.quote.named in failing)


def _at_another_point(quotes: Sequence[Judged]) -> Iterable[Judged]:
    """In "at 99% recall, precision is 3%", if neither holds, both are of another threshold."""
    by_sentence: dict[int, list[Judged]] = {}
    for judged in quotes:
        by_sentence.setdefault(id(judged.statement), []).append(judged)
    for together in by_sentence.values():
        if (
            len(together) > 1
            and all(each.state is QuoteState.FAILS for each in together)
            and any(map(_follows_at, together))
        ):
            yield from together


def _follows_at(judged: Judged) -> bool:
    sets_a_point = judged.metric in ("recall", "specificity", "precision", "false_positive_rate")
    return sets_a_point and judged.quote.sentence.is_after_at(judged.quote.named, most_between=0)


def _of_other_classes(entries: Entries, tables: Tables) -> Iterable[Judged]:
    """The event's row is known by its support, else by its label, else by its figures."""
    yes = set(fold(tables.journal.event.label.yes))

    def likelihood(entry: str) -> tuple[bool, bool, float]:
        has_support = any(each.metric == "events" and each.fits for each in entries[entry])
        kinds = [cue.kind for cue in sides_of(entry)]
        is_yes = fold([entry.strip()])[0] in yes or (
            CueKind.YES in kinds and CueKind.NO not in kinds
        )
        return has_support, is_yes, _share_that_holds(entries[entry])

    event = max(entries, key=likelihood, default="")
    is_known = bool(entries) and any(likelihood(event))
    return [each for entry in entries if entry != event or not is_known for each in entries[entry]]


def _of_other_models(entries: Entries, names: Names) -> Iterable[Judged]:
    """Those that name no rule, if another row names the main one, or holds for it."""
    by_group: dict[str, Entries] = {}
    for entry, quotes in entries.items():
        for judged in quotes:
            by_group.setdefault(judged.subject.group.name, {}).setdefault(entry, []).append(judged)
    for rows in by_group.values():
        unnamed = {
            entry: quotes
            for entry, quotes in rows.items()
            if quotes[0].subject.rule.source is not NamedIn.ROW
        }
        best = max(unnamed, key=lambda entry: _share_that_holds(unnamed[entry]), default="")
        named = [
            quotes
            for entry, quotes in rows.items()
            if entry not in unnamed and quotes[0].subject.rule.name == MAIN_RULE
        ]
        # Beside rows that name groups, one that names none is a subgroup that the journal lacks.
        named += [
            quotes
            for entry, quotes in entries.items()
            if quotes[0].subject.group.source is NamedIn.ROW and not names.has_other_words(entry)
        ]
        if not named and unnamed and _share_that_holds(unnamed[best]) > 0.5:
            named = [unnamed[best]]
        taken = {each.metric for quotes in named for each in quotes}
        for entry, quotes in unnamed.items():
            is_rival = not taken.isdisjoint(
                each.metric for each in quotes
            ) and names.has_other_words(entry)
            if (
                is_rival
                and all(quotes is not other for other in named)
                and _share_that_holds(quotes) < 1
            ):
                yield from quotes
