"""A text file as blocks of UTF-8."""

import codecs
from collections.abc import Iterator
from functools import partial
from typing import IO

from journal_check.base.messages import say
from journal_check.base.problems import Refusal, Rows
from journal_check.sources.records import MAX_ROW_BYTES, row_too_long
from journal_check.sources.sheet import HEADER_LINES, unreadable

BLOCK_BYTES = 2**22
_ENCODING_HINT = say(
    "save the file as UTF-8, or name its encoding in data.encoding: cp1251 for Russian "
    'Excel, cp1252 for Western Excel, utf-16 for "Unicode text"'
)


def utf8_blocks(file: IO[bytes], encoding: str | None) -> Iterator[bytes]:
    """Bytes that the encoding lacks stay invalid, so that they matter only in a used column."""
    blocks = iter(partial(file.read, BLOCK_BYTES), b"")
    if encoding in (None, "utf-8", "utf-8-sig"):
        yield from blocks
        return
    try:
        for text in codecs.iterdecode(blocks, str(encoding), "surrogateescape"):
            yield text.encode(errors="surrogatepass")
    except UnicodeError:
        message = say("the data file is not {encoding} text", encoding=encoding)
        raise unreadable(message, _ENCODING_HINT) from None


def head_of(blocks: Iterator[bytes]) -> bytes:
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
    return head.removeprefix(codecs.BOM_UTF8)


def not_text(line: int, encoding: str | None) -> Refusal:
    message = say("this line is not text in the {encoding} encoding", encoding=encoding or "UTF-8")
    hint = say(
        "{encoding_hint}. Another kind of file needs its extension, such as .gz or .xlsx",
        encoding_hint=_ENCODING_HINT,
    )
    return unreadable(message, hint, Rows(1, (line,)))
