"""`--changed`, alone and under the real pre-commit."""

import json
import os
import sys
from pathlib import Path

import pytest
import yaml
from studies import COMMAND, DAYS, ROOT, WEEK, cases, git, journal, quiet_at, run, write


@pytest.fixture(autouse=True)
def _a_repository(_in_an_empty_folder, monkeypatch, tmp_path_factory):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path_factory.mktemp("pre-commit")))
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    # The shipped hook, run from this environment; test_install.py has pre-commit install it.
    hook |= {"language": "system", "entry": hook["entry"].replace("journal-check", f'"{COMMAND}"')}
    bars, rows = quiet_at(DAYS, f"{WEEK}, calendar: days.txt", data="../-bars.csv")
    files = {
        ".pre-commit-config.yaml": json.dumps({"repos": [{"repo": "local", "hooks": [hook]}]}),
        "a/study.yaml": journal(),
        "a/cases.csv": cases(),
        "b/bars.yaml": bars,
        "b/days.txt": "\n".join(DAYS),
        "-bars.csv": rows,
        "old/study.yaml": journal(expected=11, data="../a/old.csv"),
        "a/old.csv": cases(),
    }
    for name, content in files.items():
        write(name, content)
    git("init")
    git("add", ".")
    git("commit", "-m", "Start")


def checked(command, *changed):
    report = json.loads(command("--changed", "--format", "json", *changed).out)
    return {own["path"]: [f["check"] for f in own["findings"]] for own in report["journals"]}


@pytest.mark.parametrize(
    ("changed", "journals"),
    [
        ([], []),
        (["gone.txt", ".pre-commit-config.yaml"], []),
        (["a/study.yaml"], ["a/study.yaml"]),
        (["a/cases.csv", "b/days.txt"], ["a/study.yaml", "b/bars.yaml"]),
        (["-bars.csv"], ["b/bars.yaml"]),
    ],
)
def test_which_journals_a_change_touches(command, changed, journals):
    assert checked(command, *changed) == {name: [] for name in journals}


def test_from_a_subfolder(command, monkeypatch):
    monkeypatch.chdir("a")
    assert checked(command, "old.csv") == {"../old/study.yaml": ["coverage-mismatch"]}


def test_data_that_git_lacks(command):
    git("rm", "--cached", "a/cases.csv")
    (finding,) = json.loads(command("--changed", "--format", "json").out)["journals"][0]["findings"]
    assert (finding["check"], finding["file"], finding["line"]) == (
        "data-not-tracked",
        "a/study.yaml",
        2,
    )
    assert command("a").status == 0
    write("a/study.yaml", journal(data="{path: cases.csv, external: true}"))
    assert checked(command, "a/study.yaml") == {"a/study.yaml": []}
    os.remove("a/cases.csv")
    assert checked(command) == {}


def test_a_path_that_no_file_can_have_is_a_finding(command):
    write("a/study.yaml", journal(data='{path: "a\\0b.csv", external: true}'))
    assert checked(command) == {}
    assert checked(command, "a/study.yaml") == {"a/study.yaml": ["invalid-field"]}
    assert command("a", "--report", "r.md").status == 1


def test_outside_git_the_index_is_skipped(command):
    os.rename(".git", ".not-git")
    (own,) = json.loads(command("--changed", "--format", "json", "a/cases.csv").out)["journals"]
    assert (own["status"], [note["check"] for note in own["skipped"]]) == (
        "pass",
        ["data-not-tracked"],
    )


def stage(name, content):
    write(name, content)
    git("add", "--", name)


EDITS = {
    "count-mismatch": lambda: stage("a/cases.csv", cases().replace("c1,1,1", "c1,1,0")),
    "coverage-mismatch": lambda: stage("a/study.yaml", journal(expected=12)),
    "outside-coverage": lambda: stage("b/days.txt", "\n".join(DAYS[1:])),
    "data-missing": lambda: git("rm", "a/cases.csv"),
    "data-missing, renamed": lambda: git("mv", "a/cases.csv", "a/new.csv"),
    "data-not-tracked": lambda: (write("c/cases.csv", cases()), stage("c/study.yaml", journal())),
}


@pytest.mark.parametrize("name", EDITS)
def test_the_hook_stops_a_bad_commit(name):
    run(sys.executable, "-m", "pre_commit", "install")
    EDITS[name]()
    done = git("commit", "-m", "Change")
    assert done.returncode == 1
    assert f"[{name.split(',')[0]}]" in done.stderr


def test_the_hook_is_quiet_about_a_good_commit_and_writes_nothing():
    run(sys.executable, "-m", "pre_commit", "install")
    stage("a/study.yaml", journal(title="Better"))
    stage("settings.yaml", "data: [unclosed\n")
    done = git("commit", "-m", "Change")
    assert done.returncode == 0
    assert done.stderr.strip().endswith("\n\n1 journal: 1 passed.")
    assert git("status", "--porcelain", "--ignored").stdout == ""


def test_all_files_checks_every_journal():
    done = run(sys.executable, "-m", "pre_commit", "run", "--all-files")
    assert done.returncode == 1
    assert "3 journals: 2 passed, 1 failed" in done.stdout
    assert Path("old/study.yaml").as_posix() in done.stdout
