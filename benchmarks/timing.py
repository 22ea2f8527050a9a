"""Wall time and peak memory of whole processes, on Linux."""

import os
import subprocess
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median


@dataclass(frozen=True)
class Job:
    command: Sequence[str]
    folder: Path
    status: int = 0
    output: str | None = None  # What it must print, to show that it did the job.


@dataclass(frozen=True)
class Cost:
    seconds: float
    mebibytes: float


def measure(jobs: Mapping[str, Job], rounds: int) -> dict[str, Cost]:
    """Medians. The jobs take turns, so that a busy moment hits all alike, after one warm-up."""
    runs = [[_run(job) for job in jobs.values()] for _ in range(rounds + 1)][1:]
    return {
        name: Cost(
            median(cost.seconds for cost in samples), median(cost.mebibytes for cost in samples)
        )
        for name, samples in zip(jobs, zip(*runs, strict=True), strict=True)
    }


def _run(job: Job) -> Cost:
    start = time.perf_counter()
    with subprocess.Popen(job.command, cwd=job.folder, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        output = process.stdout.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    seconds = time.perf_counter() - start
    if process.returncode != job.status or job.output not in (None, output.strip()):
        raise SystemExit(f"{job} ended with {process.returncode}, and printed:\n{output}")
    return Cost(seconds, usage.ru_maxrss / 1024)
