"""The default model on sentences, posts and tickets, beside VADER."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from harness.common import print_table, read_rows, run_parts
from sklearn.metrics import f1_score, roc_auc_score
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import lexicon
from lexicon._statements.questions import asked

FILES = ("dynasent", "tweeteval", "github", "apps", "coursera")
_WITH_MANY_NEUTRAL = 3
_VADER_NEUTRAL = 0.05  # Its authors' threshold.
SENTENCES = Path(__file__).with_name("sentences")

_MODEL = lexicon.Model()
Verdict = tuple[float, str]  # A score, and pos, neu or neg.


def _ours(texts: Sequence[str]) -> list[Verdict]:
    return [
        (s.score or 0, (s.polarity or "neutral")[:3]) for s in lexicon.score(texts, model=_MODEL)
    ]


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


def _is_right(row: dict[str, str]) -> bool:
    """A sentence has a polarity, no opinion, or targets with their sides."""
    expected = row.get("label") or row["expected"]
    if expected in ("pos", "neg", "neu"):
        return _ours([row["text"]])[0][1] == expected
    found = [
        ((o.target or "").lower(), o.polarity[:3])
        for o in lexicon.opinions([row["text"]], model=_MODEL)
    ]
    pairs = [
        pair.strip().rpartition(":")[::2] for pair in re.split("[;|,]", expected) if ":" in pair
    ]
    are_found = (
        any(own and (own in target or target in own) and s == side for own, s in found)
        for target, side in pairs
    )
    return all(are_found) and {side for _, side in found} <= {side for _, side in pairs}


def kinds(_: Path) -> None:
    for name in ("sentences", "more_sentences", "statements"):
        right = defaultdict(list)
        for row in read_rows(SENTENCES / f"{name}.tsv"):
            for kind in (row["kind"], "all"):
                right[kind].append(_is_right(row))
        print_table(
            f"Model-written {name}.tsv: the share right",
            [*right],
            [[f"{mean(own):.0%}" for own in right.values()]],
        )


def questions(_: Path) -> None:
    rows = read_rows(SENTENCES / "questions.tsv")
    taken = [(row["asks"], asked(row["text"]) or "anything") for row in rows]
    figures = len(taken), sum(a == b for a, b in taken), sum(a == "anything" != b for a, b in taken)
    print_table(
        "Model-written questions", ["all", "taken rightly", "open ones given a side"], [figures]
    )


if __name__ == "__main__":
    run_parts(__doc__, files, kinds, questions)
