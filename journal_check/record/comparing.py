"""Sets a journal and its rows beside their seal."""

from journal_check.base.problems import Fault, Invalid
from journal_check.journal.model import Journal
from journal_check.record.history import History
from journal_check.record.rows import RowRecord
from journal_check.record.seal import read_seal
from journal_check.record.terms import changed_terms


def history_of(
    journal: Journal, rows: RowRecord | None, is_being_updated: bool
) -> tuple[History, list[Fault]]:
    history = History(rows_now=rows.sealed() if rows and is_being_updated else None)
    if not journal.has_seal:
        return history, []
    try:
        seal = read_seal(journal.value_at(("seal",)))
    except Invalid as cause:
        return history, [cause.at(("seal",))]
    # A term that was refused has a finding of its own, and is not known to have changed.
    are_terms_known = journal.says_how_to_count and all(
        entry.written.date and entry.written.changed for entry in journal.revisions
    )
    changed = changed_terms(journal, seal.terms) if are_terms_known else set()
    if rows:
        changed |= rows.changes_since(seal.rows)
    return history._replace(
        seal=seal, changed=frozenset(changed), are_rows_compared=bool(rows and are_terms_known)
    ), []
