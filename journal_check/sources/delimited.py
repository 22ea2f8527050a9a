"""Reads delimited text."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import IO

from journal_check.base.messages import say
from journal_check.base.problems import Refusal, Rows, fault
from journal_check.journal.shape import Data
from journal_check.sources.blocks import head_of, not_text, utf8_blocks
from journal_check.sources.fields import parse_records
from journal_check.sources.records import split_records
from journal_check.sources.sheet import (
    HEADER_LINES,
    Header,
    Job,
    Need,
    Sheet,
    best_header,
    empty_file,
    unreadable,
)

DELIMITERS = ",;\t|"


@contextmanager
def open_delimited(file: IO[bytes], data: Data, needs: Sequence[Need]) -> Iterator[Sheet]:
    blocks = utf8_blocks(file, data.encoding)
    head = head_of(blocks)
    text = io.TextIOWrapper(io.BytesIO(head), "utf-8", "surrogateescape", newline="")
    lines = list(islice(text, 2 * HEADER_LINES))
    _require_known_layout(lines)
    header = best_header(_candidates(lines, data.delimiter or DELIMITERS), needs)
    if header is None or header.lacks(needs):
        _require_text(lines, header, needs, data.encoding)
    if header is None and not head.strip(b" \r\n" + DELIMITERS.encode()):
        raise empty_file()
    header = header or Header(1, ())
    above = "".join(lines[: header.line - 1]).encode(errors="surrogateescape")
    header = _with_row_names(header, lines[header.line - 1 :])

    def jobs(positions: Sequence[int]) -> Iterator[Job]:
        rest = chain([head[len(above) :]], blocks)
        for records in split_records(rest, header.line, header.delimiter):
            yield partial(parse_records, records, header, positions)

    yield Sheet(header, jobs)


def _with_row_names(header: Header, lines: list[str]) -> Header:
    """R writes a quoted name before each row, and no heading for it."""
    if not (lines and lines[0].startswith('"')):
        return header
    rows = csv.reader(lines, delimiter=header.delimiter)
    try:
        next(rows)
        below, first = rows.line_num, next(rows, [])
    except csv.Error:
        return header
    if len(first) != len(header.names) + 1 or not lines[below].startswith('"'):
        return header
    if first[-1].strip():
        return replace(header, names=("", *header.names))
    message = say(
        "this row has one field more than the header: either it starts with a row name, as R "
        "writes it, or it ends in a needless separator"
    )
    hint = say("export the file again with row.names = FALSE, or without the last separator")
    raise Refusal(fault("malformed-row", Rows(1, (header.line + below,)), message, hint))


def _require_known_layout(lines: list[str]) -> None:
    starts = [re.split("[,;\t]", line, maxsplit=1)[0] for line in lines[:3]]
    if {*starts[:2]} == {"Price", "Ticker"} and starts[2:] in (["Date"], ["Datetime"]):
        message = say(
            "the header takes three lines (Price, Ticker and Date), as yfinance writes it"
        )
        hint = say(
            "download with multi_level_index=False, or keep one header line that starts with Date"
        )
        raise Refusal(fault("malformed-row", Rows(2, (2, 3)), message, hint))
    if lines and re.match(r'\[?\s*\{\s*"[^"]*"\s*:', "".join(lines[:3])):
        hint = say("if it has one object a line, name it .jsonl; otherwise export it so, or as CSV")
        raise unreadable(say("the data file is JSON, not delimited text"), hint, Rows(1, (1,)))


def _candidates(lines: list[str], delimiters: str) -> Iterator[Header]:
    for index, line in enumerate(lines[:HEADER_LINES]):
        for delimiter in sorted(delimiters, key=line.count, reverse=True):
            # A heading in quotes can span lines.
            rows = csv.reader(lines[index:], delimiter=delimiter, skipinitialspace=delimiter != " ")
            try:
                yield Header(index + 1, tuple(next(rows)), delimiter)
            except csv.Error:  # A field far too long for a name.
                yield Header(index + 1, (line[:100],), delimiter)


def _require_text(
    lines: list[str], header: Header | None, needs: Sequence[Need], encoding: str | None
) -> None:
    """Refuses the file if its bytes are why no header was found."""
    lacking = header.lacks(needs) if header else needs
    # A name in ASCII reads the same in nearly every encoding, so odd bytes cannot have hidden it.
    plain_names = all(name.isascii() for need in lacking for name in need.names)
    nothing_found = len(lacking) == len(needs)
    for number, line in enumerate(lines[:HEADER_LINES], 1):
        if ("\0" in line and nothing_found) or not (plain_names or _is_valid(line)):
            raise not_text(number, encoding)


def _is_valid(line: str) -> bool:
    return line == line.encode(errors="replace").decode()
