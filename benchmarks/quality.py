"""How good the dictionaries are, beside VADER's list and log-odds."""

import csv
import math
import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean
from unittest import mock

import attention
from harness.common import (
    DOMAINS,
    WORK,
    figures,
    print_table,
    read_rows,
    run_parts,
    splits,
    write_rows,
)
from harness.common import lexicon as command
from harness.judging import judge
from sklearn.metrics import roc_auc_score
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import lexicon
from lexicon._base.choices import Method
from lexicon._model.tokenizer import Tokenizer
from lexicon._terms.estimating import estimates

Scores = Mapping[str, float]
Rows = list[dict[str, str]]
MEASURES = ["doc AUC", "Hu & Liu AUC", "signs right", "SST τ"]
SEEDS = Path(__file__).parents[1] / "examples" / "finance-seeds.csv"
NEGATORS = {"not", "n't", "no", "never", "nothing", "without", "hardly"}


def rows_of(data: Path, domain: str, split: str = "train") -> Rows:
    return read_rows(data / "domains" / domain / f"{split}.tsv.gz")


def built(
    rows: Rows,
    labelled: bool = False,
    method: Method = "combined",
    phrase_words: int = 3,
    model: Path | None = None,
) -> lexicon.Dictionary:
    found: lexicon.Dictionary = lexicon.build(
        [row["text"] for row in rows],
        labels=[row["label"] for row in rows] if labelled else None,
        method=method,
        phrase_words=phrase_words,
        model=model,
    )
    return found


def scores_of(dictionary: lexicon.Dictionary) -> Scores:
    return {term: entry.score for term, entry in dictionary.items()}


def log_odds(rows: Rows) -> Scores:
    """Of a word's uses in the two classes, with one added to each."""
    uses = {side: Counter[str]() for side in ("pos", "neg")}
    documents = Counter[str]()
    for row in rows:
        words = Tokenizer().words(row["text"])
        uses[row["label"]].update(words)
        documents.update(set(words))
    totals = {side: counts.total() + len(documents) for side, counts in uses.items()}
    return {
        word: math.log((uses["pos"][word] + 1) / totals["pos"])
        - math.log((uses["neg"][word] + 1) / totals["neg"])
        for word, count in documents.items()
        if count >= 5
    }


def judged(data: Path, scores: Scores, domain: str) -> list[float]:
    path = WORK / "judged.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("term", "score"), *scores.items()])
    golds = [data / "gold" / f"{name}.tsv" for name in ("huliu", "sst_words")]
    found = judge(path, *splits(data / "domains" / domain), golds)
    huliu = found["huliu"]
    return [found["doc_auc"], huliu["auc"], huliu["sign"], found["sst_words"]["tau"]]


def means(data: Path, make: Callable[[Rows], Scores]) -> list[str]:
    """The four measures over the domains, then each domain's doc AUC."""
    found = [judged(data, make(rows_of(data, domain)), domain) for domain in DOMAINS]
    averages = [f"{mean(column):.4f}" for column in zip(*found, strict=True)]
    return [*averages, *(f"{figures[0]:.3f}" for figures in found)]


def peers(data: Path) -> None:
    makers: dict[str, Callable[[Rows], Scores]] = {
        "VADER's list": lambda _: dict(SentimentIntensityAnalyzer().lexicon),
        "lexicon, no labels": lambda rows: scores_of(built(rows)),
        "log-odds, with labels": log_odds,
        "lexicon, with labels": lambda rows: scores_of(built(rows, labelled=True)),
    }
    finance = rows_of(data, "finance")
    table = (
        [name, *means(data, make), judged(data, make(finance), "finance")[0]]
        for name, make in makers.items()
    )
    print_table("Dictionaries", ["", *MEASURES, *DOMAINS, "finance"], table)


def parts(data: Path) -> None:
    def row(name: str, method: Method, words: int, *without: str) -> list[str]:
        weights = replace(estimates.ESTIMATES, **dict.fromkeys(without, 0))
        with mock.patch.object(estimates, "ESTIMATES", weights):
            found = means(data, lambda rows: scores_of(built(rows, False, method, words)))
        return [name, *found[: len(MEASURES)]]

    related = "neighbours", "relatives"
    steps = [
        row("CAM² in context (`--method cam`)", "cam", 1),
        row("+ association", "combined", 1, "alone", *related, "seed_prior"),
        row("+ the term alone", "combined", 1, *related, "seed_prior"),
        row("+ neighbours and other forms", "combined", 1, "seed_prior"),
        row("+ seed-axis prior", "combined", 1),
        row("+ phrases (the default)", "combined", 3),
    ]
    print_table("What each part adds, with no labels", ["", *MEASURES], steps)


def across(data: Path) -> None:
    def row(source: str) -> list[object]:
        scores = scores_of(built(rows_of(data, source)))
        return [source, *(judged(data, scores, target)[0] for target in DOMAINS)]

    print_table("Doc AUC of each dictionary on each test file", ["", *DOMAINS], map(row, DOMAINS))


def _entries(dictionary: lexicon.Dictionary, terms: Sequence[str]) -> Iterator[str]:
    for term in terms:
        entry = dictionary.get(term)
        yield f"{entry.score:+.2f} {entry.polarity}" if entry else "absent"


def neutrality(data: Path) -> None:
    def row(domain: str) -> list[str]:
        rows = rows_of(data, domain)
        labels = random.Random(0).sample([row["label"] for row in rows], len(rows))
        shuffled = [row | {"label": label} for row, label in zip(rows, labels, strict=True)]
        noise = built(shuffled, True, "association").values()
        polar = mean(entry.polarity != "neutral" for entry in noise)
        return [domain, *_entries(built(rows), fillers), f"{polar:.1%}"]

    fillers = ["the", "and", "it", "of"]
    print_table("Neutral words", ["", *fillers, "polar on shuffled labels"], map(row, DOMAINS))
    kitchen, terms = rows_of(data, "kitchen"), ["broke", "returned", "leaks", "great"]
    terms += ["rust", "no problems"]
    corpora = {"all": kitchen, "negative": [row for row in kitchen if row["label"] == "neg"]}
    table = ([name, *_entries(built(rows), terms)] for name, rows in corpora.items())
    print_table("Kitchen reviews", ["", *terms], table)


def specificity(data: Path) -> None:
    def row(domain: str) -> list[str]:
        return [domain, ", ".join(e.term for e in built(rows_of(data, domain)).most_specific(12))]

    print_table("Most specific terms", ["", "terms"], map(row, DOMAINS))


def negation(data: Path) -> None:
    gold = read_rows(data / "gold" / "sst_phrases.tsv")
    negated = [row for row in gold if NEGATORS & set(row["term"].split())]
    scores = lexicon.score([row["term"].replace(" n't", "n't") for row in negated])
    sides = [float(row["score"]) > 0 for row in negated]
    phrases = ["bad", "not bad", "good", "not good"]
    auc = float(roc_auc_score(sides, [score.score or 0 for score in scores]))
    print_table(
        "Negation in the default model",
        ["negated phrases", "AUC", *phrases],
        [[len(negated), auc, *(score.score for score in lexicon.score(phrases))]],
    )


def adapting(data: Path) -> None:
    def row(domain: str) -> list[object]:
        rows, model = rows_of(data, domain), WORK / f"{domain}-adapted.onnx"
        seeds = ["--seed-words", SEEDS] if domain == "finance" else []
        corpus = write_rows(WORK / f"{domain}.jsonl", (row | {"label": ""} for row in rows))
        if not model.exists():
            command("adapt", corpus, "-o", model, "--threads", 1, *seeds)
        dictionaries = built(rows), built(rows, model=model)
        return [domain, *(judged(data, scores_of(d), domain)[0] for d in dictionaries)]

    print_table("Doc AUC", ["", "default model", "adapted"], map(row, [*DOMAINS, "finance"]))


def in_vader(data: Path) -> None:
    built(rows_of(data, "kitchen")).save(WORK / "kitchen.csv")
    test = rows_of(data, "kitchen", "test")

    def row(name: str, *flags: str) -> list[object]:
        analyzer = SentimentIntensityAnalyzer()
        if flags:
            command("convert", WORK / "kitchen.csv", "-o", WORK / "vader.txt", *flags)
            analyzer = SentimentIntensityAnalyzer(str((WORK / "vader.txt").absolute()))
        scores = [analyzer.polarity_scores(row["text"])["compound"] for row in test]
        auc = float(roc_auc_score([row["label"] == "pos" for row in test], scores))
        return [name, auc, analyzer.polarity_scores("not good")["compound"]]

    lists = [("its own",), ("ours", "--to", "vader"), ("merged", "--to", "vader", "--merge")]
    print_table("VADER on kitchen", ["list", "AUC", '"not good"'], (row(*each) for each in lists))


def classifier(data: Path) -> None:
    def row(folder: str) -> list[object]:
        found = figures("evaluate", data / folder / "test.tsv.gz", "--quoting", "none")
        return [folder, found["accuracy"], found["auc"]]

    folders = ["imdb", *(f"domains/{domain}" for domain in [*DOMAINS, "finance"])]
    print_table("The default model as a classifier", ["", "accuracy", "AUC"], map(row, folders))


def rationales(data: Path) -> None:
    rivals = {"chance": attention.of_chance, "the default model": attention.of_model(None)}
    rows = ([name, attention.precision(data, rival)] for name, rival in rivals.items())
    print_table("The top 10% of words against people's rationales", ["", "precision"], rows)


if __name__ == "__main__":
    run_parts(
        __doc__,
        peers,
        parts,
        across,
        neutrality,
        specificity,
        negation,
        adapting,
        in_vader,
        classifier,
        rationales,
    )
