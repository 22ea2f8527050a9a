"""Cuts a stream of delimited text into blocks of whole rows, and gives each row its line."""

from codecs import BOM_UTF8 as BOM
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from journal_check.base.arrays import Ints, Octets
from journal_check.base.messages import say
from journal_check.base.problems import Refusal, Rows, fault
from journal_check.sources.quotes import CR, LF, Quoting, scan_quotes
from journal_check.sources.sheet import Lines, require_few_rows, unreadable

MAX_ROW_BYTES = 16 * 2**20

_QUOTE_HINT = say('close the quote; inside a quoted cell, write a quote twice: "5"" disk"')


@dataclass
class Records:
    octets: Octets
    lines: Lines
    quoting: Quoting | None = None
    known_starts: Ints | None = None  # With no quote and no CR, they are seldom needed.

    @property
    def starts(self) -> Ints:
        """Of each row, with one more for the end."""
        if self.known_starts is None:
            self.known_starts = np.append(0, _line_ends(self.octets, has_cr=False) + 1)
        return self.known_starts


def split_records(blocks: Iterator[bytes], line: int, delimiter: str | None) -> Iterator[Records]:
    """The first block starts a row, on `line`. With no delimiter, quotes join no lines."""
    rest, rows = b"", 0
    for block in _ending_in_a_line_end(blocks):
        text = rest + block
        if BOM[0] in text:  # Joined exports have one at the start of a row.
            text = text.replace(BOM, b"")
        records, line = _whole_records(text, line, delimiter)
        rest = text[len(records.octets) :]
        if len(rest) > MAX_ROW_BYTES:
            raise _unclosed(line) if b"\n" in rest or b"\r" in rest[:-1] else row_too_long(line)
        rows += len(records.lines)
        require_few_rows(rows - 1)
        if len(records.lines):
            yield records
    if rest:
        raise _unclosed(line)


def _ending_in_a_line_end(blocks: Iterator[bytes]) -> Iterator[bytes]:
    last = next(blocks, b"")
    for block in blocks:
        yield last
        last = block
    yield last if last.endswith(b"\n") else last + b"\n"


def _whole_records(text: bytes, line: int, delimiter: str | None) -> tuple[Records, int]:
    """The rows that end in `text`, and the line on which the rest starts."""
    octets = np.frombuffer(text, np.uint8)
    if len(text) <= MAX_ROW_BYTES and b"\r" not in text and b'"' not in text:
        whole = octets[: text.rfind(b"\n") + 1]
        next_line = line + int(np.count_nonzero(whole == LF))
        return Records(whole, range(line, next_line)), next_line
    ends = _line_ends(octets, b"\r" in text)
    lines: Lines = range(line, line + len(ends) + 1)
    quoting = None
    if delimiter and len(ends) and b'"' in text:
        quoting = scan_quotes(octets[: ends[-1] + 1], ord(delimiter))
        if not (ends_row := quoting.outside(ends)).all():
            ends = ends[ends_row]
            lines = np.concatenate([[line], line + 1 + np.flatnonzero(ends_row)])
        if quoting.stray is not None:
            at = Rows(1, (int(lines[np.searchsorted(ends, quoting.stray)]),))
            message = say("a quote in this row is not closed, or has text straight after it")
            raise Refusal(fault("malformed-row", at, message, _QUOTE_HINT))
    starts = np.concatenate([[0], ends + 1])
    if starts[-1] > MAX_ROW_BYTES and (too_long := np.diff(starts) > MAX_ROW_BYTES).any():
        raise row_too_long(int(lines[too_long.argmax()]))
    return Records(octets[: starts[-1]], lines[:-1], quoting, starts), int(lines[-1])


def _line_ends(octets: Octets, has_cr: bool) -> Ints:
    is_end = octets == LF
    if has_cr:
        # A CR at the very end may have its LF in the next block.
        is_end[:-1] |= (octets[:-1] == CR) & ~is_end[1:]
    return np.flatnonzero(is_end)


def _unclosed(line: int) -> Refusal:
    message = say("a quote opens in this row and is never closed")
    return Refusal(fault("malformed-row", Rows(1, (line,)), message, _QUOTE_HINT))


def row_too_long(line: int) -> Refusal:
    hint = say("keep large values out of the file of cases")
    return unreadable(say("this row is over 16 MB"), hint, Rows(1, (line,)))
