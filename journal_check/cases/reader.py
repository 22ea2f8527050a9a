"""Streams the used columns of the data file through the decoder, a batch to a thread."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from zoneinfo import ZoneInfo

import pyarrow as pa

from journal_check.base.arrays import WORKERS, octets_of
from journal_check.base.messages import say, say_n
from journal_check.base.problems import PLACES_SHOWN, Refusal, Rows, fault
from journal_check.cases.columns import find_columns, needs_of
from journal_check.cases.decoder import Decoder, Piece
from journal_check.cases.model import Cases
from journal_check.journal.model import Journal
from journal_check.sources.blocks import not_text
from journal_check.sources.sheet import SPACES_HINT, Batch, Header, Job, Misfits, Source


def read_cases(
    journal: Journal, source: Source, zone: ZoneInfo | None, keeps_id_texts: bool = False
) -> Cases:
    with source.open(journal.data, needs_of(journal)) as sheet:
        columns = find_columns(journal, sheet.header, source.may_quote)
        decoder = Decoder(journal, columns, zone, keeps_id_texts)
        jobs = sheet.jobs(list(columns.positions.values()))
        results = list(_streamed(partial(_read_batch, decoder), jobs))
        sha256 = sheet.sha256()
    if misfits := [result for result in results if isinstance(result, Misfits)]:
        raise _wrong_width(misfits, sheet.header)
    cases = decoder.join([result for result in results if isinstance(result, Piece)])
    return cases._replace(sheet=sheet.name, sha256=sha256)


def _streamed[T](work: Callable[[Job], T], jobs: Iterator[Job]) -> Iterator[T]:
    """In order, with only a few batches in memory at a time."""
    pending: deque[Future[T]] = deque()
    with ThreadPoolExecutor(WORKERS) as pool:
        try:
            for job in jobs:
                pending.append(pool.submit(work, job))
                if len(pending) > 2 * WORKERS:
                    yield pending.popleft().result()
        except Refusal:
            # An earlier batch's refusal comes first, however many threads there are.
            for future in pending:
                future.result()
            raise
        yield from (future.result() for future in pending)


def _read_batch(decoder: Decoder, job: Job) -> Piece | Misfits | None:
    batch = job()
    if batch.misfits or not len(batch.lines):
        return batch.misfits
    return decoder.decode(batch.lines, decoded_columns(batch, decoder.journal.data.encoding))


def decoded_columns(batch: Batch, encoding: str | None) -> list[pa.Array]:
    try:
        return [_as_string(c) if c.type == pa.binary() else c for c in batch.columns]
    except pa.ArrowInvalid:
        rows = zip(*(c.to_pylist() for c in batch.columns if c.type == pa.binary()), strict=True)
        texts = (b" ".join(filter(None, row)) for row in rows)
        row = next(
            n for n, text in enumerate(texts) if text.decode(errors="replace").encode() != text
        )
        raise not_text(int(batch.lines[row]), encoding) from None


def _as_string(column: pa.Array) -> pa.Array:
    # Arrow checks each cell apart, which ASCII does not need.
    is_ascii = octets_of(column)[0].max(initial=0) < 128
    return column.view(pa.string()) if is_ascii else column.cast(pa.string())


def _wrong_width(misfits: list[Misfits], header: Header) -> Refusal:
    lines = [line for misfit in misfits for line in misfit.rows.lines][:PLACES_SHOWN]
    rows = Rows(sum(misfit.rows.count for misfit in misfits), tuple(lines))
    width, expected = misfits[0].first_width, len(header.names)
    message = say_n(
        "this row has {n} field, but the header has {expected}",
        "this row has {n} fields, but the header has {expected}",
        width,
        expected=expected,
    )
    if header.delimiter == " ":
        hint = SPACES_HINT
    elif width > expected:
        hint = say("quote any value that holds the separator, or give the extra column a name")
    else:
        hint = say(
            "give each row every column; delete it if it is a note, or a totals or units row"
        )
    return Refusal(fault("malformed-row", rows, message, hint))
