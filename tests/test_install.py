"""Installs the project as users do, and runs it away from the checkout. Needs a package index."""

import re
import shutil
import site
import sys
import venv
from pathlib import Path

import pytest
from studies import ROOT, SAMPLES, cases, git, run, write

SHIPPED = ("journal_check", "schemas", "pyproject.toml", "README.md", ".pre-commit-hooks.yaml")


@pytest.fixture
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    for name in SHIPPED:
        if (ROOT / name).is_dir():
            shutil.copytree(
                ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__")
            )
        else:
            shutil.copy(ROOT / name, folder)
    for arguments in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "Release"]):
        git("-C", str(folder), *arguments)
    return folder


def succeed(*command):
    done = run(*map(str, command))
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("source", ["wheel", "git URL"])
def test_an_installed_copy_does_the_main_job(clone, source):
    venv.create("env", with_pip=True)
    (packages,) = Path("env").glob("lib/*/site-packages")
    target = f"git+{clone.as_uri()}"
    if source == "wheel":
        succeed("env/bin/pip", "wheel", "--no-deps", clone)
        (target,) = Path().glob("*.whl")
    succeed("env/bin/pip", "install", "--no-deps", target)
    # The dependencies are borrowed from this environment; the hook's test installs them afresh.
    write(packages / "borrowed.pth", "\n".join(site.getsitepackages()))

    shutil.copytree(SAMPLES / "wyckoff", "study")
    assert succeed("env/bin/journal-check", "study", "--report", "r.html").startswith("ПРОЙДЕН")
    assert "<svg" in Path("r.html").read_text("utf-8")
    assert not (packages / "schemas").exists()
    shipped = {path.relative_to(packages) for path in packages.glob("journal_check/**/*.*")}
    sources = (path.relative_to(ROOT) for path in ROOT.glob("journal_check/**/*.*"))
    assert {path for path in sources if path.suffix != ".pyc"} <= shipped


def test_from_a_bare_csv_to_a_hook_by_the_readme(clone, monkeypatch, tmp_path_factory, command):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path_factory.mktemp("pre-commit")))
    git("init")
    write("cases.csv", cases())
    command("init", "cases.csv")
    config = re.search(r"(?s)(repos:.*?)```", (ROOT / "README.md").read_text("utf-8"))[1]
    write(".pre-commit-config.yaml", config.replace("/path/to/journal-check", str(clone)))
    succeed(sys.executable, "-m", "pre_commit", "autoupdate")
    succeed(sys.executable, "-m", "pre_commit", "install")
    git("add", ".")
    assert "[placeholder-text]" in git("commit", "-m", "Too early").stderr

    draft = Path("study.yaml").read_text()
    write(
        "study.yaml", draft.replace("TODO", "Something real").replace("expected:", "expected: 10")
    )
    git("add", ".")
    done = git("commit", "-m", "Add the study")
    assert (done.returncode, "1 journal: 1 passed." in done.stderr) == (0, True)
