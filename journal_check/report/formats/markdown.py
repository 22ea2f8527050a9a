"""The report as GitHub renders it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from journal_check.base.messages import Text, joined, say, worded
from journal_check.base.text import one_line
from journal_check.base.voice import speaking
from journal_check.report.formats import outline, phrases, quote_phrases, table_phrases
from journal_check.report.model import (
    Finding,
    InputFile,
    JournalReport,
    PassageResult,
    Requirement,
    Run,
)
from journal_check.stats.table import Table
from journal_check.version import VERSION

# Signs that make emphasis, links, HTML, tables, maths, emoji, a heading or a list.
_SIGNS = re.compile(
    r"[\\`*\[\]<>|~&#$]|(?<![^\W_])_|_(?![^\W_])|:(?=[^\s\d])|^[-+=]|^\d+[.)](?= |$)"
)
# GitHub links these after it has read the escapes, so only a code span keeps them text.
_LINKED = re.compile(r"((?<![^\s`])[^\s`]*(?:://|www\.|@)[^\s`]*)", re.IGNORECASE)


def render(report: Run) -> str:
    blocks = [f"**{phrases.summary(report)}**"] if len(report.journals) != 1 else []
    if len(report.journals) > 1:
        rows = (
            (journal.path, phrases.NAMES[journal.status], phrases.key_figures(journal) or "")
            for journal in report.journals
        )
        blocks.append(_table((say("Journal"), say("Result"), ""), "<<<", rows))
    for journal in report.journals:
        with speaking(journal.voice):
            blocks += _journal(journal)
    blocks.append(str(say("Written by journal-check {version}.", version=VERSION)))
    return "\n\n".join(blocks) + "\n"


def _text(text: object) -> str:
    def escaped(part: str) -> str:
        return _SIGNS.sub(lambda sign: f"{sign[0][:-1]}\\{sign[0][-1]}", part)

    def as_code(part: str) -> str:
        return "`" + part.replace("|", "\\|").replace("##[", "##\\[") + "`"

    parts = _LINKED.split(one_line(worded(text)))
    return "".join((as_code if index % 2 else escaped)(part) for index, part in enumerate(parts))


def _table(header: Sequence[Text], aligns: str, rows: Iterable[Sequence[object]]) -> str:
    rule = ["---:" if align == ">" else "---" for align in aligns]
    lines = ([*map(str, header)], rule, *([*map(_text, row)] for row in rows))
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _journal(journal: JournalReport) -> Iterator[str]:
    yield f"# {str(phrases.NAMES[journal.status]).upper()}: {_text(journal.title or journal.path)}"
    yield f"**{phrases.verdict(journal)}** {phrases.SCOPE}"
    for section in outline.sections(journal):
        blocks = [text for block in section.blocks for text in _block(*block) if text]
        if blocks:
            yield f"## {_text(section.title)}"
            yield from [f"({_text(section.remark)})", *blocks] if section.remark else blocks


def _block(kind: str, content: Any) -> list[str]:
    return _BLOCKS[kind](content) if kind in _BLOCKS else []


def _list(items: Iterable[str]) -> list[str]:
    return ["\n".join(f"- {item}" for item in items)]


def _grid(grid: outline.Tabulated) -> list[str]:
    return [_table(grid.heads, grid.aligns, grid.rows)]


def _folded(grid: outline.Tabulated) -> list[str]:
    return [
        "<details><summary>" + str(say("Other metrics")) + "</summary>",
        *_grid(grid),
        "</details>",
    ]


def _requirements(requirements: Sequence[Requirement]) -> list[str]:
    rows = ((each.name, phrases.NAMES[each.state], each.note, each.stard) for each in requirements)
    return [_table((say("Requirement"), say("State"), say("Note"), "STARD"), "<<<<", rows)]


def _inputs(files: Sequence[InputFile]) -> list[str]:
    rows = ((file.path, file.sha256 or say("not read")) for file in files)
    return [_table((say("File"), "SHA-256"), "<<", rows)]


def _passage(passage: PassageResult) -> str:
    pieces = (
        f"{piece.text} [{piece.note}]" if piece.state else piece.text
        for piece in quote_phrases.pieces(passage)
    )
    return _text(f"{passage.file}:{passage.line}: {''.join(pieces)}".replace("\u200b", ""))


def _cells(table: Table) -> str:
    parts = zip(
        table_phrases.SIDES, ("TP ", "FP ", ""), ("FN ", "TN ", ""), table.with_totals, strict=True
    )
    rows = (
        (side, left + worded(n[0]), right + worded(n[1]), n[2]) for side, left, right, n in parts
    )
    return _table(("", *table_phrases.HEADS), "<>>>", rows)


def _finding(finding: Finding) -> str:
    message = joined(filter(None, (finding.problem.message, phrases.places(finding))), ". ")
    text = _text(message) + ("" if phrases.places(finding) else ".")
    check, place = f"`{finding.check}`", _text(f"{finding.file}:{finding.line}")
    where = say("{check} at {place}", check=check, place=place)
    blocks = [f"- **{phrases.NAMES[finding.severity]}** {where}: {text}"]
    blocks.append("  " + str(say("Fix: {hint}", hint=_text(finding.problem.hint))))
    if finding.paste:
        # Each line starts with YAML of ours, so none can close the fence.
        blocks.append(
            "\n".join(f"  {line}" for line in ("```yaml", *finding.paste.split("\n"), "```"))
        )
    return "\n\n".join(blocks)


_BLOCKS: dict[str, Callable[[Any], list[str]]] = {
    "text": lambda text: [_text(text)],
    "note": lambda text: [_text(text)],
    "items": lambda items: _list(map(_text, items)),
    "facts": lambda facts: _list(f"**{label}:** {_text(text)}" for label, text in facts),
    "chain": lambda links: _list(f"**{link.name}:** {_text(link.text)}" for link in links),
    "findings": lambda findings: [*map(_finding, findings)],
    "passages": lambda passages: _list(map(_passage, passages)),
    "cells": lambda table: [_cells(table)],
    "grid": _grid,
    "folded": _folded,
    "requirements": _requirements,
    "inputs": _inputs,
}
