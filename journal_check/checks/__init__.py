"""The checks, one function each. These modules import nothing slow, so `explain` is quick."""

from journal_check.checks import claims, counts, coverage, data, fields, gaps, selection
from journal_check.checks.registry import Check

CHECKS = {
    check.id: check
    for topic in (fields, data, counts, coverage, gaps, selection, claims)
    for check in vars(topic).values()
    if isinstance(check, Check)
}
