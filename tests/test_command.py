"""The command: finding journals, exit statuses, report files and the terminal."""

import json
import os
import pty
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from packed import PACKED
from studies import COMMAND, SAMPLES, cases, git, journal, quiet_at, run, write

import journal_check
from journal_check.cli import progress
from journal_check.report.formats import BY_EXTENSION
from journal_check.version import VERSION


@pytest.fixture
def _a_study():
    write("study.yaml", journal())
    write("cases.csv", cases())


def paths(done):
    return [checked["path"] for checked in json.loads(done.out)["journals"]]


def test_a_folder_is_searched_by_name_and_by_content(command):
    git("init")
    journals = {
        "study.yml": "",
        "a/B.Study.YAML": "",
        "a/broken.yaml": "event: a: b\nGaps: [\n",
        "a/braces.yaml": '{"counts": {}, "data": "x"}',
        "a/numbered.yaml": "journal: 1\n",
        "a/wide.yaml": journal().encode("utf-16"),
    }
    others = {
        ".gitignore": "build/\n*.tmp.yaml\n",
        "build/study.yaml": "",
        "old.tmp.yaml": journal(),
        ".hidden/study.yaml": "",
        "paper.yaml": "journal: Nature\ndata: x\n",
        "config.yaml": "data: x\ncoverage: y\nmodel:\n  counts: 1\n",
        "drafts/deep/study.yaml": "",
    }
    for name, content in (journals | others).items():
        write(name, content)
    assert sorted(paths(command("--format", "json", "--exclude", "drafts"))) == sorted(journals)
    assert paths(command("build", "--format", "json", "./build/study.yaml")) == ["build/study.yaml"]


@pytest.mark.parametrize("pattern", ["a", "a/", "./a/*", "a/**", "**/b/study.yaml", "**/a/**", "b"])
@pytest.mark.usefixtures("_a_study")
def test_exclude(command, pattern):
    write("a/b/study.yaml", "")
    assert paths(command("--format", "json", "--exclude", pattern)) == ["study.yaml"]


@pytest.mark.usefixtures("_a_study")
def test_one_broken_journal_does_not_stop_the_others(command):
    write("a.study.yaml", "{")
    done = command()
    assert done.status == 1
    assert done.out.splitlines()[-3:] == [
        "FAIL  a.study.yaml",
        "PASS  study.yaml (recall 66.67%, precision 40.00%)",
        "2 journals: 1 passed, 1 failed; 1 error.",
    ]


@pytest.mark.usefixtures("_a_study")
def test_quiet_and_strict(command):
    assert vars(command("--quiet")) == {"status": 0, "out": "", "err": ""}
    write("study.yaml", journal(claims="{recall: 2/3}"))
    assert command("--quiet").out.startswith("study.yaml:6: warning [recall-without-precision]\n")
    assert (command().status, command("--strict").status) == (0, 1)
    assert json.loads(command("--strict", "--format", "json").out)["ok"] is False


@pytest.mark.parametrize(
    ("argv", "says"),
    [
        (["gone.yaml"], "gone.yaml is not there"),
        (["--format", "pdf"], "invalid choice"),
        (["--stric"], "unrecognized"),
        (["--exclude", "*"], "no journal found"),
        (["--report", "report.pdf"], "does not end in"),
        (["--report", "gone/report.md"], "its folder is not there"),
        (["--report", "cases.csv"], "is an input"),
        (["--report", "link.md"], "is an input"),
        (["explain", "count-mismach"], "did you mean count-mismatch?"),
        (["count"], "required"),
    ],
)
@pytest.mark.usefixtures("_a_study")
def test_a_wrong_call(command, argv, says):
    os.symlink("study.yaml", "link.md")
    done = command(*argv)
    assert (done.status, done.out) == (2, "")
    assert says in done.err
    assert Path("study.yaml").read_text() == journal()


@pytest.mark.usefixtures("_a_study")
def test_reports_are_written_when_the_check_fails_and_nothing_else_is(command):
    write("study.yaml", journal(expected=11))
    assert command(*(f"--report=r{extension}" for extension in BY_EXTENSION)).status == 1
    for extension, name in BY_EXTENSION.items():
        assert Path(f"r{extension}").read_text("utf-8") == command("--format", name).out
    assert len(os.listdir()) == 2 + len(BY_EXTENSION)


@pytest.mark.usefixtures("_a_study")
def test_a_failed_write_leaves_the_old_report(command, monkeypatch):
    def refuse(*_):
        raise OSError(28, "No space left on device")

    write("r.md", "")
    monkeypatch.setattr(Path, "replace", refuse)
    assert command("--report", "r.md").status == 2
    assert (Path("r.md").read_text(), len(os.listdir())) == ("", 3)


@pytest.mark.usefixtures("_a_study")
def test_the_step_summary_is_appended_within_its_limit(command, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "summary")
    write("summary", "Earlier\n")
    command("--format", "github")
    assert Path("summary").read_text().startswith("Earlier\n\n# PASS")
    write("summary", "x" * (2**20 - 500))
    command("--format", "github")
    assert Path("summary").stat().st_size <= 2**20
    assert "Cut short" in Path("summary").read_text()


def test_the_same_bytes_in_any_locale_zone_and_folder(monkeypatch):
    hard = {
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
        "PYTHONIOENCODING": "cp437",
        "TZ": "Asia/Tokyo",
    }
    outputs = set()
    for folder, environment in (("here", {}), ("there", hard)):
        study = Path(shutil.copytree(SAMPLES / "wyckoff", Path(folder, "мой журнал")))
        (study / "cases.csv").rename(study / "бары 1.csv")
        write(
            study / "study.yaml",
            (study / "study.yaml").read_text("utf-8").replace("cases.csv", "бары 1.csv"),
        )
        with monkeypatch.context() as inside:
            inside.chdir(folder)
            done = run(COMMAND, "--report", "r.html", **environment)
            outputs.add((done.returncode, done.stdout, Path("r.html").read_bytes()))
    ((status, text, _),) = outputs
    assert status == 0
    assert "мой журнал/study.yaml" in text


def on_a_terminal(**environment):
    reader, terminal = pty.openpty()
    subprocess.run(
        [COMMAND, "--quiet"], stdout=terminal, env=os.environ | {"TERM": "xterm"} | environment
    )
    return os.read(reader, 2**16).decode()


@pytest.mark.usefixtures("_a_study")
def test_colour_is_for_a_terminal_that_wants_it():
    write("study.yaml", journal(expected=11))
    assert "\x1b[" in on_a_terminal()
    assert on_a_terminal(NO_COLOR="1").replace("\r", "") == run(COMMAND, "--quiet").stdout


def test_progress_shows_on_a_terminal_and_is_wiped(monkeypatch, capsys):
    monkeypatch.setattr(progress, "_DELAY", 0)
    monkeypatch.setattr(progress, "is_terminal", lambda stream: True)
    shown = ""
    with progress.progress() as announce:
        announce("checking study.yaml")
        for _ in range(1000):
            time.sleep(0.01)
            if "checking study.yaml" in (shown := shown + capsys.readouterr().err):
                break
    assert "checking study.yaml" in shown
    assert capsys.readouterr().err.endswith(" \r")


@pytest.mark.usefixtures("_a_study")
def test_ctrl_c_and_a_closed_pipe_end_quietly(command, monkeypatch):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([COMMAND], stdout=writer, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (141, b"")

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("journal_check.pipeline.recount_rows", interrupt)
    assert vars(command()) == {"status": 130, "out": "", "err": ""}


def test_help_and_version():
    assert "examples:" in run(COMMAND, "--help").stdout
    assert (
        run(sys.executable, "-m", "journal_check", "--version").stdout
        == f"journal-check {VERSION}\n"
    )


@pytest.mark.parametrize("argv", [["--help"], ["explain"], ["--changed", "notes.txt"]])
@pytest.mark.usefixtures("_a_study")
def test_a_run_that_checks_nothing_imports_nothing_slow(argv):
    done = run(sys.executable, "-X", "importtime", "-m", "journal_check", *argv)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert "journal_check.cli.main" in imported
    assert imported.isdisjoint({"pandas", "pandera", "numpy", "pyarrow", "pydantic"})


@pytest.mark.usefixtures("_a_study")
def test_odd_neighbours_do_not_stop_the_search(command):
    write("other.yaml", "{" + "\n" * 600_000 + '"a": 1}')
    run("mkdir", "-p", "d/" * 1100)
    try:
        assert paths(command("--format", "json")) == ["study.yaml"]
    finally:
        run("rm", "-r", "d")


SIGNALLED = """
import os, signal, sys
from journal_check.cli.process import run
sys.addaudithook(lambda event, _: event == {event!r} and os.kill(os.getpid(), {signal}))
sys.argv[1:] = ["--report", "r.md"]
run()
"""


@pytest.mark.parametrize(("event", "signal"), [("import", 2), ("os.rename", 15)])
@pytest.mark.usefixtures("_a_study")
def test_a_signal_ends_the_run_quietly_and_leaves_no_draft(event, signal):
    done = run(sys.executable, "-B", "-c", SIGNALLED.format(event=event, signal=signal))
    assert (done.returncode, done.stderr) == (128 + signal, "")
    assert sorted(os.listdir()) == ["cases.csv", "study.yaml"]


def test_the_command_gives_what_the_library_gives_though_it_puts_off_imports():
    shutil.copytree(SAMPLES, "samples")
    for number, (name, content) in enumerate(PACKED.items()):
        write(f"{number}/study.yaml", journal(data=name))
        write(f"{number}/{name}", content)
    write(
        "exchange/study.yaml",
        quiet_at(["2024-01-16"], "from: 2024-01-15, to: 2024-01-16, every: 1d, calendar: XNYS")[0],
    )
    write("exchange/cases.csv", quiet_at(["2024-01-16"], "")[1])
    done = run(COMMAND, "--format", "json", "--report", "r.html", "--report", "r.xml")
    report = journal_check.check()
    assert (done.stderr, done.stdout) == ("", report.render("json"))
    assert Path("r.html").read_text("utf-8") == report.render("html")
