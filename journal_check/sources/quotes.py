"""Which bytes of delimited text lie inside quotes, by the rules of `csv.reader(strict=True)`.

pyarrow drops rows without a word after a broken quote, so quotes are checked before it parses.
"""

from typing import NamedTuple

import numpy as np

from journal_check.base.arrays import Ints, Mask, Octets, runs_of

QUOTE, SPACE, LF, CR = b'" \n\r'


class Quoting(NamedTuple):
    """Runs of quotes, and what each does."""

    starts: Ints
    inside_after: Mask
    stray: int | None  # The first closing quote that does not end its field.
    padded: tuple[Ints, Ints]  # Opening quotes after spaces: the field's start, and the quote.

    def outside(self, positions: Ints) -> Mask:
        before = np.searchsorted(self.starts, positions)
        inside: Mask = np.concatenate([[False], self.inside_after])[before]
        return ~inside

    def unpadded(self, octets: Octets) -> Octets:
        """With each opening quote moved to the start of its field, where pyarrow looks for it."""
        fields, quotes = (places[self.padded[1] < len(octets)] for places in self.padded)
        if len(quotes):
            octets = octets.copy()
            octets[fields], octets[quotes] = QUOTE, SPACE
        return octets


def scan_quotes(octets: Octets, delimiter: int) -> Quoting:
    """`octets` starts at the start of a row."""
    starts, stops = runs_of(octets == QUOTE)
    # Index -1 and the end both land on the added line end.
    text = np.append(octets, np.uint8(LF))
    before, after = starts - 1, stops
    if delimiter != SPACE:
        before, after = _past_spaces(text, before, after)
    is_edge = np.zeros(256, bool)
    is_edge[[delimiter, LF, CR]] = True
    starts_field, ends_field = is_edge.take(text.take(before)), is_edge.take(text.take(after))

    # An even run changes nothing. An odd run at the start of a field opens or closes.
    # Any other odd run leaves us outside: it closes, or it is plain text, as in 5" disk.
    odd = ((stops - starts) & 1).astype(bool)
    toggles = np.cumsum(odd & starts_field, dtype=np.int32)
    toggles -= np.maximum.accumulate(toggles * (odd & ~starts_field))
    inside_after = (toggles & 1).astype(bool)
    inside_before = np.concatenate([[False], inside_after])[:-1]

    opens = starts_field & ~inside_before
    stray = (inside_before | opens) & ~inside_after & ~ends_field
    padded = opens & (before + 1 < starts)
    first_stray = int(starts[stray.argmax()]) if stray.any() else None
    return Quoting(starts, inside_after, first_stray, (before[padded] + 1, starts[padded]))


def _past_spaces(text: Octets, before: Ints, after: Ints) -> tuple[Ints, Ints]:
    left, right = text.take(before) == SPACE, text.take(after) == SPACE
    if left.any() or right.any():
        starts, stops = runs_of(text == SPACE)
        before, after = before.copy(), after.copy()
        before[left] = starts[np.searchsorted(stops, before[left] + 1)] - 1
        after[right] = stops[np.searchsorted(starts, after[right])]
    return before, after
