"""The speed of score and build, beside fastText, CountVectorizer and VADER."""

import sys
from functools import partial
from pathlib import Path

from common import LEXICON, WORK, figures, lexicon, print_table, run_parts
from peers import Contender, with_count_vectorizer, with_fasttext, with_vader
from timing import REPEATS, Texts, Timing, hardware, time_call, time_job, time_process

from lexicon import Model, _native, score


def _race(title: str, contenders: list[Contender]) -> None:
    """In rounds, so that a slow spell of the machine falls on all alike."""
    rounds = [[each.time_once() for each in contenders] for _ in range(REPEATS)]

    def row(each: Contender, *timings: Timing) -> list[object]:
        timing = Timing([timing.seconds for timing in timings])
        return [
            each.name,
            f"{each.words / 1e6:.3g}",
            timing,
            f"{each.words / timing.seconds / 1e6:.3g}",
            max(timing.megabytes or 0 for timing in timings) or "",
            f"{each.accuracy:.1%}" if each.accuracy else "",
        ]

    header = ["", "M words", "seconds (range)", "M words/s", "peak MB", "accuracy"]
    print_table(f"{title}. {hardware()}", header, map(row, contenders, *rounds))


def _compare(data: Path, folder: str, copies: int) -> None:
    texts, test = Texts.read(data, folder), [data / folder / "test.tsv.gz", "--quoting", "none"]
    accuracy, dictionary = figures("evaluate", *test)["accuracy"], WORK / "dictionary.csv"
    lexicon("build", texts.saved(1), "-o", dictionary)

    def ours(job: str, name: str, flags: str = "", isa: str = "", times: int = copies) -> Contender:
        timing = partial(time_job, job, texts.saved(times), flags, 1, isa)
        return Contender(f"{job}, {name}", texts.words * times, timing, accuracy * (job == "score"))

    def ways(job: str, peer: Contender) -> list[Contender]:
        best, *others = sorted(_native.supported_isas(), key=["avx512", "avx2", "portable"].index)
        return [
            peer,
            ours(job, best),
            ours(job, f"{best}, 2 threads", "--threads 2"),
            *(ours(job, isa, isa=isa) for isa in others),
            ours(job, "ONNX Runtime", "--engine onnx", times=copies // 10),
        ]

    by_dictionary = ours("score", "--dictionary", f"--dictionary {dictionary}")._replace(
        accuracy=figures("evaluate", *test, "--dictionary", dictionary)["accuracy"]
    )
    contenders = [
        with_vader(data / folder),
        *ways("score", with_fasttext(data / folder, texts, copies)),
        by_dictionary,
        *ways("build", with_count_vectorizer(texts, copies)),
    ]
    _race(f"The texts of {folder}/test, {copies} times over", contenders)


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


def one_sentence(_: Path) -> None:
    model, texts = Model(), ["The kettle leaks, but the lid is not bad."]
    calls = {
        "a loaded `Model`": time_call(lambda: score(texts, model=model), 2000),
        "loading it for the call": time_call(lambda: score(texts), 15),
    }
    rows = ([name, 1000 * timing.seconds] for name, timing in calls.items())
    print_table("lexicon.score of one sentence", ["", "median ms"], rows)


if __name__ == "__main__":
    run_parts(__doc__, reviews, tweets, start, one_sentence)
