"""Says which cell each number of a 2x2 table is."""

from collections.abc import Sequence

from journal_check.stats.table import Table
from journal_check.writeups.grammar.kinds import CueKind
from journal_check.writeups.grammar.matrices import Arrangement, Matrix, sides_of
from journal_check.writeups.grammar.quotes import Quote
from journal_check.writeups.grammar.statements import Statement
from journal_check.writeups.judging.holding import Tables
from journal_check.writeups.judging.model import Subject
from journal_check.writeups.readers.passages import Passage

About = tuple[Statement, Quote, Subject]


def arranged(quotes: Sequence[About], passage: Passage, tables: Tables) -> list[About]:
    """Without the numbers of a bare 2x2 table that nothing shows to be a confusion matrix."""
    result = []
    for statement, quote, subject in quotes:
        if matrix := quote.matrix:
            counts = [count for _, count in matrix.counts]
            of_that_size = tables.by_total.get(sum(count.whole_number for count in counts))
            if not (
                matrix.is_labelled or of_that_size or _is_called_one(matrix, statement, passage)
            ):
                continue
            near = [each.evidence.table for each in (tables.of(subject), of_that_size) if each]
            best = max(matrix.arrangements, key=lambda cells: _agreement(matrix, cells, near))
            place = next(place for place, count in enumerate(counts) if count is quote.number)
            quote = quote._replace(
                metrics=(best[place],), text=f"{best[place].upper()} {quote.text}"
            )
        result.append((statement, quote, subject))
    return result


def _is_called_one(matrix: Matrix, statement: Statement, passage: Passage) -> bool:
    texts = (
        statement.text,
        *matrix.labels,
        passage.caption,
        *passage.lead_ins,
        *passage.headings[:1],
    )
    return any(cue.kind is CueKind.MATRIX for text in texts for cue in sides_of(text))


def _agreement(matrix: Matrix, cells: Arrangement, tables: Sequence[Table]) -> tuple[int, int]:
    """How many of its numbers are right in the best of the tables, and how near the rest come."""
    counts = [count.whole_number for _, count in matrix.counts]
    errors = [
        [abs(getattr(table, cell) - count) for cell, count in zip(cells, counts, strict=True)]
        for table in tables
    ]
    return max(((each.count(0), -sum(each)) for each in errors), default=(0, 0))
