"""Runs the examples of each page in order, in a folder that holds the samples.

A block with a title is a file. A console block is commands and their output, where `...` stands for
any lines.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml
from studies import COMMAND, ROOT, SAMPLES, write

from journal_check.journal import shape
from journal_check.stats.metrics import BY_ANY_NAME

PAGES = [ROOT / "README.md", SAMPLES / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)


def shell(line):
    path = f"{Path(COMMAND).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path}
    return subprocess.run(line, shell=True, capture_output=True, encoding="utf-8", env=env)


def replay(session):
    for line, shown in re.findall(
        r"^\$ (.*)\n((?:[^$].*\n|\n|.*\{input\}.*\n)*)", session, re.MULTILINE
    ):
        done = shell(line)
        pattern = "(?:.*\n)*?".join(map(re.escape, shown.split("...\n")))
        assert done.stderr == ""
        assert re.fullmatch(pattern, done.stdout.rstrip("\n") + "\n" * bool(done.stdout)), line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_a_page_is_true(page):
    shutil.copytree(SAMPLES, "sample_journals", ignore=shutil.ignore_patterns("__pycache__"))
    text = page.read_text("utf-8")
    for language, title, body in BLOCK.findall(text):
        if language == "yaml":
            yaml.safe_load(body)
        if title and Path(title).exists():
            assert Path(title).read_text("utf-8") == body
        elif title:
            write(title, body)
        if language == "console":
            replay(body)
        elif language == "python":
            exec(body, {})
        for line in re.findall(r"(?:- |run: |\.venv/bin/)(journal-check .*)", body):
            assert shell(f"{line} --exclude broken").returncode == 0
    for link in re.findall(r"\]\(([^)#]+)", text):
        assert (page.parent / link).exists()


def test_every_key_and_metric_is_documented():
    docs = "".join(page.read_text("utf-8") for page in PAGES)
    sections = (
        shape.WrittenJournal,
        shape.Event,
        shape.Data,
        shape.Coverage,
        shape.WrittenGap,
        shape.Counts,
        shape.MainRule,
        shape.QuotedIn,
        shape.Reproduce,
        shape.Input,
        shape.WrittenRevision,
    )
    names = [*(key for section in sections for key in section.key_names()), *BY_ANY_NAME]
    assert [name for name in names if f"`{name}`" not in docs] == []
