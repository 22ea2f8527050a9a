"""From a journal's bytes to a `Journal`."""

from dataclasses import replace
from pathlib import Path

from journal_check.journal import shape
from journal_check.journal.claims import read_claims
from journal_check.journal.consistency import inconsistencies
from journal_check.journal.document import read_document
from journal_check.journal.labels import answer_of, raters_of
from journal_check.journal.model import Gap, Group, Journal
from journal_check.journal.tree import parse_tree
from journal_check.journal.where import Values, Where, read_where
from journal_check.problems import Fault, KeyPath


def read_journal(path: Path, source: bytes) -> Journal:
    """Raises `Refusal` if there is no journal to speak of; lesser faults come with the result."""
    tree = parse_tree(source)
    document, faults = read_document(tree)
    data = document.data or shape.Data.model_construct()
    event = document.event or shape.Event.model_construct()
    answer = answer_of("event", event, "event")
    parts = _Parts(data)
    journal = Journal(
        path=path,
        tree=tree,
        document=document,
        data=data,
        coverage=document.coverage or shape.Coverage.model_construct(),
        event=answer,
        warning=answer_of("rule", document.rule or shape.Rule.model_construct(), "warning"),
        raters=raters_of(event),
        gaps=tuple(parts.gap(index, gap) for index, gap in enumerate(document.gaps or ())),
        groups=(
            parts.group((), "all", Where(), document),
            *(parts.named_group(name, group) for name, group in (document.groups or {}).items()),
        ),
        faults=tuple(faults),
    )
    journal = with_faults(journal, [f for f in parts.faults if journal.intact(*f.spoils or ())])
    return with_faults(journal, list(inconsistencies(journal)))


def with_faults(journal: Journal, faults: list[Fault]) -> Journal:
    return replace(journal, faults=(*journal.faults, *faults))


class _Parts:
    """Reads gaps and groups, and keeps the faults that it meets on the way."""

    def __init__(self, data: shape.Data) -> None:
        self.data = data
        self.faults: list[Fault] = []

    def where(self, key: KeyPath, criteria: dict[str, shape.Criterion] | None) -> Where:
        where, faults = read_where((*key, "where"), criteria or {}, self.data)
        self.faults += faults
        return where

    def gap(self, index: int, gap: shape.Gap) -> Gap:
        key = ("gaps", index)
        return Gap(key, gap.kind, gap.cases, gap.reason, self.where(key, gap.where))

    def named_group(self, name: str, group: shape.Group) -> Group:
        key = ("groups", name)
        by_name = Where((Values(key, "group", (name,)),), f"group is {name}")
        return self.group(
            key, name, self.where(key, group.where) if group.where else by_name, group
        )

    def group(self, key: KeyPath, name: str, where: Where, results: shape.Results) -> Group:
        claims, prevalences, faults = read_claims(key, results)
        self.faults += faults
        return Group(key, name, where, results.counts, claims, prevalences)
