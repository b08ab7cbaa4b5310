"""The other tools, each timed at its best: its text made ready, and loading not counted."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import fasttext
import numpy as np
import pandas
from harness.common import WORK, read_rows
from harness.corpora import Corpus
from harness.timing import Timing, time_call
from sklearn.feature_extraction.text import CountVectorizer
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from lexicon._model.tokenizer import PACKAGED, Tokenizer

_VADER_SAMPLE, _TEXTS_AT_ONCE = 2000, 10_000


class Contender(NamedTuple):
    name: str
    words: int
    time_once: Callable[[], Timing]
    accuracy: float | None = None


def _tokenised(texts: Sequence[str]) -> Iterator[str]:
    for first in range(0, len(texts), _TEXTS_AT_ONCE):
        batch = PACKAGED.encode(texts[first : first + _TEXTS_AT_ONCE])
        words = np.array(batch.new_words.words(), object)[batch.ids].tolist()
        yield from (" ".join(words[a:b]) for a, b in pairwise(batch.offsets.tolist()))


def with_fasttext(folder: Path, corpus: Corpus) -> Contender:
    """Trained on the folder's own labels."""
    path = WORK / "fasttext.txt"
    rows = sorted(read_rows(folder / "train.tsv.gz"), key=lambda row: row["text"][::-1])
    lines = zip(rows, _tokenised([row["text"] for row in rows]), strict=True)
    path.write_text("".join(f"__label__{row['label']} {text}\n" for row, text in lines), "utf-8")
    # With ten threads or fewer, it leaves some of its weights unset.
    model = fasttext.train_supervised(
        str(path), dim=10, wordNgrams=2, lr=0.5, epoch=10, thread=11, verbose=0
    )
    test, timed = read_rows(folder / "test.tsv.gz"), corpus.text.with_suffix(".fasttext")
    said = zip(model.predict([*_tokenised([row["text"] for row in test])])[0], test, strict=True)
    accuracy = mean(labels[0].endswith(row["label"]) for labels, row in said)
    # `test` is its own loop in C++. It passes over a line with no label.
    if not timed.exists():
        timed_lines = (f"__label__pos {text}\n" for text in _tokenised(corpus.lines()))
        timed.write_text("".join(timed_lines), "utf-8")
    timing = partial(time_call, lambda: model.test(str(timed)), 1)
    return Contender("fastText, its own loop", corpus.words, timing, accuracy)


def with_vader(folder: Path) -> Contender:
    rows, analyzer = read_rows(folder / "test.tsv.gz"), SentimentIntensityAnalyzer()
    rows = rows[:: max(len(rows) // _VADER_SAMPLE, 1)]

    def score() -> list[float]:
        return [analyzer.polarity_scores(row["text"])["compound"] for row in rows]

    timing, scores = partial(time_call, score, 1), score()
    accuracy = mean((s > 0) == (row["label"] == "pos") for s, row in zip(scores, rows, strict=True))
    words = len(Tokenizer().encode([row["text"] for row in rows]).ids)
    return Contender("VADER, a sample", words, timing, accuracy)


def with_count_vectorizer(corpus: Corpus) -> Contender:
    lines = corpus.lines()
    timing = partial(time_call, lambda: CountVectorizer(min_df=5).fit_transform(lines), 1)
    return Contender("CountVectorizer", corpus.words, timing)


def with_count_vectorizer_from(table: Path, words: int) -> Contender:
    """With pandas reading the table."""
    read = pandas.read_parquet if table.suffix == ".parquet" else pandas.read_csv
    timing = partial(
        time_call, lambda: CountVectorizer(min_df=5).fit_transform(read(table)["text"]), 1
    )
    return Contender(f"CountVectorizer ({table.suffix[1:]})", words, timing)
