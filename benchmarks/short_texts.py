"""The default model on sentences, posts and tickets, beside VADER."""

from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from harness.common import print_table, read_rows, run_parts
from sklearn.metrics import f1_score, roc_auc_score
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import lexicon

FILES = ("dynasent", "tweeteval", "github", "apps", "coursera")
_WITH_MANY_NEUTRAL = 3
_VADER_NEUTRAL = 0.05  # Its authors' threshold.
KINDS = Path(__file__).parents[1] / "tests" / "inputs" / "sentences.tsv"

Verdict = tuple[float, str]  # A score, and pos, neu or neg.


def _ours(texts: Sequence[str]) -> list[Verdict]:
    return [(s.score or 0, (s.polarity or "neutral")[:3]) for s in lexicon.score(texts)]


def _vader(texts: Sequence[str]) -> list[Verdict]:
    analyzer = SentimentIntensityAnalyzer()
    scores = (analyzer.polarity_scores(text)["compound"] for text in texts)
    return [(s, "neu" if abs(s) < _VADER_NEUTRAL else "pos" if s > 0 else "neg") for s in scores]


_READERS = {"VADER": _vader, "lexicon": _ours}


def files(data: Path) -> None:
    aucs: dict[str, list[float]] = {name: [] for name in _READERS}
    f1s: dict[str, list[float]] = {name: [] for name in _READERS}
    for file in FILES:
        rows = read_rows(data / f"short/test/{file}.tsv.gz")
        truth = [row["label"] for row in rows]
        for name, read in _READERS.items():
            scores, sides = zip(*read([row["text"] for row in rows]), strict=True)
            polar = [(t == "pos", s) for t, s in zip(truth, scores, strict=True) if t != "neu"]
            aucs[name].append(roc_auc_score(*zip(*polar, strict=True)))
            f1s[name].append(f1_score(truth, sides, average="macro"))
    for title, found, count in (("AUC", aucs, None), ("Three-way F1", f1s, _WITH_MANY_NEUTRAL)):
        table = ([name, *row[:count], mean(row[:count])] for name, row in found.items())
        print_table(title, ["", *FILES[:count], "mean"], table)


def kinds(_: Path) -> None:
    rows = read_rows(KINDS)
    names = list(dict.fromkeys(row["kind"] for row in rows))

    def shares(reader: str) -> list[str]:
        verdicts = _READERS[reader]([row["text"] for row in rows])
        right = [
            (r["kind"], r["label"] == side) for r, (_, side) in zip(rows, verdicts, strict=True)
        ]
        by_kind = ([hit for kind, hit in right if kind == name] for name in names)
        return [f"{mean(hits):.0%}" for hits in (*by_kind, [hit for _, hit in right])]

    table = zip([*names, "all"], *map(shares, _READERS), strict=True)
    print_table("Model-written sentences, right by polarity", ["", *_READERS], table)


if __name__ == "__main__":
    run_parts(__doc__, files, kinds)
