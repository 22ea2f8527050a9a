"""Refreshes the journal's claims."""

import re
from collections.abc import Iterator

from journal_check.base.problems import Edit
from journal_check.base.text import KeyPath
from journal_check.journal.model import Journal
from journal_check.stats.claims import Claim, Evidence, judge
from journal_check.stats.figures import offered
from journal_check.updating.figures import new_counts, restatement

_NUMBER = re.compile(r"[-+−]?(?:\d*[.,])?\d+(?:[eE][-+]?\d+)?")


def claim_edits(
    journal: Journal, claim: Claim, old: Evidence, new: Evidence
) -> Iterator[Edit | KeyPath]:
    """A key alone is a claim that is left for the author."""
    if not old.can_judge(claim.metric):  # The old episodes were never written down.
        yield from [] if judge(claim, new).is_right else [claim.key]
        return
    verdict = judge(claim, old)
    if not verdict.is_right:
        return
    key = (*claim.key, "value") if journal.tree.find((*claim.key, "value")) else claim.key
    figures = [claim.figure, *(claim.ends or ())]
    typed = [found[0] if (found := _NUMBER.search(figure.text)) else "" for figure in figures]
    mark = "," if "," in claim.figure.text else "."
    if not (restated := restatement(verdict, new, typed, mark)):
        yield from [Edit(key, "undefined")] if not claim.ends else [claim.key]
        return
    texts = [
        _NUMBER.sub(text, f.text, count=1)
        for f, text in zip(figures, (restated.value, *restated.ends), strict=True)
    ]
    if "/" in claim.figure.text:
        counts = [int(part) for part in claim.figure.text.replace("−", "-").split("/")]
        texts[0] = "{}/{}".format(*new_counts(verdict, new, counts) or counts)
    elif claim.figure.value is None:
        texts[0] = offered(judge(claim, new).true, claim.metric, claim.figure)
    yield Edit(key, texts[0])
    for index, text in enumerate(texts[1:]):
        is_safe = "," not in text or "," in figures[index + 1].text
        yield Edit((*claim.key, "interval", index), text if is_safe else text.replace(",", "."))
    if not restated.is_complete:
        yield (*claim.key, "interval")
