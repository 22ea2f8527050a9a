"""The Python call."""

import dataclasses
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from studies import SAMPLES, cases, found, journal, run, write

import journal_check

UNTOUCHED = """
import gc, os, sys, threading, warnings
import pandera.config as pandera, pandas
pandera.CONFIG.validation_enabled = False
def state():
    return (dict(os.environ), gc.isenabled(), gc.get_threshold(), gc.get_freeze_count(),
            os.getcwd(), sys.getswitchinterval(), sys.stdout.encoding, threading.active_count(),
            repr(pandera.CONFIG), repr(pandera.get_config_context()))
before = state()
import journal_check
assert "missing-field" in {finding.check for finding in journal_check.check(sys.argv[1]).findings}
assert state() == before
"""


def test_a_report_is_frozen_and_shows_in_a_notebook():
    report = journal_check.check(SAMPLES / "smallest" / "study.yaml", str(SAMPLES / "finley"))
    assert (report.ok, report.findings, len(report.journals)) == (True, (), 2)
    assert report._repr_html_() == report.render("html")
    with pytest.raises(dataclasses.FrozenInstanceError):
        report.journals[0].status = "fail"
    with pytest.raises(ValueError, match="not a format"):
        report.render("pdf")


def test_a_path_that_is_not_there_raises():
    with pytest.raises(journal_check.UsageError, match="is not there"):
        journal_check.check("gone.yaml")


def test_it_prints_nothing_and_leaves_the_process_as_it_was():
    done = run(sys.executable, "-c", UNTOUCHED, str(SAMPLES))
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_threads_may_check_at_once():
    with ThreadPoolExecutor(4) as pool:
        reports = list(pool.map(journal_check.check, [SAMPLES / "broken"] * 4))
    assert [found(report) for report in reports] == [
        found(journal_check.check(SAMPLES / "broken"))
    ] * 4


def test_the_samples_show_what_they_say():
    report = journal_check.check(SAMPLES)
    outcomes = {
        checked.path.rpartition("sample_journals/")[2]: {f.check for f in checked.findings}
        for checked in report.journals
    }
    assert outcomes == {
        **{
            f"{name}/study.yaml": set()
            for name in ("two_groups", "smallest", "clinical", "wyckoff", "finley")
        },
        "broken/nine_in_ten.study.yaml": {"quote-mismatch"},
        "broken/recall_as_precision.study.yaml": {"claim-mismatch"},
        "broken/swapped_cells.study.yaml": {"count-mismatch"},
        "broken/hidden_false_alarms.study.yaml": {"selected-on-outcome"},
        "broken/looks_ahead.study.yaml": {"stale-cases"},
        "broken/only_the_hits.study.yaml": {"missing-field"},
    }


FIRST_CALLS = """
import os, sys, journal_check
from concurrent.futures import ThreadPoolExecutor
before = dict(os.environ)
assert all(r.ok for r in ThreadPoolExecutor(8).map(journal_check.check, [sys.argv[1]] * 8))
assert dict(os.environ) == before
"""


def test_first_calls_from_many_threads_leave_no_trace():
    sample = str(SAMPLES / "smallest")
    done = run(sys.executable, "-c", FIRST_CALLS, sample, PANDERA_USE_NARWHALS_BACKEND="True")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


@pytest.mark.parametrize("at_once", [3, 100])
def test_journals_checked_together_give_what_each_gives_alone(monkeypatch, at_once):
    monkeypatch.setattr("journal_check.pipeline._JOURNALS_AT_ONCE", at_once)
    write("cases.csv", cases())
    texts = [
        journal(),
        "{",
        journal(event="TODO"),
        journal(counts="{tp: 1, fn: 1, fp: 1, tn: 1, total: 5}"),
        journal(gaps="[{kind: lost}]"),
        journal(gaps=None),
        journal(event="TODO"),
    ]
    for number, text in enumerate(texts):
        write(f"{number}.study.yaml", text)
    together = [found(checked) for checked in journal_check.check().journals]
    assert together == [found(journal_check.check(f"{n}.study.yaml")) for n in range(len(texts))]
    assert [bool(checked) for checked in together] == [False, *[True] * 6]
