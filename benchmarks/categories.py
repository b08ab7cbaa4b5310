"""How well texts are coded into a frame's categories and into emotions, and how fast."""

import csv
import re
from pathlib import Path
from statistics import mean

from harness.codes import Holders, coded_texts, holders, macro_f1
from harness.common import WORK, print_table, read_rows, run_parts
from harness.timing import time_job
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

import lexicon

_FRAMES = "patients", "vaccines", "banking", "charging"
_EMOTIONS = "anger", "disgust", "fear", "joy", "sadness", "surprise"


def _stems(text: str) -> set[str]:
    return {
        word[:5] for word in re.findall("[a-z]+", text.lower()) if word not in ENGLISH_STOP_WORDS
    }


def _frame(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return [*csv.DictReader(file)]


def _by_keywords(frame: Path, texts: list[str]) -> Holders:
    """The categories that share the most stems with a text."""
    words = {row["category"]: _stems(" ".join(row.values())) for row in _frame(frame)}
    counts = ({name: len(own & _stems(text)) for name, own in words.items()} for text in texts)
    return holders(
        (name, n)
        for n, own in enumerate(counts, 1)
        for name in own
        if own[name] == max(1, *own.values())
    )


def _by_tf_idf(coded: list[dict[str, str]], texts: list[str]) -> Holders:
    """A logistic regression for each category, cut at its rate among the coded texts."""
    vectorizer, found = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True), {}
    known, new = vectorizer.fit_transform(row["text"] for row in coded), vectorizer.transform(texts)
    for name in {name for row in coded for name in row["categories"].split("|")} - {""}:
        has = [name in row["categories"].split("|") for row in coded]
        scores = LogisticRegression(C=10, solver="liblinear").fit(known, has).decision_function(new)
        found[name] = {*((-scores).argsort()[: round(mean(has) * len(texts))] + 1).tolist()}
    return found


def frames(data: Path) -> None:
    def row(name: str) -> list[float]:
        folder = data / "codes/frames" / name
        (texts, codes), train = (
            coded_texts(folder / "test.tsv.gz"),
            read_rows(folder / "train.tsv.gz"),
        )
        found = [_by_keywords(folder / "frame.csv", texts)]
        for count in (0, 50, 200, len(train)):
            coded = {row["text"]: row["categories"] for row in train[:count]} or None
            ours = lexicon.score(texts, categories=folder / "frame.csv", coded=coded)
            found += [_by_tf_idf(train[:count], texts)] if count > 50 else []
            found.append(holders((name, int(each.id)) for each in ours for name in each.categories))
        return [macro_f1(codes, each) for each in found]

    rows = [*map(row, _FRAMES)]
    header = [
        "",
        "keywords",
        "the frame",
        "50 coded",
        "TF-IDF, 200",
        "200 coded",
        "TF-IDF, all",
        "all",
    ]
    table = zip([*_FRAMES, "mean"], [*rows, [*map(mean, zip(*rows, strict=True))]], strict=True)
    print_table("Macro F1", header, ([name, *own] for name, own in table))


def emotions(data: Path) -> None:
    def row(path: Path) -> list[object]:
        texts, codes = coded_texts(path)
        found = lexicon.score(texts, categories="emotions")
        areas = (
            roc_auc_score(
                [int(d.id) in codes[name] for d in found],
                [(d.scores or {}).get(name, 0) for d in found],
            )
            for name in _EMOTIONS
            if len(codes.get(name, ())) >= 10
        )
        said = holders((name, int(each.id)) for each in found for name in each.categories)
        return [
            path.name.partition(".")[0],
            float(mean(areas)),
            macro_f1({e: codes[e] for e in _EMOTIONS}, said),
        ]

    print_table(
        "Emotions",
        ["", "mean AUC", "macro F1"],
        map(row, sorted(data.glob("codes/emotions/test/*.gz"))),
    )


def concepts(data: Path) -> None:
    def stem(word: str) -> str:
        return re.sub(r"(?<=...)(?:ies|ied|ing|ed|es|ly|[sey])$", "", word)

    folder, shares = data / "codes/concepts", {}
    listed = {(stem(row["term"]), row["category"]) for row in read_rows(folder / "words.tsv")}
    found = lexicon.build(data / "imdb/train.tsv.gz", categories=folder / "frame.csv")
    for name, examples in map(dict.values, _frame(folder / "frame.csv")):
        own = (stem(each.term) for each in found if each.category == name and each.term.isalpha())
        seeds = {*map(stem, [name, *examples.split("; ")])}
        first = [word for word in dict.fromkeys(own) if word not in seeds][:30]
        shares[name] = sum((word, name) in listed for word in first) / 30
    print_table(
        "Of the first 30 new words, those in people's list",
        [*shares, "mean"],
        [[*shares.values(), mean(shares.values())]],
    )


def pace(data: Path) -> None:
    corpus, frame, banking = WORK / "imdb.txt", WORK / "frame.csv", data / "codes/frames/banking"
    rows = read_rows(data / "imdb/train.tsv.gz") + read_rows(data / "imdb/test.tsv.gz")
    corpus.write_text("".join(row["text"] + "\n" for row in rows), "utf-8")
    frame.write_text(
        "".join((banking / "frame.csv").read_text("utf-8").splitlines(True)[:21]), "utf-8"
    )
    whole = f"--categories {banking / 'frame.csv'}"
    jobs = {
        "IMDB, polarity": (corpus, ""),
        "IMDB, 20 categories": (corpus, f"--categories {frame}"),
        "IMDB, emotions": (corpus, "--categories emotions"),
        "banking, 77 categories": (banking / "test.tsv.gz", whole),
        "the same, with 2,500 coded": (
            banking / "test.tsv.gz",
            f"{whole} --coded {banking / 'train.tsv.gz'}",
        ),
    }
    timed = (
        (name, time_job("score", path, f"{flags} --force")) for name, (path, flags) in jobs.items()
    )
    print_table(
        "score, on one thread", ["", "seconds", "MB"], ([n, t, t.megabytes] for n, t in timed)
    )


if __name__ == "__main__":
    run_parts(__doc__, frames, emotions, concepts, pace)
