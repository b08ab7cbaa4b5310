"""The tables of the CAM² and DCNN papers, and figures past them. Trained models are kept."""

from pathlib import Path
from statistics import mean

import attention
import numpy as np
from harness.common import WORK, figures, print_table, run_parts, splits
from harness.judging import judge
from harness.paper_models import (
    VARIANTS,
    encoder_vectors,
    imdb_model,
    kitchen_model,
    paper_model,
    review_vectors,
    trained,
)
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import lexicon
from lexicon._base.progress import Progress
from lexicon._corpus.documents import documents_of
from lexicon._corpus.values.labels import LabelOptions
from lexicon._model.tokenizer import Tokenizer
from lexicon._training.examples import read_examples

_IMDB_BEST = "--filters 128 --min-count 3 --epochs 3 --validation 0.04"
_SST = "--arch dcnn --batch-size 64 --epochs 3 --validation 0"
_HINDI_DCNN = "--arch dcnn --epochs 20 --batch-size 16 --learning-rate 0.1 --word-dropout 0.3"
_HINDI_CAM2 = (
    "--variant static --trainable-words 100000 --heights 1,2 --min-count 1 --epochs 10 "
    "--batch-size 16 --vector-rate 1 --no-class-weights"
)
_HINDI_CAM2_BY_SET = {
    "movie": "--epochs 20 --vector-rate 0.1 --word-dropout 0.1 --dropout 0.2",
    "product_sentences": "--epochs 6 --vector-rate 0.1 --heights 1,2,3 --filters 128",
}


def _accuracy(data: Path, folder: str, model: Path) -> str:
    found = figures(
        "evaluate", data / folder / "test.tsv.gz", "--model", model, "--quoting", "none"
    )
    low, high = found["accuracy_interval"]
    return f"{found['accuracy']:.1%} ({low:.1%}–{high:.1%})"


def _five_ways(data: Path, folder: str, gold: str) -> None:
    def row(variant: str) -> list[object]:
        model, corpus = paper_model(data, folder, variant), data / folder / "train.tsv.gz"
        path, texts = WORK / "paper.csv", lexicon.Corpus(corpus, quoting="none")
        lexicon.build(texts, model=model, method="cam", phrase_words=1).save(path)
        counted = list(lexicon.build(texts, model=model, method="top-k").values())
        lists = (
            sorted(counted, key=lambda entry: -(entry.top_positive or 0))[:8],
            sorted(counted, key=lambda entry: -(entry.top_negative or 0))[:8],
        )
        auc = judge(path, *splits(data / folder), [data / f"gold/{gold}.tsv"])[gold]["auc"]
        words = (", ".join(entry.term for entry in entries) for entries in lists)
        return [variant, _accuracy(data, folder, model), auc, *words]

    header = ["variant", "accuracy", f"AUC against {gold}", "top-k, positive", "top-k, negative"]
    print_table(f"--preset paper on {folder}", header, map(row, VARIANTS))


def imdb(data: Path) -> None:
    _five_ways(data, "imdb", "huliu")


def nsmc(data: Path) -> None:
    _five_ways(data, "nsmc", "knu_ko")


def best(data: Path) -> None:
    def row(name: str, corpus: str, flags: str) -> list[str]:
        model = trained(name, data / f"{corpus}.tsv.gz", flags)
        return [corpus, f"`{flags}`" if flags else "", _accuracy(data, corpus.split("/")[0], model)]

    runs = [
        ("imdb-default", "imdb/train", "--variant non-static"),
        ("imdb-best", "imdb/train", f"{_IMDB_BEST} --vectors {review_vectors(data)}"),
        (
            "nsmc-words",
            "nsmc/train",
            "--variant non-static --batch-size 128 --word-dropout 0.1 --vector-rate 1 --epochs 3",
        ),
        (
            "nsmc-morphemes",
            "nsmc/train",
            "--tokenizer kiwi --batch-size 128 --word-dropout 0.1 --vector-rate 1",
        ),
        ("sst-dcnn", "sst2/train_phrases", _SST),
    ]
    print_table(
        "Our settings", ["trained on", "flags", "test accuracy"], (row(*run) for run in runs)
    )


def rationales(data: Path) -> None:
    models = {f"paper, {name}": paper_model(data, "imdb", name) for name in VARIANTS}
    rivals = {"chance": attention.of_chance, "linear model": attention.of_linear_model(data)}
    rivals |= {name: attention.of_model(model) for name, model in models.items()}
    rivals["our defaults"] = attention.of_model(imdb_model(data))
    rows = ([name, attention.precision(data, rival)] for name, rival in rivals.items())
    print_table("The top 10% of words against people's rationales", ["", "precision"], rows)


def kitchen(data: Path) -> None:
    def row(kind: str) -> list[object]:
        model, test = kitchen_model(data, kind), data / "domains/kitchen/test.tsv.gz"
        native = lexicon.score(test, model=model, engine="native")
        pairs = zip(native, lexicon.score(test, model=model, engine="onnx"), strict=True)
        gap = max(abs((a.probability or 0) - (b.probability or 0)) for a, b in pairs)
        return [kind, _accuracy(data, "domains/kitchen", model), f"{gap:.4f}"]

    header = ["", "accuracy", "largest gap between the engines' probabilities"]
    print_table("Default settings on kitchen", header, map(row, [*VARIANTS, "dcnn"]))


def _svm_accuracy(files: list[Path]) -> float:
    """On the folds and tokens of lexicon train --folds 5."""
    documents = documents_of(files, Progress())
    examples, _ = read_examples(documents, Tokenizer(), LabelOptions(), Progress())
    texts = np.array([" ".join(map(str, document)) for document in examples.documents])
    right: list[bool] = []
    for rest, fold in examples.shuffled_folds(5, seed=0):
        svm = make_pipeline(TfidfVectorizer(analyzer=str.split), LinearSVC())
        said = svm.fit(texts[rest], examples.positive[rest]).predict(texts[fold])
        right += (said == examples.positive[fold]).tolist()
    return mean(right)


def hindi(data: Path) -> None:
    def row(*names: str) -> list[str]:
        files = [data / "hindi" / f"{name}.tsv.gz" for name in names]
        job = ["train", *files, "--folds", 5, "--validation", 0, "--threads", 1]
        own = _HINDI_CAM2_BY_SET.get(names[0], "")
        ours = [f"{_HINDI_CAM2} {own} --vectors {vectors}", _HINDI_DCNN]
        found = [figures(*job, *flags.split())["accuracy"] for flags in ours]
        return [" and ".join(names), *(f"{x:.1%}" for x in (_svm_accuracy(files), *found))]

    vectors = encoder_vectors(
        "hindi", sorted((data / "hindi").glob("*.tsv.gz")), "paraphrase-multilingual-MiniLM-L12-v2"
    )
    sets = [["product"], ["movie"], ["product_sentences"], ["product", "movie"]]
    print_table("Hindi, 5-fold", ["", "TF-IDF SVM", "CAM²", "DCNN"], (row(*each) for each in sets))


if __name__ == "__main__":
    run_parts(__doc__, imdb, nsmc, best, rationales, kitchen, hindi)
