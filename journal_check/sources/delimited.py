"""Reads delimited text, plain or gzipped."""

import codecs
import csv
import gzip
import io
import zlib
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import IO, cast

from journal_check.base.messages import say
from journal_check.base.problems import Refusal, Rows, fault
from journal_check.journal.shape import Data
from journal_check.sources.fields import parse_records
from journal_check.sources.records import MAX_ROW_BYTES, row_too_long, split_records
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

BLOCK_BYTES = 2**21
DELIMITERS = ",;\t|"
ENCODING_HINT = say(
    "save the file as UTF-8, or name its encoding in data.encoding: cp1251 for Russian "
    'Excel, cp1252 for Western Excel, utf-16 for "Unicode text"'
)


def open_gzipped(
    file: IO[bytes], data: Data, needs: Sequence[Need]
) -> AbstractContextManager[Sheet]:
    return open_delimited(cast("IO[bytes]", gzip.GzipFile(fileobj=file)), data, needs)


@contextmanager
def open_delimited(file: IO[bytes], data: Data, needs: Sequence[Need]) -> Iterator[Sheet]:
    blocks = _utf8_blocks(file, data.encoding)
    head = _head(blocks)
    text = io.TextIOWrapper(io.BytesIO(head), "utf-8", "surrogateescape", newline="")
    lines = list(islice(text, 2 * HEADER_LINES))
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


def _utf8_blocks(file: IO[bytes], encoding: str | None) -> Iterator[bytes]:
    """Bytes that the encoding lacks stay invalid, so that they matter only in a used column."""
    try:
        if encoding is None or encoding in ("utf-8", "utf-8-sig"):
            yield from iter(partial(file.read, BLOCK_BYTES), b"")
        else:
            blocks = iter(partial(file.read, BLOCK_BYTES), b"")
            for text in codecs.iterdecode(blocks, encoding, "surrogateescape"):
                yield text.encode(errors="surrogatepass")
    except UnicodeError:
        raise unreadable(
            say("the data file is not {encoding} text", encoding=encoding), ENCODING_HINT
        ) from None
    except (EOFError, gzip.BadGzipFile, zlib.error):
        message = say("the data file is cut off, damaged or not a gzip archive")
        raise unreadable(message, say("copy or compress it again")) from None


def _head(blocks: Iterator[bytes]) -> bytes:
    """Enough of the file to hold its header."""
    head = b""
    for block in blocks:
        head += block
        if max(head.count(b"\n"), head.count(b"\r")) > HEADER_LINES:
            break
        if len(head) - max(head.rfind(b"\n"), head.rfind(b"\r")) > MAX_ROW_BYTES:
            raise row_too_long(len(head.splitlines()))
        if len(head) > 2 * MAX_ROW_BYTES:
            break
    return head.removeprefix("\ufeff".encode())


def _candidates(lines: list[str], delimiters: str) -> Iterator[Header]:
    for index, line in enumerate(lines[:HEADER_LINES]):
        for delimiter in sorted(delimiters, key=line.count, reverse=True):
            # A heading in quotes can span lines.
            rows = csv.reader(lines[index:], delimiter=delimiter, skipinitialspace=True)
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


def not_text(line: int, encoding: str | None) -> Refusal:
    message = say("this line is not text in the {encoding} encoding", encoding=encoding or "UTF-8")
    hint = say(
        "{encoding_hint}. Other kinds of file must end in .gz, .parquet or .xlsx",
        encoding_hint=ENCODING_HINT,
    )
    return unreadable(message, hint, Rows(1, (line,)))
