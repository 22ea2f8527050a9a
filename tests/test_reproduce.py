"""`reproduce` accuses every leaky rule and no honest one, and nothing else runs a script."""

import gzip
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from studies import COMMAND, SAMPLES, found, journal, run, write

import journal_check
from journal_check.pipeline import examine
from journal_check.repository.discover import Target
from journal_check.reproducing import run as running
from journal_check.reproducing.inputs import read_input

FRAME = "pd.read_parquet(source) if source.endswith('parquet') else pd.read_csv(source)"
SCRIPT = f"""
raw, parts = {FRAME}, []
for name, b in raw.sort_values("time").groupby("ticker"):
    c = b.close
    ahead = c.shift(-3)
    event = (ahead > c).astype("Int64").mask(ahead.isna())
    parts.append(pd.DataFrame(dict(ticker=name, time=b.time, event=event, warning=(RULE).astype(int))))
pd.concat(parts).dropna().to_csv(target, index=False)
"""
HONEST = [
    "c > c.shift(1)",
    "c < c.rolling(5).min().shift(1)",
    "c > c.ewm(span=8).mean()",
    "c > c.expanding().median()",
    "c == c.cummax()",
    "c.pct_change().rolling(4).std() > 0.01",
    "(c.diff() < 0) & (c.diff().shift(1) < 0)",
    "b.volume > 1.2 * b.volume.rolling(6).mean()",
    "c.rolling(7).rank() <= 2",
    "c > raw.groupby('time').close.mean().shift(1).reindex(b.time).values",
]
LEAKY = [
    "c < c.shift(-1)",
    "(c > c.shift(1)) & ~(c.shift(-1) < c)",
    "c > c.mean()",
    "c > c.rolling(5, center=True).mean()",
    "c == c.rolling(7, center=True).min()",
    "c.rank(pct=True) > 0.7",
    "(b.volume - b.volume.mean()) / b.volume.std() > 0.3",
    "c.mask(c.index % 3 == 0).bfill() > c",
    "c > c.groupby(np.arange(len(c)) // 10).transform('last')",
    "b.volume.shift(-2) > b.volume",
]


def prices(style):
    dice = np.random.default_rng(style)
    times = pd.date_range("2024-01-01", periods=120, freq="5min" if style % 2 else "D").astype(str)
    frames = [
        pd.DataFrame(
            dict(  # noqa: C408
                ticker=name,
                time=times,
                close=(100 * np.exp(dice.normal(0, 0.012, 120).cumsum())).round(2),
                volume=dice.integers(100, 999, 120),
            )
        )
        for name in "ABC"[: 1 + 2 * (style % 3 > 0)]
    ]
    frame = pd.concat(frames, ignore_index=True)
    return frame[::-1] if style % 4 > 1 else frame


@pytest.fixture
def labelled(command, monkeypatch):
    """The script runs in this process: starting Python 21 times for each rule would take minutes."""

    def labelled(rule, style=0, script=SCRIPT, more="", **keys):
        def label(_command, _folder, source, target, _may_quote):
            exec(
                script.replace("RULE", rule),
                {"pd": pd, "np": np, "source": str(source), "target": target},
            )

        monkeypatch.setattr(running, "run_script", label)
        frame, name = prices(style), "bars.parquet" if style % 5 > 2 else "bars.csv"
        frame.to_parquet(name, index=False) if name.endswith("parquet") else frame.to_csv(
            name, index=False
        )
        label("", "", name, "cases.csv", True)
        coverage = (
            f"{{population: Bars, expected: {len(pd.read_csv('cases.csv'))}, from: 2024-01-01}}"
        )
        reproduce = f"\n  run: label {{input}} {{output}}\n  input: {name}{more}"
        write(
            "study.yaml",
            journal(
                counts=None,
                data="{path: cases.csv, series: ticker}",
                coverage=coverage,
                reproduce=reproduce,
                **keys,
            ),
        )
        command("update")
        return command("reproduce", "study.yaml")

    return labelled


def checked():
    return journal_check.check("study.yaml").journals[0]


@pytest.mark.parametrize(("style", "rule"), list(enumerate(HONEST)))
def test_an_honest_rule_is_not_accused(labelled, style, rule):
    assert (labelled(rule, style).status, checked().reproduction.trials, found(checked())) == (
        0,
        20,
        [],
    )


@pytest.mark.parametrize(("style", "rule"), list(enumerate(LEAKY)))
def test_a_leaky_rule_is_accused(labelled, style, rule):
    result = labelled(rule, style)
    assert (result.status, "looks-ahead" in result.out, checked().reproduction.trials) == (
        1,
        True,
        None,
    )


def test_a_waived_leak_is_told_and_needs_its_waiver(labelled):
    assert labelled(LEAKY[0], ignore="{looks-ahead: It is a study of troughs}").status == 0
    assert 'look-ahead seen in "rule", and waived' in " ".join(
        journal_check.check().render().split()
    )
    write("study.yaml", Path("study.yaml").read_text().replace("ignore:", "notes:"))
    assert [each.check for each in checked().findings] == ["looks-ahead"]


def test_no_where_the_horizon_is_not_over(labelled):
    assert (
        "unsettled-label"
        in labelled(HONEST[0], script=SCRIPT.replace(".mask(ahead.isna())", "")).out
    )


@pytest.mark.parametrize(("more", "status"), [("", 1), ("\n  from: 2024-04-01", 0)])
def test_a_rule_that_was_fitted_on_earlier_rows(labelled, more, status):
    assert labelled("b.volume > b.volume[b.time < '2024-04'].mean()", more=more).status == status


def test_a_script_that_reads_another_copy(labelled):
    assert "not-reproduced" in labelled(HONEST[0], script="source = 'bars.csv'" + SCRIPT).out


AWK = """BEGIN { FS = ";"; print "date,event,warning" > out }
NR > 2 { print day "," ($3 + 0 > last) "," (RULE) > out }
NR > 1 { before = last; last = $3 + 0; day = $1 }
"""


@pytest.fixture
def awk(command):
    def awk(rule="last > before", run="awk -v out={output} -f label.awk {input}"):
        rows = (f'{row.time};"a;\n""b""";{row.close}\r\n' for row in prices(0).itertuples())
        write("bars.csv", "date;note;close\r\n" + "".join(rows).replace(";\n", " "))
        write("label.awk", AWK.replace("RULE", rule))
        subprocess.run(["awk", "-v", "out=cases.csv", "-f", "label.awk", "bars.csv"], check=True)
        coverage = "{population: Days, from: 2024-01-01, to: 2024-04-28, every: 1d}"
        write(
            "study.yaml",
            journal(counts=None, coverage=coverage, reproduce=f"\n  run: {run}\n  input: bars.csv"),
        )
        command("update")
        return command("reproduce", "study.yaml")

    return awk


@pytest.mark.parametrize(("rule", "status"), [("last > before", 0), ("$3 + 0 > before", 1)])
def test_a_script_that_is_not_python(awk, rule, status):
    assert awk(rule).status == status


@pytest.mark.parametrize(
    ("file", "more", "is_stale"),
    [
        ("label.awk", "# A note\n", True),
        ("bars.csv", "\n", True),
        ("cases.csv", "\n", True),
        ("study.yaml", "  uses: cases.csv\n", True),
        ("study.yaml", "title: New\n", False),
    ],
)
def test_what_makes_a_run_stale(awk, command, file, more, is_stale):
    awk()
    text = Path(file).read_bytes().decode()
    write(file, text.replace("  done:", f"{more}  done:") if "uses" in more else text + more)
    assert ("stale-cases" in command("--changed", file).out) == is_stale


def test_line_ends_make_no_difference(awk):
    awk()
    for name in ("label.awk", "bars.csv", "cases.csv"):
        text = Path(name).read_text()
        write(name, text if name == "bars.csv" else text.replace("\n", "\r\n"))
    assert found(checked()) == []


@pytest.mark.parametrize(
    ("run", "says"),
    [
        ("no-such-program {input}", "cannot be run"),
        ("sh -c 'echo Out of luck; exit 4'", "status 4: Out of luck"),
        ("sh -c true", "wrote no output"),
        ("touch {output}", "is empty"),
        ("cp {input} {output}", "cannot be read"),
        ("sh -c 'head -9 cases.csv > $0' {output}", "lacks or changes 111 cases"),
        ("sh -c 'cp cases.csv $0; echo >> bars.csv' {output}", "changed bars.csv"),
        ("sh -c 'x", "not closed"),
    ],
)
def test_each_failure_is_told(awk, run, says):
    result = awk(run=run)
    assert (
        result.status,
        "not-reproduced" in result.out,
        says in " ".join(result.out.split()),
    ) == (1, True, True)


def test_a_failed_run_deletes_done_and_nothing_else(awk, command):
    awk()
    lines = Path("study.yaml").read_text().splitlines(True)
    write("label.awk", "{")
    assert command("reproduce", "study.yaml").status == 1
    assert Path("study.yaml").read_text() == "".join(line for line in lines if "done:" not in line)


@pytest.mark.parametrize(
    "call",
    [
        (),
        ("--changed", "study.yaml"),
        ("update", "--seal"),
        ("review",),
        ("count", "study.yaml"),
        None,
    ],
)
def test_nothing_else_runs_the_command(check, command, monkeypatch, call):
    monkeypatch.setattr("sys.stdin", None)
    assert found(check(journal(reproduce="{run: touch ran, input: cases.csv}"))) == [
        "stale-cases study.yaml:6"
    ]
    if call is not None:
        command(*call)
    assert not Path("ran").exists()
    command("reproduce", "study.yaml")
    assert Path("ran").exists()


def test_a_file_named_reproduce_runs_nothing(check, command):
    check(journal(reproduce="{run: touch ran, input: cases.csv}"))
    write("reproduce", "")
    assert (command("reproduce", "study.yaml").status, Path("ran").exists()) == (2, False)


def test_with_no_time_column_there_are_no_trials(check, command):
    check(journal(reproduce='{run: "cp {input} {output}", input: cases.csv}'))
    assert "look-ahead not tested" in command("reproduce", "study.yaml").out


def test_an_external_input_that_is_absent_is_not_stale(check):
    report = check(journal(reproduce="{run: x, input: {path: raw.csv, external: true}}"))
    assert (found(report), report.reproduction.trials) == ([], None)


def test_the_script_has_the_users_own_environment(check, monkeypatch):
    check(journal(reproduce="{run: sh -c 'env > seen', input: cases.csv}"))
    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)
    run(COMMAND, "reproduce", "study.yaml", PANDERA_VALIDATION_DEPTH="DATA_ONLY")
    seen = Path("seen").read_text()
    assert "PANDERA_VALIDATION_DEPTH=DATA_ONLY" in seen
    assert "OPENBLAS_NUM_THREADS" not in seen


def test_an_interrupt_ends_the_script_and_leaves_nothing(check):
    text = journal(reproduce="{run: sh -c 'sleep 600 & echo $! > pid; wait', input: cases.csv}")
    check(text)
    os.mkdir("scratch")
    process = subprocess.Popen(
        [COMMAND, "reproduce", "study.yaml"],
        env=os.environ | {"TMPDIR": os.path.abspath("scratch")},
    )
    while not (Path("pid").exists() and Path("pid").read_text()) and process.poll() is None:
        time.sleep(0.05)
    process.send_signal(signal.SIGTERM)
    assert (process.wait(60), os.listdir("scratch"), Path("study.yaml").read_text()) == (
        130,
        [],
        text,
    )
    state = Path(f"/proc/{Path('pid').read_text().strip()}/stat")
    assert not state.exists() or state.read_text().split()[2] in "ZX"


@pytest.mark.parametrize(
    ("name", "status"), [("wyckoff/study.yaml", 0), ("broken/looks_ahead.study.yaml", 1)]
)
def test_the_samples_give_what_they_record(command, monkeypatch, name, status):
    shutil.copytree(SAMPLES, "samples")
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    assert command("reproduce", f"samples/{name}").status == status
    assert Path("samples", name).read_bytes() == (SAMPLES / name).read_bytes()


TIED = """
raw = pd.read_csv(source)
raw["event"] = (raw.groupby("ticker").close.shift(-2) > raw.close).astype("Int64")
raw["event"] = raw.event.mask((raw.event == 0) & raw.groupby("ticker").close.shift(-2).isna())
raw["warning"] = (raw.groupby("ticker").close.diff(RULE) > 0).astype(int)
raw["id"] = raw.ticker + raw.time
raw["ticker"] = "One"
shuffled = raw.dropna().sample(frac=1, random_state=int(raw.volume.sum()))
shuffled[["ticker", "time", "event", "warning"IDS]].to_csv(target, index=False)
"""


@pytest.mark.parametrize("ids", ["", ", 'id'"])
@pytest.mark.parametrize(("lag", "status"), [("1", 0), ("-1", 1)])
def test_rows_that_share_a_time_may_come_in_any_order(labelled, ids, lag, status):
    assert labelled(lag, style=1, script=TIED.replace("IDS", ids)).status == status


SAVED = {
    "a BOM and semicolons": (
        "bars.csv",
        "",
        lambda frame: frame.to_csv(index=False, sep=";", decimal=",").encode("utf-8-sig"),
    ),
    "all quoted, and CRLF": (
        "bars.csv",
        "",
        lambda frame: frame.to_csv(index=False, quoting=1, lineterminator="\r\n").encode(),
    ),
    "line breaks in a cell": (
        "bars.csv",
        "",
        lambda frame: frame.assign(note='a,\n"b"').to_csv(index=False).encode(),
    ),
    "a title, and no last line end": (
        "bars.csv",
        "",
        lambda frame: ("Prices\n\n" + frame.to_csv(index=False).rstrip()).encode(),
    ),
    "blank rows": (
        "bars.csv",
        "",
        lambda frame: frame.to_csv(index=False, lineterminator="\n\n").encode(),
    ),
    "R's row names": (
        "bars.csv",
        "",
        lambda frame: frame.rename(str).to_csv(quoting=2).encode().removeprefix(b'"",'),
    ),
    "cp1251": (
        "bars.txt",
        ", encoding: cp1251",
        lambda frame: frame.assign(note="я").to_csv(index=False, sep="\t").encode("cp1251"),
    ),
    "utf-16": (
        "bars.txt",
        ", encoding: utf-16",
        lambda frame: frame.to_csv(index=False, sep="\t").encode("utf-16"),
    ),
    "gzip": ("bars.csv.gz", "", lambda frame: gzip.compress(frame.to_csv(index=False).encode())),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_varied_input_is_saved_as_the_real_one_is(check, form):
    name, keys, save = SAVED[form]
    frame = prices(1)
    write(name, save(frame))
    text = journal(
        data="{path: cases.csv, series: ticker}",
        reproduce=f"{{run: x, input: {{path: {name}{keys}}}}}",
    )
    study = examine(Target(Path("study.yaml"), text.encode()))
    raw, copy = (
        read_input(study.journal, study.journal.reproduce.input, study.scope),
        Path(f"copy{name[4:]}"),
    )
    later = raw.times > np.median(raw.times)

    def lines(content):
        return (
            (gzip.decompress(content) if name.endswith("gz") else content)
            .decode("utf-16" if "16" in keys else "latin-1")
            .split()
        )

    raw.write_cut(copy, later)
    assert lines(copy.read_bytes()) == lines(save(frame[~later]))
    raw.write_redrawn(copy, later, np.random.default_rng(0))
    real, varied = lines(save(frame)), lines(copy.read_bytes())
    assert (len(varied), varied[:50], varied == real) == (len(real), real[:50], False)


@pytest.mark.parametrize(("keep", "status"), [("", 1), (", keep: month", 0)])
def test_a_column_that_follows_from_the_time_is_kept(labelled, command, keep, status):
    script = SCRIPT.replace(
        "c = b.close",
        "c, month = b.close, b.month if 'month' in b else b.time.str[5:7].astype(int)",
    )
    labelled("month != month.shift(-1).fillna(month)", script=script)
    prices(0).assign(month=lambda frame: frame.time.str[5:7].astype(int)).to_csv(
        "bars.csv", index=False
    )
    write(
        "study.yaml",
        Path("study.yaml")
        .read_text()
        .replace("input: bars.csv", f"input: {{path: bars.csv{keep}}}"),
    )
    assert ("were changed" in " ".join(command("reproduce", "study.yaml").out.split())) == bool(
        status
    )
