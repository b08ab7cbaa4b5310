"""Make the default English model: python tools/make_default_model.py DATA_FOLDER

docs/model-card.md describes the data and the recipe.
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from word_encoding import descriptions, encode

from lexicon._corpus.corpus import Corpus
from lexicon._corpus.documents import documents_of
from lexicon._corpus.labels import LabelOptions
from lexicon._model.model import DEFAULT_MODEL
from lexicon._model.weights import Floats
from lexicon._progress import Progress
from lexicon._tokenizer import Tokenizer
from lexicon._training.examples import Examples, read_examples
from lexicon._training.settings import Settings
from lexicon._training.trainer import Trainer
from lexicon._training.vectors import standardised
from lexicon.export._convert import write_model

SOURCES = ("imdb/train", "general/mr", "general/pros_cons", "general/books", "general/dvd")
COMPONENTS = 190
LABELS = {"positive": "positive", "negative": "negative"}
POSITIVE_SEEDS = (
    "good excellent wonderful pleasant delightful impressive enjoyable lovely reliable helpful "
    "beautiful satisfying superb charming admirable graceful happy love success brilliant"
)
NEGATIVE_SEEDS = (
    "bad terrible awful unpleasant dreadful disappointing boring ugly unreliable useless "
    "poor annoying horrible mediocre clumsy stupid unhappy hate failure worthless"
)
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
    dropout=0.1,
    word_dropout=0.05,
    validation=0.03,
)


def read(folder: Path, sources: Sequence[str]) -> Examples:
    corpus = Corpus([folder / f"{source}.tsv.gz" for source in sources], quoting="none")
    return read_examples(documents_of(corpus, Progress()), Tokenizer(), LabelOptions(), Progress())[
        0
    ]


def without_empty_answers(examples: Examples, sizes: Sequence[int]) -> Examples:
    """Under "Cons", people also write "none" or "no problems so far", which is no complaint."""
    start = sum(sizes[: SOURCES.index("general/pros_cons")])
    dropped = []
    for row in range(start, start + sizes[SOURCES.index("general/pros_cons")]):
        words = [examples.words[word] for word in examples.documents[row]]
        denies = not examples.positive[row] and _DENIALS & set(words) and _DENIED & set(words)
        if denies or words[0] in ("none", "nothing"):
            dropped.append(row)
    return examples.subset(np.setdiff1d(np.arange(len(examples)), dropped))


def polarity_direction(vectors: Floats, examples: Examples) -> NDArray[np.float64]:
    means = np.array([vectors[document].mean(axis=0) for document in examples.documents])
    means = (means - means.mean(axis=0)) / means.std()
    fit = LogisticRegression(C=0.003, max_iter=200).fit(means, examples.positive)
    return np.asarray(fit.coef_[0] / np.linalg.norm(fit.coef_[0]))


def compress(vectors: Floats, sources: Sequence[Examples]) -> Floats:
    """The main components, and each source's polarity direction, which they would partly lose."""
    centred = standardised(vectors)
    components = centred @ np.linalg.eigh(centred.T @ centred).eigenvectors[:, -COMPONENTS:]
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
    vectors = encode(list(texts.values()))
    embedding = compress(vectors, sources)
    trainer = Trainer(SETTINGS, Tokenizer(), LABELS, Progress())
    examples = without_empty_answers(examples.with_vocabulary(vocabulary), list(map(len, sources)))
    checkpoint = trainer.fit(examples, trainer.new_network([embedding]))
    card = replace(checkpoint.card, leanings=leanings(vectors, vocabulary))
    write_model(replace(checkpoint, card=card), arguments.output, "int8")
    print(f"Wrote {arguments.output}: {checkpoint.card.training}")


if __name__ == "__main__":
    main()
