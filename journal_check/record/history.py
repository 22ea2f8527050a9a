"""What a journal's seal shows of its past."""

from typing import NamedTuple

from journal_check.base.messages import Message, listing, say
from journal_check.record.seal import Seal, SealedRows
from journal_check.stats.table import Table

CHANGES = {
    "event": say("the event's definition"),
    "rule": say("a rule"),
    "selection": say("which cases are counted"),
    "labels": say("old labels"),
    "warnings": say("old warnings"),
    "counts": say("the counts"),
    "revisions": say("the list of revisions"),
}


class History(NamedTuple):
    seal: Seal | None = None
    changed: frozenset[str] = frozenset()  # Since the seal, other than by growth.
    are_rows_compared: bool = False
    rows_now: SealedRows | None = None  # For `update` to seal.

    @property
    def may_look_ahead(self) -> bool:
        return "warnings" in self.changed and self.changed.isdisjoint({"rule", "selection"})

    def since(self, now: Table) -> Table | None:
        """The cases that were added, or became known, after the seal or the last revision."""
        if self.seal is None or self.changed:
            return None
        return Table(
            *(new - old for new, old in zip(now.cells, self.seal.first.cells, strict=True))
        )


NO_HISTORY = History()


def in_order(changed: frozenset[str]) -> list[str]:
    return [name for name in CHANGES if name in changed]


def in_words(changed: frozenset[str]) -> Message:
    return listing([CHANGES[name] for name in in_order(changed)])


LOOKS_AHEAD = say("old warnings changed though the rule did not, so the rule may look ahead")
