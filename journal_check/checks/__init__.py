"""The checks. These modules import nothing slow, so `explain` is quick."""

from journal_check.checks import (
    claims,
    counts,
    coverage,
    gaps,
    quotes,
    record,
    reproduce,
    rows,
    selection,
)
from journal_check.checks.catalogue import CATALOGUE, INVALID_VALUE
from journal_check.checks.registry import Check

_FUNCTIONS = (
    member
    for topic in (rows, counts, coverage, gaps, selection, claims, quotes, record, reproduce)
    for member in vars(topic).values()
    if isinstance(member, Check)
)
CHECKS = {check.id: check for check in (*CATALOGUE, rows.no_cases, INVALID_VALUE, *_FUNCTIONS)}
