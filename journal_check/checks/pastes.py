"""Gap entries that an author can paste. The reason is left for them to write."""

from itertools import groupby, islice

from journal_check.base.problems import PLACES_SHOWN
from journal_check.base.text import yaml_text
from journal_check.coverage.model import STRETCHES_KEPT, Holes, Stretch


def unknown_gap(cases: int) -> str:
    return f"- {{kind: unknown, cases: {cases}, reason: TODO}}"


def absent_series(names: tuple[str, ...]) -> str:
    listed = ", ".join(map(yaml_text, names))
    return f"- {{kind: absent, cases: unknown, reason: TODO, where: {{series: [{listed}]}}}}"


def absent_gaps(holes: Holes) -> tuple[str, ...]:
    """A few ranges for each of a few series."""
    by_series = islice(groupby(holes.stretches, lambda stretch: stretch.series), PLACES_SHOWN)
    lines = [
        _entry(stretch)
        for _, stretches in by_series
        for stretch in islice(stretches, 2 * PLACES_SHOWN)
    ]
    if more := holes.stretch_count - len(lines):
        lines.append(f"# and {more:,} more; --format json lists up to {STRETCHES_KEPT:,}")
    return tuple(lines)


def _entry(stretch: Stretch) -> str:
    start, end = yaml_text(stretch.start), yaml_text(stretch.end)
    where = f"time: {start}" if start == end else f"time: {{from: {start}, to: {end}}}"
    if stretch.series is not None:
        where = f"series: {yaml_text(stretch.series)}, {where}"
    cases = stretch.slots or "unknown"
    return f"- {{kind: absent, cases: {cases}, reason: TODO, where: {{{where}}}}}"
