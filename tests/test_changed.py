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
    os.mkdir("repository")
    monkeypatch.chdir("repository")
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
    return {
        checked["path"]: [f["check"] for f in checked["findings"]] for checked in report["journals"]
    }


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
    (checked,) = json.loads(command("--changed", "--format", "json", "a/cases.csv").out)["journals"]
    assert (checked["status"], [note["check"] for note in checked["skipped"]]) == (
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


def commit():
    run(sys.executable, "-m", "pre_commit", "install")
    return git("commit", "-m", "Change")


def settle():
    git("add", ".")
    assert git("commit", "--no-verify", "-m", "Lay out").returncode == 0


def configure(**keys):
    config = json.loads(Path(".pre-commit-config.yaml").read_text())
    config["repos"][0]["hooks"][0]["args"] = keys.pop("args", [])
    write(".pre-commit-config.yaml", json.dumps(config | keys))
    settle()


WRONG = cases().replace("c1,1,1", "c1,1,0")


def link_to(target):
    os.remove("a/cases.csv")
    os.symlink(target, "a/cases.csv")


def in_a_submodule():
    write("../data/cases.csv", cases())
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Data"]):
        git("-C", "../data", *arguments)
    git(
        "-c", "protocol.file.allow=always", "submodule", "add", os.path.abspath("../data"), "a/data"
    )
    write("a/study.yaml", journal(data="data/cases.csv"))
    settle()


def through_a_link():
    link_to("old.csv")
    write("a/new.csv", WRONG)
    settle()
    link_to("new.csv")


def through_a_submodule():
    in_a_submodule()
    write("a/data/cases.csv", WRONG)
    git("-C", "a/data", "commit", "-am", "Edit")


def past_an_exclude():
    configure(exclude=r"\.csv$")
    write("a/cases.csv", WRONG)


def through_dvc():
    git("rm", "--cached", "a/cases.csv")
    write(".gitignore", "cases.csv")
    write("a/study.yaml", journal(data="{path: cases.csv, external: true}"))
    settle()
    write("a/cases.csv", WRONG)
    write("a/cases.csv.dvc", "outs: []")


def with_external_data(name):
    write(".gitignore", "/data\n/.dvc")
    write(name, WRONG)
    write("a/study.yaml", journal(data="{path: ../data/cases.csv, external: true}"))
    settle()


def through_a_pipeline_elsewhere():
    with_external_data("data/cases.csv")
    write("pipe/dvc.lock", "stages:\n  label:\n    outs:\n    - path: ../data/cases.csv\n")


def through_a_stage_with_its_own_folder():
    with_external_data("data/cases.csv")
    write("pipe/dvc.yaml", "stages: {label: {wdir: ../data}}")
    write("pipe/dvc.lock", "stages: {label: {outs: [{path: cases.csv}]}}")


def through_a_folder_of_links_to_the_cache():
    with_external_data(".dvc/cache/ab")
    os.mkdir("data")
    os.symlink("../.dvc/cache/ab", "data/cases.csv")
    write("data.dvc", "outs: [{path: data}]")


def outside_a_sparse_checkout():
    write("far/study.yaml", journal(data="../a/more.csv"))
    write("a/more.csv", cases())
    settle()
    git("sparse-checkout", "set", "a", "b", "old")
    write("a/more.csv", WRONG)


@pytest.mark.parametrize(
    "layout",
    [
        through_a_link,
        through_a_submodule,
        past_an_exclude,
        through_dvc,
        outside_a_sparse_checkout,
        through_a_pipeline_elsewhere,
        through_a_stage_with_its_own_folder,
        through_a_folder_of_links_to_the_cache,
    ],
)
def test_changed_data_is_checked_in_every_layout(layout):
    layout()
    git("add", ".")
    done = commit()
    assert (done.returncode, "[count-mismatch]" in done.stderr) == (1, True), done.stderr


def annexed():
    link_to("../.git/annex/objects/Xy/SHA256E-s9--0.csv")
    settle()


def sparse_data():
    write("far/cases.csv", cases())
    write("a/study.yaml", journal(data="../far/cases.csv"))
    settle()
    git("sparse-checkout", "set", "a", "b", "old")


def submodule_not_checked_out():
    in_a_submodule()
    git("submodule", "deinit", "--force", "a/data")


@pytest.mark.parametrize("layout", [annexed, sparse_data, submodule_not_checked_out])
def test_data_that_git_keeps_elsewhere_stops_only_its_own_commits(layout):
    layout()
    stage("notes.txt", "Unrelated")
    assert commit().returncode == 0
    stage("a/study.yaml", Path("a/study.yaml").read_text() + "title: New\n")
    assert "[data-missing]" in commit().stderr


def test_a_report_holds_every_batch():
    configure(args=["--report", "r.json"])
    for number in range(1500):
        write(f"many/{number:0200}", "")
    write("a/cases.csv", WRONG)
    write("b/bars.yaml", Path("b/bars.yaml").read_text() + "title: New\n")
    git("add", ".")
    for finish, count in (
        (commit, 2),
        (lambda: run(sys.executable, "-m", "pre_commit", "run", "-a"), 3),
    ):
        assert finish().returncode == 1
        assert len(json.loads(Path("r.json").read_text())["journals"]) == count


def test_a_folder_that_git_refuses_passes_nothing(command, monkeypatch):
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    done = command("--changed", "a/cases.csv")
    assert (done.status, "dubious ownership" in done.err) == (2, True)


def test_a_broken_link_to_a_journal_is_not_skipped(command):
    os.symlink("gone.yaml", "b/study.yaml")
    git("add", ".")
    assert "[journal-unreadable]" in commit().stderr
    assert "[journal-unreadable]" in command("b").out


def test_the_hook_stops_a_commit_that_changes_only_the_write_up():
    write("a/note.md", "Precision was 40%.")
    write("a/study.yaml", journal(quoted_in="note.md"))
    settle()
    stage("a/note.md", "Precision was 67%.")
    assert "a/note.md:1: error [quote-mismatch]" in commit().stderr
