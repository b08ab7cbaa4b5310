"""What the benchmarks share: the data, the command line, and tables."""

import argparse
import gzip
import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

LEXICON = [sys.executable, "-m", "lexicon"]
WORK = Path(os.environ.get("LEXICON_BENCHMARKS", "build/benchmarks"))
DOMAINS = ("kitchen", "airline", "hotel", "yelp")


def run_parts(description: str | None, *parts: Callable[[Path], None]) -> None:
    by_name = {part.__name__: part for part in parts}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the data folder; docs/benchmarks.md describes it")
    parser.add_argument("--only", nargs="+", choices=by_name, default=list(by_name))
    arguments = parser.parse_args()
    WORK.mkdir(parents=True, exist_ok=True)
    for name in arguments.only:
        by_name[name](arguments.data.absolute())


def read_rows(path: Path) -> list[dict[str, str]]:
    with (gzip.open if path.suffix == ".gz" else open)(
        path, "rt", encoding="utf-8", newline="\n"
    ) as file:
        header, *lines = (line.rstrip("\n").split("\t") for line in file)
    return [dict(zip(header, line, strict=True)) for line in lines]


def write_rows(path: Path, rows: Iterable[dict[str, str]]) -> Path:
    lines = (json.dumps({"label": row["label"], "text": row["text"]}) + "\n" for row in rows)
    path.write_text("".join(lines), encoding="utf-8")
    return path


def write_tsv(path: Path, rows: Iterable[dict[str, str]]) -> Path:
    lines = (f"{row['label']}\t{row['text']}\n" for row in rows)
    path.write_text("label\ttext\n" + "".join(lines), encoding="utf-8")
    return path


def splits(folder: Path) -> tuple[Path, Path]:
    return folder / "train.tsv.gz", folder / "test.tsv.gz"


def lexicon(*words: object) -> str:
    command = [*LEXICON, *map(str, words), "--quiet"]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def figures(*words: object) -> dict[str, Any]:
    return dict(json.loads(lexicon(*words, "--json")))


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n{title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        cells = (f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)
