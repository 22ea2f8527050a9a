"""A frame in place of the file, and a dict in place of the journal."""

import re
from datetime import UTC, date, datetime

import nbclient
import nbformat
import numpy as np
import pandas as pd
import polars as pl
import pytest
import yaml
from packed import EVENTS, WARNINGS
from studies import DAYS, ROOT, SAMPLES, WEEK, cases, found, journal, quiet_at, write

import journal_check

JOURNAL = yaml.safe_load(journal(data=None))
COLUMNS = {"id": range(10), "event": EVENTS, "warning": WARNINGS}


@pytest.mark.parametrize(
    "frame",
    [
        pd.DataFrame(COLUMNS),
        pd.DataFrame(COLUMNS).set_index("id").astype({"event": bool, "warning": "category"}),
        pd.DataFrame(COLUMNS).astype(str).astype(object),
        pd.DataFrame(COLUMNS).convert_dtypes(dtype_backend="pyarrow").iloc[::-1],
        pl.DataFrame(COLUMNS),
        pl.DataFrame(COLUMNS).cast(pl.String).cast({"event": pl.Categorical}),
    ],
)
def test_a_frame_gives_the_report_of_its_file(frame, monkeypatch):
    monkeypatch.setattr("journal_check.sources.frame._BATCH_ROWS", 3)
    write("study.yaml", journal())
    write("cases.csv", cases())
    before, expected = repr(frame), journal_check.check("study.yaml").journals[0]
    for given in ("study.yaml", JOURNAL):
        checked = journal_check.check(given, data=frame).journals[0]
        assert (checked.groups, checked.requirements) == (expected.groups, expected.requirements)
        assert (checked.data.sha256, checked.data.rows) == (None, 10)
    assert repr(frame) == before


def test_a_line_is_the_number_of_the_row():
    frame = pd.DataFrame(COLUMNS, index=range(50, 60))
    frame.loc[52, "event"] = 7
    assert found(journal_check.check(JOURNAL, data=frame)) == ["invalid-value <frame>:3"]


@pytest.mark.parametrize(
    "frame",
    [
        pd.DataFrame({**COLUMNS, "event": [1, "yes"] * 5}),
        pd.DataFrame({**COLUMNS, "event": [2.5, True] * 5}),
        pd.DataFrame({**COLUMNS, "id": [object()] * 10}),
        pd.DataFrame(
            {**COLUMNS, "id": [datetime(2024, 1, 1), datetime(2024, 1, 1, tzinfo=UTC)] * 5}
        ),
        pl.DataFrame({**COLUMNS, "id": pl.Series([object() for _ in range(10)], dtype=pl.Object)}),
    ],
)
def test_mixed_objects_are_a_finding(frame):
    (finding,) = journal_check.check(JOURNAL, data=frame).findings
    assert "mixed or unknown types" in finding.message


def test_a_dict_may_hold_dates_and_numpy_numbers():
    as_dict = yaml.safe_load(quiet_at(DAYS, WEEK, data=None)[0])
    as_dict["counts"]["tn"] = np.int64(5)
    assert as_dict["coverage"]["to"] == date(2024, 1, 19)
    frame = pd.DataFrame({"event": 0, "warning": False}, index=pd.to_datetime(DAYS).rename("date"))
    assert journal_check.check(as_dict, data=frame).ok
    assert not journal_check.check(as_dict, data=frame.iloc[1:]).ok
    assert [f.check for f in journal_check.check(as_dict, data=frame.iloc[:0]).findings] == [
        "no-cases"
    ]
    assert "data is missing" in journal_check.check(as_dict).findings[0].message


@pytest.mark.parametrize(
    ("given", "options", "says"),
    [
        ([pd.DataFrame(COLUMNS)], {}, "data=frame"),
        ([None], {}, "a path or a dict"),
        ([JOURNAL], {"data": "cases.csv"}, "not a pandas or Polars"),
        ([JOURNAL], {"data": pl.LazyFrame(COLUMNS)}, "LazyFrame"),
        ([JOURNAL, JOURNAL], {"data": pd.DataFrame(COLUMNS)}, "one journal"),
        ([{"event": object()}], {}, "not plain data"),
        ([JOURNAL], {"exclude": 3}, "pattern"),
        ([JOURNAL], {"language": "xx"}, "choose from en"),
    ],
)
def test_a_wrong_argument(given, options, says):
    with pytest.raises(journal_check.UsageError, match=says):
        journal_check.check(*given, **options)


def test_to_frame_and_the_names_of_metrics():
    report = journal_check.check(SAMPLES / "wyckoff")
    frame = report.to_frame().set_index(["rule", "group"])
    assert len(frame) == 6
    assert frame.loc["rule", "held_out"][["tp", "fp", "precision"]].tolist() == [7, 34, 7 / 41]
    metrics = report.journals[0].groups[0].metrics
    assert metrics["PPV"] is metrics["positive predictive value"] is metrics["precision"]
    assert metrics["episode_recall"].value == 10 / 77
    assert "luck" not in metrics
    assert journal_check.check({}).to_frame().empty


def test_the_example_runs_in_a_notebook():
    page = (ROOT / "docs/command.md").read_text("utf-8")
    code = next(block for block in re.findall(r"(?s)```python\n(.*?)```", page) if "data=" in block)
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(source) for source in (code, "report")]
    )
    nbclient.NotebookClient(notebook, kernel_name="python3").execute()
    assert "40.00%" in notebook.cells[1].outputs[0].data["text/html"]
