"""Journals that were stored with a release go on giving the report that they gave then."""

import json
import shutil
from pathlib import Path

import pytest
from studies import ROOT

import journal_check

# Wording may change, and so may how far a requirement counts as verified.
_FREE = {"message", "hint", "version", "skipped", "note", "state", "is_unmet", "unread_percentages"}


def kept(old, new, path=()):
    """Every key of the old report is there, and every count and figure is the same."""
    if isinstance(old, dict):
        for key, value in old.items():
            assert key in new, path
            if key not in _FREE and not (key == "bounds" and value is None):
                kept(value, new[key], (*path, key))
    elif path[-1:] == ("quotes",):  # More may be read.
        figures = {(quote["line"], quote["metric"], quote["value"]) for quote in new}
        asserted = [quote for quote in old if quote["metric"] != "prevalence"]  # Not supposed.
        assert {(quote["line"], quote["metric"], quote["value"]) for quote in asserted} <= figures
        assert all(quote.keys() <= new[0].keys() for quote in old)
    elif isinstance(old, list):
        assert len(new) == len(old) or path[-1] in ("raters", "requirements"), path
        for number, pair in enumerate(zip(old, new, strict=False)):
            kept(*pair, (*path, number))
    elif isinstance(old, float):
        assert new == pytest.approx(old, rel=1e-9), path
    elif old is not None or path[-1] != "interval":
        assert new == old, path


@pytest.mark.parametrize(
    "release", sorted((ROOT / "tests" / "released").iterdir()), ids=lambda p: p.name
)
def test_a_release_still_opens(monkeypatch, release):
    monkeypatch.chdir(release)
    old = json.loads((release / "report.json").read_text("utf-8"))
    kept(old, json.loads(journal_check.check().render("json")))


def test_a_seal_of_the_first_version_still_opens_and_still_guards(monkeypatch):
    shutil.copytree(ROOT / "tests" / "sealed", "study")
    monkeypatch.chdir("study")
    assert {
        (each.findings, each.seal.since is None) for each in journal_check.check().journals
    } == {((), False)}
    Path("cases.csv").write_text(Path("cases.csv").read_text().replace("north,1,1", "north,0,1", 1))
    for report in journal_check.check().journals:
        assert "unrecorded-change" in {finding.check for finding in report.findings}
