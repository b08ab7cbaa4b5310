"""Timing whole processes and single calls, and the corpora that they run on."""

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

from common import LEXICON, WORK, read_rows

from lexicon._model.tokenizer import Tokenizer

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


def time_job(
    job: str, corpus: Path, flags: str = "", repeats: int = REPEATS, isa: str = ""
) -> Timing:
    """On one thread, unless the flags say otherwise."""
    usual = ["-o", WORK / f"{job}.csv", "--quiet", "--threads", 1, "--device", "cpu"]
    usual += ["--min-docs", 50] if job == "build" else []
    command = [*LEXICON, job, corpus, *usual, *flags.split()]
    threads = re.findall(r"--threads (\d+)", f"--threads 1 {flags}")[-1]
    return time_process(command, repeats, LEXICON_ISA=isa, OPENBLAS_NUM_THREADS=threads)


def time_call(call: Callable[[], object], repeats: int = REPEATS) -> Timing:
    runs = []
    for _ in range(repeats):
        start = time.perf_counter()
        call()
        runs.append(time.perf_counter() - start)
    return Timing(runs)


class Texts(NamedTuple):
    """A labelled file's texts, to be saved as often over as a benchmark needs."""

    name: str
    lines: list[str]
    words: int

    @classmethod
    def read(cls, data: Path, folder: str) -> "Texts":
        lines = [row["text"] for row in read_rows(data / folder / "test.tsv.gz")]
        return cls(Path(folder).name, lines, len(Tokenizer().encode(lines).ids))

    def saved(self, copies: int) -> Path:
        path = WORK / f"{self.name}-{copies}.txt"
        content = "".join(line + "\n" for line in self.lines).encode()
        if not path.exists() or path.stat().st_size != copies * len(content):
            with path.open("wb") as file:
                file.writelines([content] * copies)
        return path


def hardware() -> str:
    details = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", details.read_text()) if details.exists() else None
    processor = named[1] if named else platform.machine()
    return (
        f"{processor}, {os.cpu_count()} cores, {platform.system()}, Python "
        f"{platform.python_version()}"
    )
