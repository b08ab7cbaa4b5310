"""Time and memory as the job grows. It needs about 15 GB of disk."""

from pathlib import Path

import numpy as np
from harness.common import WORK, lexicon, print_table, run_parts
from harness.corpora import Corpus
from harness.timing import Timing, hardware, time_job

_DISTINCT, _PER_LINE, _LETTERS = 50_000_000, 100, 7
_ONE_DOCUMENT_BYTES = 50_000_000


def _print(title: str, timings: dict[str, Timing]) -> None:
    rows = ([name, timing, timing.megabytes] for name, timing in timings.items())
    print_table(f"{title}. {hardware()}", ["", "seconds (range)", "peak MB"], rows)


def words(data: Path) -> None:
    timings = {
        f"{millions}M words": time_job("build", Corpus.made(data, "reviews", millions).text, "", 1)
        for millions in (50, 500)
    }
    _print("build", timings)


def findings(data: Path) -> None:
    timings = {
        f"{millions}M words": time_job(
            "findings", Corpus.made(data, "kitchen", millions).text, "", 1
        )
        for millions in (5, 50)
    }
    _print("findings", timings)


def distinct(_: Path) -> None:
    path = WORK / "distinct.txt"
    with path.open("wb") as file:
        for numbers in np.arange(_DISTINCT).reshape(50, -1):
            letters = numbers[:, None] * 97 // 26 ** np.arange(_LETTERS) % 26 + ord("a")
            spaced = np.column_stack([letters, np.full(len(numbers), ord(" "))]).astype(np.uint8)
            lines = spaced.reshape(-1, _PER_LINE * (_LETTERS + 1))
            file.writelines(line.tobytes() + b"great\n" for line in lines)
    _print(
        "build", {"50M distinct words, --memory 1GB": time_job("build", path, "--memory 1GB", 1)}
    )
    path.unlink()


def one_document(data: Path) -> None:
    content = Corpus.made(data, "reviews", 50).text.read_bytes()[:_ONE_DOCUMENT_BYTES]
    content = content[: content.rindex(b"\n")]
    timings = {}
    for name, text in (("many documents", content), ("one document", content.replace(b"\n", b" "))):
        (WORK / "document.txt").write_bytes(text)
        timings[f"score, {name}"] = time_job("score", WORK / "document.txt")
        timings[f"build, {name}"] = time_job(
            "build", WORK / "document.txt", "--min-docs 1 --phrase-words 1"
        )
    _print("50 MB of text", timings)


def report(data: Path) -> None:
    def row(millions: int) -> list[object]:
        corpus, page = Corpus.made(data, "reviews", millions), WORK / "report.html"
        flags = ["--keep-duplicates", "--text-column", "text", "--by", "group"]
        lexicon("build", corpus.table, "-o", WORK / "build.csv", "--report", page, *flags)
        return [millions, f"{page.stat().st_size / 1e6:.2f}"]

    print_table("The report of reviews, by group", ["M words", "MB"], map(row, (5, 50)))


if __name__ == "__main__":
    run_parts(__doc__, words, findings, distinct, one_document, report)
