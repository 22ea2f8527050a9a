import os
from types import SimpleNamespace

import pytest
from studies import cases, journal, write

import journal_check
from journal_check.cli.main import main


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("GIT_", "GITHUB_", "NO_COLOR"))]:
        monkeypatch.delenv(name)


@pytest.fixture
def check():
    """Writes study.yaml and cases.csv, and gives the journal's report."""

    def check(text=None, rows=None, file="cases.csv"):
        write("study.yaml", journal() if text is None else text)
        if file:
            write(file, cases() if rows is None else rows)
        return journal_check.check("study.yaml").journals[0]

    return check


@pytest.fixture
def command(capsys):
    def command(*argv):
        status = main([str(argument) for argument in argv])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return command
