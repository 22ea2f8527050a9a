"""From a journal's bytes to a `Journal`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from journal_check.base.messages import say
from journal_check.base.problems import Fault, Invalid
from journal_check.base.text import KeyPath, name_key
from journal_check.base.voice import ENGLISH, Voice
from journal_check.journal import shape
from journal_check.journal.about import read_about
from journal_check.journal.claims import read_claims
from journal_check.journal.consistency import inconsistencies, no_such_group
from journal_check.journal.document import read_document
from journal_check.journal.files import QUOTED_IN, named_files
from journal_check.journal.labels import answer_of, raters_of
from journal_check.journal.model import Gap, Group, Journal, Revision, Rule, WriteupEntry
from journal_check.journal.scalars import written_count
from journal_check.journal.tree import parse_tree
from journal_check.journal.where import Values, Where, read_where
from journal_check.stats.table import CELLS, Table

MAX_RULES = 100


def read_journal(path: Path, source: bytes, data_name: str | None = None) -> Journal:
    """Raises `Refusal` if there is no journal to speak of; lesser faults come with the result."""
    tree = parse_tree(source)
    document, faults = read_document(tree)
    if data_name:  # The cases come from elsewhere, so the journal need name no file.
        data = (document.data or shape.Data()).model_copy(update={"path": data_name})
        document = document.model_copy(update={"data": data})
    event, parts = document.event or shape.Event(), _Parts(document.data or shape.Data())
    named = (parts.named_group(name, group) for name, group in (document.groups or {}).items())
    groups = (parts.group((), "all", Where(), document), *named)
    rule = document.rule or shape.MainRule()
    rules = (
        Rule(answer_of(("rule",), rule, "warning"), groups, called=rule.called or ()),
        *parts.other_rules(document.other_rules or {}, groups),
    )
    journal = Journal(
        path=path,
        tree=tree,
        value_at=partial(_value_at, document),
        title=document.title,
        voice=Voice(document.language or ENGLISH.language, document.wording or ENGLISH.wording),
        authors=document.authors or (),
        limitations=document.limitations or (),
        waivers=document.ignore or {},
        files={file.key: file for file in named_files(path, tree)},
        data=parts.data,
        coverage=document.coverage or shape.Coverage(),
        event=answer_of(("event",), event, "event"),
        raters=raters_of(event),
        rules=rules,
        gaps=tuple(parts.gap(index, gap) for index, gap in enumerate(document.gaps or ())),
        declares_gaps=document.gaps is not None,
        writeups=tuple(
            parts.writeup((QUOTED_IN, index), entry, rules)
            for index, entry in enumerate(document.quoted_in or ())
        ),
        revisions=tuple(
            Revision(("revisions", index), entry)
            for index, entry in enumerate(document.revisions or ())
        ),
        reproduce=document.reproduce,
        faults=tuple(faults),
    )
    journal = with_faults(journal, [f for f in parts.faults if journal.intact(*f.spoils or ())])
    return with_faults(journal, list(inconsistencies(journal)))


def with_faults(journal: Journal, faults: list[Fault]) -> Journal:
    return replace(journal, faults=(*journal.faults, *faults)) if faults else journal


def _value_at(value: Any, key: KeyPath) -> object:
    for step in key:
        if isinstance(value, shape.Section):
            value = getattr(value, value.field_named(str(step)) or "", None)
        elif isinstance(value, dict):
            value = value.get(step)
        else:
            value = value[step] if isinstance(value, list) and isinstance(step, int) else None
    return value


class _Parts:
    """Reads gaps and groups, and keeps the faults that it meets on the way."""

    def __init__(self, data: shape.Data) -> None:
        self.data = data
        self.faults: list[Fault] = []

    def where(self, key: KeyPath, criteria: dict[str, shape.Criterion] | None) -> Where:
        where, faults = read_where((*key, "where"), criteria or {}, self.data)
        self.faults += faults
        return where

    def gap(self, index: int, gap: shape.WrittenGap) -> Gap:
        key = ("gaps", index)
        return Gap(
            key=key,
            kind=gap.kind,
            cases_text=gap.cases,
            reason=gap.reason,
            where=self.where(key, gap.where),
        )

    def writeup(self, key: KeyPath, entry: shape.QuotedIn, rules: Sequence[Rule]) -> WriteupEntry:
        try:
            return WriteupEntry(key, entry.exceptions or (), *read_about(entry.about or (), rules))
        except Invalid as cause:
            self.faults.append(cause.at((*key, "about")))
            return WriteupEntry(key, ())

    def named_group(self, name: str, group: shape.WrittenGroup) -> Group:
        key, text = ("groups", name), say("{column} is {values}", column="group", values=name)
        by_name = Where((Values(key, "group", (name,)),), text)
        where = self.where(key, group.where) if group.where else by_name
        return replace(
            self.group(key, name, where, group),
            apart_from=group.apart_from or (),
            called=group.called or (),
        )

    def other_rules(
        self, rules: dict[str, shape.OtherRule], groups: Sequence[Group]
    ) -> Iterator[Rule]:
        if len(rules) > MAX_RULES:
            message = say("{key} is over the limit of {most}", most=MAX_RULES)
            self.faults.append(Invalid(message, say("list fewer of them")).at(("other_rules",)))
            return
        for name, rule in rules.items():
            key = ("other_rules", name)
            written = {
                name_key(written_name): (written_name, results)
                for written_name, results in (rule.groups or {}).items()
            }
            tables = [self.group(key, "all", Where(), rule)]
            for group in groups[1:]:
                typed, results = written.pop(name_key(group.name), (group.name, shape.Results()))
                tables.append(self.group((*key, "groups", typed), group.name, group.where, results))
            self.faults += [
                no_such_group((*key, "groups", unknown), unknown, groups)
                for unknown, _ in written.values()
            ]
            yield Rule(
                answer_of(key, rule, name),
                tuple(replace(table, rule=name) for table in tables),
                name,
                rule.called or (),
            )

    def group(self, key: KeyPath, name: str, where: Where, results: shape.Results) -> Group:
        claims, prevalences, faults = read_claims(key, results)
        self.faults += faults
        *cells, total = (written_count(getattr(results.counts, c, None)) for c in (*CELLS, "total"))
        table = None if None in cells else Table(*(cell or 0 for cell in cells))
        return Group(
            key=key,
            name=name,
            where=where,
            has_counts=bool(results.counts),
            cells=table,
            total=total,
            claims=claims,
            prevalences=prevalences,
        )
