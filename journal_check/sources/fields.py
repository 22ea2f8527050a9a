"""Parses a block of whole rows with pyarrow, after taking out what is not a case."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from journal_check.base.arrays import Ints, Mask, Octets, as_mask, octets_of, pieces
from journal_check.base.problems import PLACES_SHOWN, Rows
from journal_check.sources.quotes import CR, LF, QUOTE
from journal_check.sources.records import Records
from journal_check.sources.sheet import Batch, Header, Misfits

_FILLERS = b" \t\r\n\x1a\xc2\xa0"  # With the end-of-file mark of DOS, and a no-break space.


def parse_records(records: Records, header: Header, positions: Sequence[int]) -> Batch:
    if records.known_starts is None and (batch := _if_all_are_cases(records, header, positions)):
        return batch
    octets = records.quoting.unpadded(records.octets) if records.quoting else records.octets
    is_case = ~_are_blank(octets, records.starts, header.delimiter)
    is_case[0] &= records.lines[0] != header.line
    lines, text = records.lines, octets
    if not is_case.all():
        lines = (np.arange(lines.start, lines.stop) if isinstance(lines, range) else lines)[is_case]
        text = octets_of(pieces(octets, records.starts).filter(is_case))[0]
    if not len(lines):
        return Batch(lines, ())
    try:
        table = _parse(text, len(header.names), header.delimiter, positions, records)
    except pa.ArrowInvalid:
        evened = _even_out(octets, records, is_case, header)
        if isinstance(evened, Misfits):
            return Batch(lines, (), evened)
        table = _parse(evened, _named_width(header), header.delimiter, positions, records)
    if len(table) != len(lines):
        raise RuntimeError(f"pyarrow found {len(table)} rows where there are {len(lines)}")
    return Batch(lines, _columns_of(table))


def _if_all_are_cases(records: Records, header: Header, positions: Sequence[int]) -> Batch | None:
    """Most blocks have no header, no blank row and no misfit, which their cells alone can show."""
    if records.lines[0] == header.line:
        return None
    try:
        table = _parse(records.octets, len(header.names), header.delimiter, positions, records)
    except pa.ArrowInvalid:
        return None
    columns = _columns_of(table)
    is_whole = len(table) == len(records.lines) and any(map(_is_filled, columns))
    return Batch(records.lines, columns) if is_whole else None


def _is_filled(column: pa.Array) -> bool:
    """Whether each cell is known to start with something other than a space."""
    octets, starts = octets_of(column)
    if not (starts[1:] > starts[:-1]).all():
        return False
    firsts = octets.take(starts[:-1])
    return bool(firsts.min() > ord(" ") and firsts.max() < 128)


def _columns_of(table: pa.Table) -> list[pa.Array]:
    return [c.chunk(0) if c.num_chunks == 1 else c.combine_chunks() for c in table]


def _parse(
    text: Octets, width: int, delimiter: str, positions: Sequence[int], records: Records
) -> pa.Table:
    used, quoted = [str(position) for position in positions], records.quoting is not None
    names = [str(position) for position in range(width)]
    return csv.read_csv(
        pa.py_buffer(text),
        csv.ReadOptions(use_threads=False, block_size=len(text) + 1, column_names=names),
        csv.ParseOptions(delimiter=delimiter, quote_char=quoted and '"', newlines_in_values=quoted),
        csv.ConvertOptions(include_columns=used, column_types=dict.fromkeys(used, pa.binary())),
    )


def _are_blank(octets: Octets, starts: Ints, delimiter: str) -> Mask:
    """Which pieces hold nothing but separators, spaces and empty quotes."""
    may_fill = np.zeros(256, bool)
    may_fill[[*_FILLERS, QUOTE, ord(delimiter)]] = True
    first = octets.take(starts[:-1], mode="clip")
    blank: Mask = (first == LF) | (first == CR) | (starts[:-1] == starts[1:])
    second = octets.take(starts[:-1] + 1, mode="clip")
    unsure = may_fill.take(first) & (may_fill.take(second) | (np.diff(starts) == 1)) & ~blank
    if unsure.any():
        space = r"(?:[ \t\r\n\x1a]|\xc2\xa0)*"
        field = f'{space}(?:"{space}"{space})?'
        pattern = rf"^{field}(?:\x{ord(delimiter):02x}{field})*$"
        candidates = pieces(octets, starts).filter(unsure)
        blank[unsure] = as_mask(pc.match_substring_regex(candidates, pattern))
    return blank


def _named_width(header: Header) -> int:
    return max(position for position, name in enumerate(header.keys) if name) + 1


def _even_out(octets: Octets, records: Records, is_case: Mask, header: Header) -> Octets | Misfits:
    """Cuts the cases to the header's last named column, unless one is short or has more in it."""
    separators = np.flatnonzero(octets == ord(header.delimiter))
    if records.quoting:
        separators = separators[records.quoting.outside(separators)]
    firsts = np.searchsorted(separators, records.starts)
    widths, line_ends = np.diff(firsts) + 1, records.starts[1:] - 1
    separators = np.append(separators, 0)

    def end_of_field(number: int) -> Ints:
        return np.where(
            widths > number, separators.take(firsts[:-1] + number - 1, mode="clip"), line_ends
        )

    def split_at(cuts: Ints) -> Ints:
        return np.append(np.stack([records.starts[:-1], cuts], axis=1), len(octets))

    named = _named_width(header)
    tails = split_at(end_of_field(len(header.names)))
    misfit = is_case & ((widths < named) | ~_are_blank(octets, tails, header.delimiter)[1::2])
    if len(rows := np.flatnonzero(misfit)):
        lines = tuple(int(records.lines[row]) for row in rows[:PLACES_SHOWN])
        return Misfits(Rows(len(rows), lines), int(widths[rows[0]]))
    cuts, octets = end_of_field(named), octets.copy()
    octets[cuts] = LF
    return octets_of(pieces(octets, split_at(cuts + 1)).take(2 * np.flatnonzero(is_case)))[0]
