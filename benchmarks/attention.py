"""How often a model's top words are those that people marked as evidence."""

from collections.abc import Callable
from pathlib import Path
from statistics import mean

import numpy as np
from harness.common import read_rows
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from lexicon._api.model import loaded
from lexicon._base.arrays import Numbers
from lexicon._model.tokenizer import Token, Tokenizer

# A text's tokens, and how far each speaks for the class that the text is given.
Attention = Callable[[str], tuple[list[Token], Numbers]]


def of_model(path: Path | None) -> Attention:
    model = loaded(path)

    def attend(text: str) -> tuple[list[Token], Numbers]:
        batch = model.tokenizer.encode([text], model.file.vocabulary)
        scores, (logit,), _ = model.engine.infer(batch)
        return model.tokenizer.tokens(text), scores * np.sign(logit, dtype=np.float64)

    return attend


def of_linear_model(data: Path) -> Attention:
    rows, vectorizer = (
        read_rows(data / "imdb/train.tsv.gz"),
        TfidfVectorizer(analyzer=Tokenizer().words),
    )
    features = vectorizer.fit_transform([row["text"] for row in rows])
    model = LogisticRegression(C=4).fit(features, [row["label"] == "pos" for row in rows])
    weights = dict(zip(vectorizer.get_feature_names_out(), model.coef_[0], strict=True))

    def attend(text: str) -> tuple[list[Token], Numbers]:
        tokens, (logit,) = (
            Tokenizer().tokens(text),
            model.decision_function(vectorizer.transform([text])),
        )
        return tokens, np.array([weights.get(token.word, 0) * np.sign(logit) for token in tokens])

    return attend


def of_chance(text: str) -> tuple[list[Token], Numbers]:
    tokens = Tokenizer().tokens(text)
    return tokens, np.random.default_rng(len(text)).random(len(tokens))


def precision(data: Path, attention: Attention) -> float:
    """Of each document's top tenth of words, averaged over the documents."""
    shares = []
    for row in read_rows(data / "rationales/test.tsv.gz"):
        spans = (map(int, span.split(":")) for span in row["spans"].split())
        marked = {place for start, end in spans for place in range(start, end)}
        tokens, scores = attention(row["text"])
        top = np.argsort(-scores, kind="stable")[: max(len(tokens) // 10, 1)]
        shares.append(mean(row["text"].count(" ", 0, tokens[i].start) in marked for i in top))
    return mean(shares)
