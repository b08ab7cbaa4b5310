"""Dictionaries in other languages than English, with the packaged models and default settings."""

import random
from pathlib import Path
from statistics import mean

from harness.common import WORK, print_table, read_rows, run_parts, splits, write_tsv
from harness.corpora import Corpus
from harness.judging import judge
from harness.timing import hardware, time_job

import lexicon
from lexicon._model.languages import LANGUAGES

CODES = ("ar", "de", "es", "ja", "pt", "ru", "th", "tr", "zh")
PAIRS = Path(__file__).with_name("negation_pairs.tsv")  # Model-written.


def _figures(train: Path, test: Path, gold: Path, code: str) -> list[float | str]:
    """Doc AUC and gold AUC with no labels, and then with them."""
    found: list[float | str] = []
    for label_column in (None, "label"):
        corpus = lexicon.Corpus(train, quoting="none", label_column=label_column)
        lexicon.build(corpus, output=WORK / "judged.csv", force=True)
        figures = judge(WORK / "judged.csv", train, test, [gold] * gold.exists(), code)
        found += [figures["doc_auc"], figures[gold.stem]["auc"] if gold.exists() else ""]
    return found


_HEADER = ["", "doc AUC", "gold AUC", "doc AUC, with labels", "gold AUC, with labels"]


def dictionaries(data: Path) -> None:
    rows = {}
    for code in CODES:
        folder = data / "languages" / code
        rows[LANGUAGES[code]] = _figures(*splits(folder), folder / "gold.tsv", code)
    columns = zip(*rows.values(), strict=True)
    rows["mean"] = [mean(x for x in column if isinstance(x, float)) for column in columns]
    print_table("Dictionaries", _HEADER, ([name, *row] for name, row in rows.items()))


def korean_and_hindi(data: Path) -> None:
    korean = random.Random(0).sample(read_rows(data / "nsmc/train.tsv.gz"), 20_000)
    hindi = read_rows(data / "hindi/product_sentences.tsv.gz")
    random.Random(0).shuffle(hindi)
    cut = 2 * len(hindi) // 3
    files = {
        "ko": (write_tsv(WORK / "ko.tsv", korean), data / "nsmc/test.tsv.gz"),
        "hi": (write_tsv(WORK / "hi.tsv", hindi[:cut]), write_tsv(WORK / "rest.tsv", hindi[cut:])),
    }
    rows = (
        [LANGUAGES[code], *_figures(*pair, data / f"gold/knu_{code}.tsv", code)]
        for code, pair in files.items()
    )
    print_table("Korean and Hindi", _HEADER, rows)


def negation(_: Path) -> None:
    pairs, model = read_rows(PAIRS), lexicon.Model()
    plain, negated = (
        lexicon.score([pair[form] for pair in pairs], model=model) for form in ("plain", "negated")
    )
    turned: dict[str, list[bool]] = {}
    for pair, before, after in zip(pairs, plain, negated, strict=True):
        sides = ["positive", "negative"][:: 1 if pair["side"] == "pos" else -1]
        turned.setdefault(pair["language"], []).append([before.label, after.label] == sides)
    turned["all"] = [each for found in turned.values() for each in found]
    row = [f"{mean(found):.0%}" for found in turned.values()]
    print_table("Pairs with both forms on their right sides", list(turned), [row])


def speed(data: Path) -> None:
    def row(kind: str) -> list[object]:
        corpus = Corpus.made(data, kind, 20)
        timings = [time_job(job, corpus.text) for job in ("score", "build")]
        rates = (f"{corpus.words / timing.seconds / 1e6:.2f}" for timing in timings)
        return [kind, *rates, max(timing.megabytes or 0 for timing in timings)]

    header = ["", "score, M words/s", "build, M words/s", "peak MB"]
    print_table(hardware(), header, map(row, ("kitchen", "portuguese", "russian")))


if __name__ == "__main__":
    run_parts(__doc__, dictionaries, korean_and_hindi, negation, speed)
