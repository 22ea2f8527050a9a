"""What a command may write over, and what a replaced file keeps."""

import os
import stat
import sys
from pathlib import Path

import pytest
from studies import ROOT, cases, journal, run, write

from journal_check.report.formats import BY_EXTENSION

STALE = journal(counts=None)
as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")


@pytest.fixture(autouse=True)
def _a_repository(_in_an_empty_folder, monkeypatch):
    write("repository/.git/HEAD", "")
    monkeypatch.chdir("repository")
    write("cases.csv", cases())
    write("study.yaml", journal())


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("extension", BY_EXTENSION)
def test_a_report_replaces_only_a_report_or_an_empty_file(command, extension, language):
    name = Path(f"r{extension}")
    name.touch()
    for _ in range(2):
        assert command("--report", name, "--language", language).status == 0
    for mine in (
        "My notes\n" + name.read_text(),
        "# Results: mine\n",
        '{"report": true}',
        "<svg/>",
    ):
        write(name, mine)
        assert (command("--report", name).status, name.read_text()) == (2, mine)


def test_a_report_of_several_journals_or_of_the_first_release_is_replaced(command):
    write("b.study.yaml", journal())
    write("r.json", (ROOT / "tests/released/0.1.0/report.json").read_bytes())
    write("r.md", "# PASS: study.yaml\n\nA pass means little. Written by journal-check 0.1.0.\n")
    for _ in range(2):
        assert command("--report", "r.json", "--report", "r.md").status == 0


def test_a_report_spares_the_write_up_of_a_broken_journal(command):
    write("study.yaml", journal(quoted_in="note.md", title="a: b"))
    write("note.md", "Mine")
    assert (command("--report", "note.md").status, Path("note.md").read_text()) == (2, "Mine")


@pytest.mark.parametrize(
    ("link", "to", "report"), [("r.md", "../r.md", "r.md"), ("out", "..", "out/r.md")]
)
def test_no_report_leaves_by_a_link(command, link, to, report):
    os.symlink(to, link)
    assert (command("--report", report).status, os.path.exists("../r.md")) == (2, False)
    assert command("--report", "../r.md").status == 0


def test_a_link_inside_is_kept_and_one_to_outside_is_not_updated(command):
    for folder, status, after in (("in", 0, journal()), ("..", 1, STALE)):
        write(f"{folder}/real.txt", STALE)
        os.remove("study.yaml")
        os.symlink(f"{folder}/real.txt", "study.yaml")
        assert command("update").status == status
        assert (os.path.islink("study.yaml"), Path("study.yaml").read_text()) == (True, after)


def test_two_names_of_a_journal_beside_different_rows(command):
    write("study.yaml", STALE)
    write("b/cases.csv", cases((4, 3, 2, 1)))
    os.symlink("../study.yaml", "b/study.yaml")
    done = command("update")
    assert (done.status, Path("study.yaml").read_text()) == (1, STALE)
    assert done.out.count("several names") == 2
    write("b/cases.csv", cases())
    assert command("update").status == 0


def test_a_hard_link_is_not_broken(command):
    write("study.yaml", STALE)
    os.link("study.yaml", "copy.txt")
    done = command("update")
    assert (done.status, "hard links" in done.err) == (2, True)
    assert os.path.samefile("study.yaml", "copy.txt")


def test_the_draft_is_private_and_synced_before_it_takes_the_name(command, monkeypatch):
    write("study.yaml", STALE)
    os.chmod("study.yaml", 0o600)
    synced = []
    monkeypatch.setattr(
        os,
        "fsync",
        lambda handle: synced.append((os.fstat(handle).st_mode, Path("study.yaml").read_text())),
    )
    assert command("update").status == 0
    assert synced[0] == (stat.S_IFREG | 0o600, STALE)
    assert (stat.S_ISDIR(synced[1][0]), os.stat("study.yaml").st_mode & 0o777) == (True, 0o600)


@as_root
def test_the_owner_is_kept_or_the_file_is_left(command, monkeypatch):
    write("study.yaml", STALE)
    os.chown("study.yaml", 1234, 4321)
    assert command("update").status == 0
    assert os.stat("study.yaml")[4:6] == (1234, 4321)

    def refuse(*_):
        raise PermissionError

    write("study.yaml", STALE)
    monkeypatch.setattr(os, "chown", refuse)
    assert (command("update").status, Path("study.yaml").read_text()) == (2, STALE)
    assert sorted(os.listdir()) == [".git", "cases.csv", "study.yaml"]


def test_a_file_that_changes_meanwhile_is_left(command, monkeypatch):
    write("study.yaml", STALE)
    monkeypatch.setattr(os, "fsync", lambda _: write("study.yaml", STALE + "# Mine\n"))
    assert (command("update").status, Path("study.yaml").read_text()) == (2, STALE + "# Mine\n")


def test_a_run_that_fails_says_what_it_wrote(command, monkeypatch):
    replace = Path.replace

    def full_at_the_second(draft, target):
        if target.name == "b.md":
            raise OSError(28, "No space left on device")
        replace(draft, target)

    monkeypatch.setattr(Path, "replace", full_at_the_second)
    done = command("--report", "a.md", "--report", "b.md")
    assert (done.status, done.err.splitlines()[-1]) == (2, "journal-check: already written: a.md")
    assert sorted(os.listdir()) == [".git", "a.md", "cases.csv", "study.yaml"]


def test_a_hangup_leaves_no_draft_and_says_what_was_written():
    script = """
import os, sys
from journal_check.cli.process import run
sys.addaudithook(lambda event, a: event == "os.rename" and "b.md" in str(a[1]) and os.kill(os.getpid(), 1))
sys.argv[1:] = ["--report", "a.md", "--report", "b.md"]
run()
"""
    done = run(sys.executable, "-B", "-c", script)
    assert (done.returncode, done.stderr) == (
        129,
        "journal-check: stopped; already written: a.md\n",
    )
    assert sorted(os.listdir()) == [".git", "a.md", "cases.csv", "study.yaml"]


def test_a_diff_forms_no_command(command):
    write("study.yaml", STALE + 'title: "x\r::error::y"\n')
    assert "x\\r::error::y" in command("update", "--diff").out
