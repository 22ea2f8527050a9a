"""Prints the tables of docs/performance.md."""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import yaml

from benchmarks.timing import Job, measure

HERE = Path(__file__).parent
CHECK = str(Path(sys.executable).with_name("journal-check"))
PYTHON_CALL = [sys.executable, "-c", "import journal_check as j; assert j.check('study.yaml').ok"]
PEERS = {
    "script": "pandera",
    "dataframely": "dataframely",
    "DuckDB": "duckdb",
    "Frictionless": "frictionless",
}
SMALL, LARGE, HUGE = 10_000, 1_000_000, 10_000_000
SHAPE_ROWS = 4_000_000  # Enough that start-up hides little.
FEWER_ROWS = {"200 unused columns": 400_000, "xlsx": 100_000}
FEATURES = "a write-up, three rules, Russian"
PAPERS = ("a write-up of 100 pages", "a write-up of 1,000 pages")

Table = Iterator[list[str]]


def study(root: Path, shape: str, rows: int, copies: int = 1) -> Path:
    folder = root / "".join(filter(str.isalnum, f"{shape}{rows}x{copies}"))
    if not folder.exists():
        # In another process: a child's peak memory starts from its parent's.
        script = [
            sys.executable,
            str(HERE / "studies.py"),
            str(folder),
            shape,
            str(rows),
            str(copies),
        ]
        subprocess.run(script, check=True)
    return folder


def peer(name: str, folder: Path) -> Job:
    journal = yaml.safe_load((folder / "study.yaml").read_text("utf-8"))
    answer = [
        *(journal["counts"][cell] for cell in ("tp", "fn", "fp", "tn")),
        journal["gaps"][0]["cases"],
    ]
    period = journal["coverage"]["from"], journal["coverage"]["to"]
    command = [sys.executable, str(HERE / "peers" / f"with_{PEERS[name]}.py"), "cases.csv", *period]
    return Job(command, folder, output=" ".join(map(str, answer)))


def peers(root: Path, rounds: int) -> Table:
    yield ["Rows", "journal-check", *PEERS, "Of the script's", "Of DuckDB's"]
    for rows in (SMALL, LARGE, HUGE):
        folder = study(root, "plain", rows)
        jobs = {
            name: peer(name, folder) for name in PEERS if name != "Frictionless" or rows == SMALL
        }
        costs = measure({"ours": Job([CHECK, "study.yaml"], folder), **jobs}, rounds)
        cells = [f"{cost.seconds:.2f} s, {cost.mebibytes:,.0f} MiB" for cost in costs.values()]
        ours = costs["ours"]
        ratios = (
            f"{ours.seconds / cost.seconds:.2f}, {ours.mebibytes / cost.mebibytes:.2f}"
            for cost in (costs["script"], costs["DuckDB"])
        )
        yield [f"{rows:,}", *[*cells, "not run"][: len(PEERS) + 1], *ratios]


def calls(root: Path, rounds: int) -> Table:
    many, small = study(root, "plain", 1000, copies=200), study(root, "plain", SMALL)
    _make_repository(many)
    jobs = {
        "the script, 10,000 rows": peer("script", small),
        "10,000 rows": Job([CHECK], small),
        f"10,000 rows, {FEATURES}": Job([CHECK], study(root, FEATURES, SMALL)),
        "10,000 rows, a write-up of 100 pages": Job(
            [CHECK], study(root, "a write-up of 100 pages", SMALL)
        ),
        "`--help`": Job([CHECK, "--help"], many),
        "`explain`": Job([CHECK, "explain", "count-mismatch"], many),
        "`--changed`, touching none of 200 journals": Job([CHECK, "--changed", "notes.txt"], many),
        "one journal of 1,000 rows": Job([CHECK, "0/study.yaml"], many),
        "200 journals of 1,000 rows": Job([CHECK], many),
    }
    costs = measure(jobs, rounds)
    yield ["Call", "Time", "Of the script's"]
    script = next(iter(costs.values())).seconds
    yield from (
        [name, f"{c.seconds:.2f} s", f"{c.seconds / script:.2f}"] for name, c in costs.items()
    )


def interfaces(root: Path, rounds: int) -> Table:
    """On a journal with a write-up, three rules and Russian."""
    commands = {f"`--format {n}`": [CHECK, "--format", n] for n in ("text", "json", "html", "svg")}
    commands["through pre-commit"] = [sys.executable, "-m", "pre_commit", "run", "--all-files"]
    commands["`journal_check.check()`, with its imports"] = PYTHON_CALL
    commands["`count`"] = [CHECK, "count", "study.yaml"]
    commands["`update --diff`"] = [CHECK, "update", "--diff"]
    commands["`init`"] = ["sh", "-c", '"$0" init cases.csv --output new.txt && rm new.txt', CHECK]
    folders = [_make_repository(study(root, FEATURES, rows)) for rows in (SMALL, LARGE)]
    costs = [
        measure({n: Job(c, folder) for n, c in commands.items()}, rounds) for folder in folders
    ]
    yield ["Interface", f"{SMALL:,} rows", f"{LARGE:,} rows"]
    yield from ([name, *(f"{cost[name].seconds:.2f} s" for cost in costs)] for name in commands)


def features(root: Path, rounds: int) -> Table:
    """Each against the same call on a plain study of as many rows."""
    hook = [CHECK, "--changed", "cases.csv"]
    calls = {
        "check": [CHECK],
        "hook": hook,
        "Python": PYTHON_CALL,
        "HTML": [CHECK, "--format", "html"],
        "`review`": [CHECK, "review"],
    }
    yield ["Study", *calls]
    for rows, shapes in ((SMALL, PAPERS), (LARGE, ())):
        folders = {"plain": study(root, "plain", rows)} | {
            shape: study(root, shape, rows) for shape in shapes
        }
        for name, shape, command in (
            ("sealed", "to be sealed", ["update", "--seal"]),
            ("reproduced", "to be reproduced", ["reproduce", "study.yaml"]),
        ):
            folders[name] = study(root, shape, rows)
            subprocess.run([CHECK, *command], cwd=folders[name], check=True, capture_output=True)
        costs = measure(
            {
                f"{name} {call}": Job(command, folder)
                for call, command in calls.items()
                for name, folder in folders.items()
            },
            rounds,
        )
        for name in folders:
            yield [
                f"{rows:,} rows, {name}",
                *(f"{costs[f'{name} {call}'].seconds:.2f} s" for call in calls),
            ]
        run = measure({"run": Job([CHECK, "reproduce", "study.yaml"], folders["reproduced"])}, 1)
        yield [
            f"{rows:,} rows, `reproduce` with `cp`",
            f"{run['run'].seconds:.2f} s",
            "",
            "",
            "",
            "",
        ]


def shapes(root: Path, rounds: int) -> Table:
    names = subprocess.check_output([sys.executable, HERE / "studies.py"], text=True).splitlines()
    folders = {name: study(root, name, FEWER_ROWS.get(name, SHAPE_ROWS)) for name in names}
    jobs = {
        name: Job([CHECK], folder, int(name.startswith("wrong")))
        for name, folder in folders.items()
    }
    start = study(root, "plain", SMALL)
    costs = measure({"start-up": Job([CHECK], start), **jobs}, rounds)
    least, plain = costs["start-up"].seconds, costs["plain"].seconds
    yield ["Shape", "Size", "Time", "Of the plain one's", "Of a plain CSV of that size"]
    for name, folder in folders.items():
        seconds, size = costs[name].seconds, _size(folder)
        # A plain CSV's time is a straight line in its size.
        alike = least + (plain - least) * size / _size(folders["plain"])
        is_text = any((folder / f"cases.{kind}").exists() for kind in ("csv", "jsonl"))
        ratios = f"{seconds / plain:.2f}", f"{seconds / alike:.2f}" if is_text else ""
        yield [name, f"{size / 1e6:.0f} MB", f"{seconds:.2f} s", *ratios]


def _size(folder: Path) -> int:
    return next(folder.glob("cases.*")).stat().st_size


def _make_repository(folder: Path) -> Path:
    shipped = yaml.safe_load((HERE.parent / ".pre-commit-hooks.yaml").read_text("utf-8"))[0]
    hook = shipped | {
        "language": "system",
        "entry": shipped["entry"].replace("journal-check", CHECK),
    }
    config = {"repos": [{"repo": "local", "hooks": [hook]}]}
    (folder / ".pre-commit-config.yaml").write_text(json.dumps(config), "utf-8")
    for command in (["init", "--quiet"], ["add", "."]):
        subprocess.run(["git", *command], cwd=folder, check=True)
    return folder


def main() -> None:
    tables = {table.__name__: table for table in (peers, calls, interfaces, features, shapes)}
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=tables, default=tables, help="which tables")
    parser.add_argument("--rounds", type=int, default=5, help="timed runs of each command")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the data for the next run")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        root = (arguments.keep or Path(scratch)).resolve()
        for name in arguments.only:
            for number, row in enumerate(tables[name](root, arguments.rounds)):
                print(f"| {' | '.join(row)} |", flush=True)
                if number == 0:
                    print(f"| --- |{' ---: |' * (len(row) - 1)}")
            print()


main()
