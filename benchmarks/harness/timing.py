"""Timing whole processes and single calls."""

import os
import platform
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from harness.common import LEXICON, WORK

REPEATS = int(os.environ.get("LEXICON_REPEATS", "3"))
# A child starts with its parent's peak memory, so a small process stands between.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Timing(NamedTuple):
    runs: list[float]
    megabytes: int | None = None

    @property
    def seconds(self) -> float:
        return statistics.median(self.runs)

    def __str__(self) -> str:
        spread = f" ({min(self.runs):.3g}–{max(self.runs):.3g})" * (len(self.runs) > 1)
        return f"{self.seconds:.3g}{spread}"


def time_process(command: Sequence[object], repeats: int = REPEATS, **variables: str) -> Timing:
    launch = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)]
    runs = [
        subprocess.check_output(launch, env=os.environ | variables).split() for _ in range(repeats)
    ]
    per_megabyte = 1 << (20 if sys.platform == "darwin" else 10)
    peak = max(int(size) for _, size in runs) // per_megabyte
    return Timing([float(seconds) for seconds, _ in runs], peak)


def job_command(job: str, corpus: Path, flags: str = "") -> list[str]:
    """On one thread, unless the flags say otherwise. The corpora are made of reused sentences."""
    usual = ["-o", WORK / f"{job}.csv", "--quiet", "--threads", 1, "--device", "cpu"]
    usual += ["--keep-duplicates"] * (job not in ("score", "opinions"))
    return [*LEXICON, job, *map(str, (corpus, *usual)), *flags.split()]


def time_job(
    job: str, corpus: Path, flags: str = "", repeats: int = REPEATS, isa: str = ""
) -> Timing:
    threads = re.findall(r"--threads (\d+)", f"--threads 1 {flags}")[-1]
    command = job_command(job, corpus, flags)
    return time_process(command, repeats, LEXICON_ISA=isa, OPENBLAS_NUM_THREADS=threads)


def time_call(call: Callable[[], object], repeats: int = REPEATS) -> Timing:
    runs = []
    for _ in range(repeats):
        start = time.perf_counter()
        call()
        runs.append(time.perf_counter() - start)
    return Timing(runs)


def hardware() -> str:
    details = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", details.read_text()) if details.exists() else None
    processor = named[1] if named else platform.machine()
    return (
        f"{processor}, {os.cpu_count()} cores, {platform.system()}, Python "
        f"{platform.python_version()}"
    )
