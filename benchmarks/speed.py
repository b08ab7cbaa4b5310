"""The speed of score and build, beside fastText, CountVectorizer and VADER."""

import sys
from pathlib import Path

from common import LEXICON, WORK, figures, print_table, run_parts
from peers import Result, with_count_vectorizer, with_fasttext, with_vader
from timing import Texts, hardware, time_job, time_process

from lexicon import _native


def _print(title: str, results: list[Result]) -> None:
    header = ["", "M words", "seconds (range)", "M words/s", "peak MB", "accuracy"]
    rows = (
        [
            result.name,
            f"{result.words / 1e6:.3g}",
            result.timing,
            f"{result.rate / 1e6:.3g}",
            result.timing.megabytes or "",
            f"{result.accuracy:.1%}" if result.accuracy else "",
        ]
        for result in results
    )
    print_table(f"{title}. {hardware()}", header, rows)


def _compare(data: Path, folder: str, copies: int) -> None:
    texts, test = Texts.read(data, folder), [data / folder / "test.tsv.gz", "--quoting", "none"]
    accuracy = figures("evaluate", *test)["accuracy"]

    def ours(job: str, name: str, flags: str = "", isa: str = "", times: int = copies) -> Result:
        timing = time_job(job, texts.saved(times), flags, isa=isa)
        return Result(f"{job}, {name}", texts.words * times, timing, accuracy * (job == "score"))

    results = []
    for job in ("score", "build"):
        best, *others = sorted(_native.supported_isas(), key=["avx512", "avx2", "portable"].index)
        results += [ours(job, best), ours(job, f"{best}, 2 threads", "--threads 2")]
        results += [ours(job, isa, isa=isa) for isa in others]
        results.append(ours(job, "ONNX Runtime", "--engine onnx", times=copies // 10))
    time_job("build", texts.saved(1), "--min-docs 5", repeats=1)
    by_dictionary = ours("score", "--dictionary", f"--dictionary {WORK / 'build.csv'}")
    found = figures("evaluate", *test, "--dictionary", WORK / "build.csv")
    results.append(by_dictionary._replace(accuracy=found["accuracy"]))
    results += [with_fasttext(data / folder, texts, copies), with_vader(data / folder)]
    results.append(with_count_vectorizer(texts, copies))
    _print(f"The texts of {folder}/test, {copies} times over", results)


def reviews(data: Path) -> None:
    _compare(data, "imdb", 10)


def tweets(data: Path) -> None:
    _compare(data, "domains/airline", 200)


def start(_: Path) -> None:
    sentence = WORK / "sentence.txt"
    sentence.write_text("The kettle leaks, but the lid is not bad.\n")
    commands: dict[str, list[object]] = {
        'python -c "import click, numpy"': [sys.executable, "-c", "import click, numpy"],
        "lexicon --help": [*LEXICON, "--help"],
        "lexicon score, one sentence": [*LEXICON, "score", sentence, "--quiet"],
    }
    rows = ([name, time_process(command, 15)] for name, command in commands.items())
    print_table("Starting", ["", "seconds (range)"], rows)


if __name__ == "__main__":
    run_parts(__doc__, reviews, tweets, start)
