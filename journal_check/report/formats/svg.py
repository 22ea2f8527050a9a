"""One journal's flow of cases as STARD draws it, in black and white for a manuscript."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from journal_check.base.messages import Text, joined, say, say_n
from journal_check.base.problems import UsageError
from journal_check.base.text import one_line
from journal_check.report.formats import past_phrases, phrases, pictures, table_phrases
from journal_check.report.formats.lines import wrapped
from journal_check.report.model import JournalReport, Run, Status

_WIDTH, _MARGIN, _PADDING, _STEP = 640, 8, 8, 36
_FONT, _LINE = 14, 19
_LETTER = 0.66 * _FONT  # On the wide side, as the reader's font is not known.
_MOST_REASON, _MOST_RECORD = 400, 20


class _Frame(NamedTuple):
    centre: float
    top: float
    bottom: float


def render(report: Run) -> str:
    if len(report.journals) != 1:
        raise UsageError(f"a diagram draws one journal, and this run has {len(report.journals)}")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{diagram(report.journals[0])}\n'


def diagram(journal: JournalReport) -> str:
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
    SubElement(root, "title").text = str(say("Flow of cases"))
    SubElement(root, "rect", width="100%", height="100%", fill="#fff")
    style = {"font-family": "Arial, Helvetica, sans-serif", "font-size": str(_FONT), "fill": "#000"}
    drawing, bottom = SubElement(root, "g", style), 0.0
    if journal.tables and not journal.tables[0].where:
        bottom = _flow(drawing, journal)
    if journal.status is not Status.PASS or not bottom:
        # The picture travels alone, so it must not look checked when it is not.
        verdict = [(phrases.verdict(journal), True)]
        bottom = _box(drawing, _WIDTH / 2, bottom + _MARGIN, _WIDTH - 2 * _MARGIN, verdict).bottom
    if record := past_phrases.record(journal):
        texts = [(one_line(str(line), _MOST_REASON), False) for line in record[:_MOST_RECORD]]
        if more := len(record[_MOST_RECORD:]):
            texts.append((str(say_n("{n} more", "{n} more", more)), False))
        bottom = _box(
            drawing, _WIDTH / 2, bottom + _STEP / 2, _WIDTH - 2 * _MARGIN, texts, is_centred=False
        ).bottom
    height = f"{bottom + _MARGIN:g}"
    root.attrib.update(width=str(_WIDTH), height=height, viewBox=f"0 0 {_WIDTH} {height}")
    return tostring(root, "unicode").replace("##[", "##&#91;")


def _flow(drawing: Element, journal: JournalReport) -> float:
    table, stem = journal.tables[0].table, _WIDTH / 2
    assert table is not None
    steps = list(pictures.steps_out(journal))
    unknown = {phrases.gap_size(gap) for gap in journal.gaps if gap.kind == "unknown"}
    unknown.add(phrases.sized("unknown", journal.coverage.undeclared_rows))
    before = [text for step in steps if step[1] not in unknown for text in _step(*step[1:3])]
    after = [text for step in steps if step[1] in unknown for text in _step(*step[1:3])]
    if before or after:
        stem = 162
    expected = _counted(say("Expected cases"), phrases.number(journal.coverage.expected))
    if journal.coverage.surplus:
        expected.append((phrases.surplus(journal.coverage), False))
    first = _box(drawing, stem, _MARGIN, 300, expected)
    # STARD puts the cases with no result after the test, and all others before it.
    if before and after:
        tested = table.total + (journal.coverage.unknown or 0)
        first = _next_stage(drawing, first, before, _counted(say("Cases examined"), tested))
    counted = _next_stage(
        drawing, first, after or before, _counted(say("Counted cases"), table.total)
    )
    halves = (
        (table.warnings, ("TP", table.tp), ("FP", table.fp)),
        (table.silences, ("FN", table.fn), ("TN", table.tn)),
    )
    bottom = 0.0
    for centre, head, (size, *cells) in zip((162, 478), table_phrases.HEADS, halves, strict=False):
        half = _box(drawing, centre, counted.bottom + _STEP, 300, _counted(head, size))
        _arrow(drawing, counted, half)
        for shift, side_name, (name, n) in zip((-79, 79), table_phrases.SIDES, cells, strict=False):
            texts = [(side_name, False), (joined([name, n], " = "), True)]
            cell = _box(drawing, centre + shift, half.bottom + _STEP, 150, texts, least=3)
            _arrow(drawing, half, cell)
            bottom = max(bottom, cell.bottom)
    return bottom


def _next_stage(
    drawing: Element,
    above: _Frame,
    left_out: list[tuple[Text, bool]],
    texts: list[tuple[Text, bool]],
) -> _Frame:
    below = above.bottom
    if left_out:
        side = _box(drawing, 452, below + _MARGIN, 360, left_out, is_centred=False)
        _path(drawing, f"M{above.centre:g} {(side.top + side.bottom) / 2:g}H272m-7 -4l7 4l-7 4")
        below = side.bottom - _STEP + _MARGIN
    stage = _box(drawing, above.centre, below + _STEP, 300, texts)
    _arrow(drawing, above, stage)
    return stage


def _counted(label: Text, size: object) -> list[tuple[Text, bool]]:
    text = str(label)
    return [(text[0].upper() + text[1:], False), (joined(["n", size], " = "), True)]


def _step(label: Text, reason: Text) -> Iterator[tuple[Text, bool]]:
    yield label, True
    if reason:
        yield one_line(str(reason), _MOST_REASON), False


def _box(
    drawing: Element,
    centre: float,
    top: float,
    width: float,
    texts: Iterable[tuple[Text, bool]],
    is_centred: bool = True,
    least: int = 0,
) -> _Frame:
    """Each text is wrapped, and bold or not. The box is as tall as `least` lines, or taller."""
    room = int((width - 2 * _PADDING) / _LETTER)
    lines = [(line[1][0], is_bold) for text, is_bold in texts for line in wrapped(text, width=room)]
    height, left = max(len(lines), least) * _LINE + 2 * _PADDING, centre - width / 2
    place = {"x": left, "y": top, "width": width, "height": height}
    SubElement(drawing, "rect", {k: f"{v:g}" for k, v in place.items()}, fill="none", stroke="#000")
    x, anchor = (centre, "middle") if is_centred else (left + _PADDING, "start")
    for index, (line, is_bold) in enumerate(lines):
        y = top + (height - len(lines) * _LINE) / 2 + index * _LINE + _FONT
        style = {"text-anchor": anchor, "font-weight": "bold" if is_bold else "normal"}
        SubElement(drawing, "text", style, x=f"{x:g}", y=f"{y:g}").text = line
        drawing[-1].tail = "\n"  # So that copied text keeps its word breaks.
    return _Frame(centre, top, top + height)


def _arrow(drawing: Element, start: _Frame, end: _Frame) -> None:
    bend = end.top - _STEP / 2
    _path(
        drawing,
        f"M{start.centre:g} {start.bottom:g}V{bend:g}H{end.centre:g}V{end.top:g}m-4 -7l4 7l4 -7",
    )


def _path(drawing: Element, steps: str) -> None:
    SubElement(drawing, "path", d=steps, fill="none", stroke="#000")
