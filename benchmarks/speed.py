"""The speed of the commands, beside fastText, CountVectorizer and VADER."""

import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from harness.common import LEXICON, WORK, figures, print_table, read_rows, run_parts
from harness.corpora import Corpus
from harness.timing import REPEATS, Timing, hardware, job_command, time_call, time_job, time_process
from peers import (
    Contender,
    with_count_vectorizer,
    with_count_vectorizer_from,
    with_fasttext,
    with_vader,
)

from lexicon import Model, _native, score
from lexicon._model.tokenizer import PACKAGED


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


def _ours(job: str, corpus: Corpus, flags: str = "", isa: str = "") -> Contender:
    path = corpus.table if "--text-column" in flags else corpus.text
    name = f"{job} {flags} {isa}".replace("--text-column text", "(CSV)").strip()
    return Contender(name, corpus.words, partial(time_job, job, path, flags, 1, isa))


def _from_parquet(job: str, corpus: Corpus) -> Contender:
    timing = partial(time_job, job, corpus.parquet(), "--text-column text", 1)
    return Contender(f"{job} (Parquet)", corpus.words, timing)


def _scoring(folder: Path, corpus: Corpus) -> list[Contender]:
    accuracy = figures("evaluate", folder / "test.tsv.gz", "--quoting", "none")["accuracy"]
    return [
        with_fasttext(folder, corpus),
        _ours("score", corpus)._replace(accuracy=accuracy),
        _ours("score", corpus, "--text-column text"),
        _from_parquet("score", corpus),
    ]


def reviews(data: Path) -> None:
    corpus = Corpus.made(data, "reviews", 50)
    _race("reviews", [with_vader(data / "imdb"), *_scoring(data / "imdb", corpus)])


def building(data: Path) -> None:
    corpus = Corpus.made(data, "reviews", 50)
    contenders = [
        with_count_vectorizer(corpus),
        _ours("build", corpus),
        _ours("build", corpus, "--threads 2"),
        _ours("build", corpus, "--text-column text --label-column label"),
    ]
    _race("reviews", contenders)


def tweets(data: Path) -> None:
    _race("tweets", _scoring(data / "domains/airline", Corpus.made(data, "tweets", 25)))


def scripts(data: Path) -> None:
    for kind, code, millions in (("russian", "ru", 20), ("chinese", "zh", 20)):
        _race(kind, _scoring(data / "languages" / code, Corpus.made(data, kind, millions)))


def findings(data: Path) -> None:
    corpus = Corpus.made(data, "kitchen", 25)
    _race("kitchen", [with_count_vectorizer(corpus), _ours("findings", corpus)])


def tables(data: Path) -> None:
    corpus = Corpus.made(data, "kitchen", 5)
    contenders = [
        with_count_vectorizer(corpus),
        *(with_count_vectorizer_from(t, corpus.words) for t in (corpus.table, corpus.parquet())),
        _ours("build", corpus, "--text-column text"),
        _from_parquet("build", corpus),
        _ours("opinions", corpus),
    ]
    _race("kitchen", contenders)


def usual_job(data: Path) -> None:
    path = data / "domains/kitchen/train.tsv.gz"
    words = len(PACKAGED.encode([row["text"] for row in read_rows(path)]).ids)

    def contender(job: str, flags: str = "") -> Contender:
        command = [word for word in job_command(job, path, flags) if word != "--keep-duplicates"]
        timing = partial(time_process, command, 1, OPENBLAS_NUM_THREADS="1")
        return Contender(f"{job} {flags.partition(' ')[0]}", words, timing)

    with_report = contender("build", f"--report {WORK / 'report.html'}")
    _race(
        "kitchen/train", [*map(contender, ("score", "build", "opinions", "findings")), with_report]
    )


def ways(data: Path) -> None:
    corpus = Corpus.made(data, "kitchen", 5)
    contenders = [
        *(_ours("score", corpus, isa=isa) for isa in _native.supported_isas()),
        _ours("score", corpus, "--engine onnx"),
        _ours("build", corpus, "--text-column text --by group"),
        _ours("themes", corpus),
    ]
    _race(corpus.text.stem, contenders)


def real_text(data: Path) -> None:
    """What finding copies costs, which the drawn corpora cannot tell."""
    files = [data / f"imdb/{split}.tsv.gz" for split in ("train", "test")]
    more = [files[1], "--quoting", "none"]

    def contender(job: str, keeps: bool) -> Contender:
        command = [w for w in job_command(job, files[0]) if keeps or w != "--keep-duplicates"]
        timing = partial(time_process, [*command, *more], 1, OPENBLAS_NUM_THREADS="1")
        return Contender(job + " --keep-duplicates" * keeps, words, timing)

    words = sum(len(PACKAGED.encode([r["text"] for r in read_rows(file)]).ids) for file in files)
    _race("IMDB", [contender("build", True), contender("build", False), contender("themes", False)])


def resuming(data: Path) -> None:
    corpus, output = Corpus.made(data, "reviews", 50), WORK / "build.csv"
    wholes, rests = [], []
    for _ in range(REPEATS):
        wholes.append(time_job("build", corpus.text, "--resume", 1).seconds)
        expected = output.read_bytes()
        with subprocess.Popen(job_command("build", corpus.text, "--resume")) as running:
            time.sleep(0.6 * wholes[-1])
            running.kill()
        output.unlink()
        rests.append(time_job("build", corpus.text, "--resume", 1).seconds)
        if output.read_bytes() != expected:
            sys.exit("The resumed build ended in other bytes.")
    rows = [["a whole run", Timing(wholes)], ["the rest, after a kill at 60%", Timing(rests)]]
    print_table("build --resume", ["", "seconds (range)"], rows)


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
    run_parts(
        __doc__,
        reviews,
        building,
        tweets,
        scripts,
        findings,
        tables,
        usual_job,
        ways,
        real_text,
        resuming,
        start,
        one_sentence,
    )
