"""Make the default English model: python tools/make_default_model.py DATA_FOLDER

docs/model-card.md describes the data and the recipe.
"""

import argparse
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from word_encoding import descriptions, encode, main_components

from lexicon._arrays import Floats
from lexicon._corpus.columns import label_column
from lexicon._corpus.corpus import Corpus
from lexicon._corpus.documents import Documents, documents_of
from lexicon._corpus.labels import LabelOptions
from lexicon._model.file import DEFAULT_MODEL
from lexicon._model.tokenizer import Tokenizer
from lexicon._progress import Progress
from lexicon._training.examples import Examples, read_examples
from lexicon._training.settings import Settings
from lexicon._training.trainer import Trainer
from lexicon._training.vectors import standardised
from lexicon.export._convert import write_model

SOURCES = ("imdb/train", "general/mr", "general/pros_cons", "general/books", "general/dvd")
COMPONENTS = 190
# In this frame the encoders take "returned" as a customer means it.
FRAME = "customer reviews say: {}"
LABELS = {"positive": "positive", "negative": "negative"}
POSITIVE_SEEDS = (
    "good excellent wonderful pleasant delightful impressive enjoyable lovely reliable helpful "
    "beautiful satisfying superb charming admirable graceful happy love success brilliant"
)
NEGATIVE_SEEDS = (
    "bad terrible awful unpleasant dreadful disappointing boring ugly unreliable useless "
    "poor annoying horrible mediocre clumsy stupid unhappy hate failure worthless"
)
_LISTS = "general/pros_cons"
_NEGATOR = re.compile(r"\b(no|not|never|without)\b|n't", re.IGNORECASE)
_USUAL_WORDS = slice(1, 2001)
_DENIALS = {"no", "none", "nothing"}
_DENIED = {"problem", "problems", "complaint", "complaints", "cons", "issues", "far", "yet"}
SETTINGS = Settings(
    variant="static",
    vector_size=COMPONENTS + len(SOURCES),
    filters=(32,),
    # Short excerpts and a few trainable function words are what teach it negation.
    max_words=40,
    excerpts=3,
    trainable_words=300,
    epochs=6,
    patience=6,
    batch_size=256,
    learning_rate=0.02,
    vector_rate=1.0,
    dropout=0.1,
    word_dropout=0.05,
    validation=0.03,
)


def labelled(documents: Documents) -> Examples:
    return read_examples(documents, Tokenizer(), LabelOptions(), Progress())[0]


def read(folder: Path, sources: Sequence[str]) -> Examples:
    corpus = Corpus([folder / f"{source}.tsv.gz" for source in sources], quoting="none")
    return labelled(documents_of(corpus, Progress()))


def without_empty_answers(lists: Examples) -> Examples:
    """Under "Cons", people also write "none" or "no problems so far", which is no complaint."""

    def is_empty(row: int) -> bool:
        words = [lists.words[word] for word in lists.documents[row]]
        denies = not lists.positive[row] and _DENIALS & set(words) and _DENIED & set(words)
        return bool(denies) or words[0] in ("none", "nothing")

    return lists.subset(np.flatnonzero([not is_empty(row) for row in range(len(lists))]))


def negated_clauses(folder: Path, vocabulary: list[str]) -> Examples:
    """Clauses of the pros and cons that hold a negator, as texts of their own.

    "No flash" far outnumbers "no smudges", so the pros are repeated until the sides are even.
    """
    corpus = documents_of(Corpus(folder / f"{_LISTS}.tsv.gz", quoting="none"), Progress())
    clauses = [
        (clause, label)
        for chunk in corpus.chunks([label_column(None)])
        for text, label in zip(chunk.texts, chunk.cells[0], strict=True)
        for clause in re.split(r"[,.;!]", text)
        if _NEGATOR.search(clause)
    ]
    texts, labels = zip(*clauses, strict=True)
    found = labelled(documents_of(texts, Progress(), labels)).with_vocabulary(vocabulary)
    found = without_empty_answers(found)
    repeats = np.where(found.positive, round((~found.positive).sum() / found.positive.sum()), 1)
    return found.subset(np.repeat(np.arange(len(found)), repeats))


def joined(parts: Sequence[Examples]) -> Examples:
    documents = [document for part in parts for document in part.documents]
    return Examples(parts[0].words, documents, np.concatenate([part.positive for part in parts]))


def polarity_direction(vectors: Floats, examples: Examples) -> NDArray[np.float64]:
    means = np.array([vectors[document].mean(axis=0) for document in examples.documents])
    means = (means - means.mean(axis=0)) / means.std()
    fit = LogisticRegression(C=0.003, max_iter=200).fit(means, examples.positive)
    return np.asarray(fit.coef_[0] / np.linalg.norm(fit.coef_[0]))


def compress(vectors: Floats, sources: Sequence[Examples]) -> Floats:
    """The main components, and each source's polarity direction, which they would partly lose."""
    centred = standardised(vectors)
    components = main_components(centred, COMPONENTS)
    polarities = centred @ np.array([polarity_direction(centred, s) for s in sources]).T
    polarities *= components[:, -1].std() / polarities.std(axis=0)
    return standardised(np.hstack([components, polarities]).astype(np.float32))


def leanings(vectors: Floats, vocabulary: list[str]) -> list[int]:
    """Each word's place on the line from the negative seeds to the positive ones."""
    positive, negative = (
        vectors[[vocabulary.index(word) for word in seeds.split()]].mean(axis=0)
        for seeds in (POSITIVE_SEEDS, NEGATIVE_SEEDS)
    )
    places = vectors @ (positive - negative)
    places = (places - np.median(places[_USUAL_WORDS])) / places[_USUAL_WORDS].std()
    return [0, *np.rint(100 * places[1:]).astype(int).tolist()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--output", type=Path, default=DEFAULT_MODEL)
    arguments = parser.parse_args()

    examples = read(arguments.data, SOURCES)
    texts = descriptions(examples)
    vocabulary = list(texts)
    sources = [read(arguments.data, [source]).with_vocabulary(vocabulary) for source in SOURCES]
    vectors = encode([FRAME.format(text) for text in texts.values()])
    embedding = compress(vectors, sources)
    trainer = Trainer(SETTINGS, Tokenizer(), LABELS, Progress())
    sources[SOURCES.index(_LISTS)] = without_empty_answers(sources[SOURCES.index(_LISTS)])
    examples = joined([*sources, negated_clauses(arguments.data, vocabulary)])
    checkpoint = trainer.fit(examples, trainer.new_network([embedding]))
    card = replace(checkpoint.card, leanings=leanings(vectors, vocabulary))
    write_model(replace(checkpoint, card=card), arguments.output, "int8")
    print(f"Wrote {arguments.output}: {checkpoint.card.training}")


if __name__ == "__main__":
    main()
