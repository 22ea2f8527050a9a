"""Small journals and files of cases for the tests to vary."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "sample_journals"
COMMAND = str(Path(sys.executable).with_name("journal-check"))

RARE = (90, 10, 495, 9405)
TEN = (2, 1, 3, 4)
WEEK = "from: 2024-01-15, to: 2024-01-19, every: 1d"
DAYS = [f"2024-01-{day}" for day in range(15, 20)]


def counts(tp, fn, fp, tn):
    return f"{{tp: {tp}, fn: {fn}, fp: {fp}, tn: {tn}, total: {tp + fn + fp + tn}}}"


def journal(cells=TEN, expected=None, **keys):
    """Lines 1 to 5 are event, data, coverage, gaps and counts. A key set to None is left out."""
    usual = {
        "event": "The price rebounds",
        "data": "cases.csv",
        "coverage": f"{{population: Every bar, expected: {expected or sum(cells)}}}",
        "gaps": "[]",
        "counts": counts(*cells),
    }
    return "".join(f"{key}: {text}\n" for key, text in (usual | keys).items() if text is not None)


def labels(cells=TEN):
    pairs = ((1, 1), (1, 0), (0, 1), (0, 0))
    return [pair for pair, times in zip(pairs, cells, strict=True) for _ in range(times)]


def cases(cells=TEN, yes="1", no="0", **extra):
    """The case with the id cN is on line N + 1. `extra` adds columns with one value each."""
    rows = [
        [f"c{number}", *(yes if label else no for label in pair), *extra.values()]
        for number, pair in enumerate(labels(cells), 1)
    ]
    return "".join(",".join(row) + "\n" for row in [["id", "event", "warning", *extra], *rows])


def quiet_at(times, coverage, header="time", **keys):
    """A journal and its cases: a true negative at each of the times."""
    text = journal((0, 0, 0, len(times)), coverage=f"{{population: Bars, {coverage}}}", **keys)
    return text, "".join([f"{header},event,warning\n", *(f"{time},0,0\n" for time in times)])


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())


def found(report):
    return [f"{finding.check} {finding.file}:{finding.line}" for finding in report.findings]


def words(report):
    return "\n".join(f"{finding.message}\n{finding.hint}" for finding in report.findings)


def run(*command, **environment):
    env = os.environ | environment
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=env, timeout=900)


def git(*arguments):
    identity = "-c", "user.name=Test", "-c", "user.email=test@example.invalid"
    return run("git", *identity, "-c", "commit.gpgsign=false", *arguments)
