"""Vectors for the words of a corpus that a model lacks."""

import numpy as np

from lexicon._base.arrays import Floats
from lexicon._base.progress import Progress
from lexicon._model.file import ModelFile
from lexicon._model.weights import embedding_of
from lexicon._training.examples import Examples
from lexicon._training.networks.settings import Settings
from lexicon._training.vectors import skip_gram, standardised

_RIDGE = 1.0


def corpus_vectors(examples: Examples, progress: Progress) -> tuple[list[str], Floats]:
    settings, examples = Settings(), examples.without_punctuation()
    words = [
        examples.words[0],
        *examples.commonest_words(settings.min_count)[: settings.vocabulary_size],
    ]
    return words, standardised(
        skip_gram("Word2Vec", examples.with_vocabulary(words), settings, progress)
    )


def extended_vectors(
    model: ModelFile, words: list[str], vectors: Floats
) -> tuple[list[str], Floats]:
    """The words that both know teach a linear map from the corpus's vectors to the model's."""
    known = embedding_of(model.tensors)
    number_of = {word: number for number, word in enumerate(model.card.vocabulary)}
    numbers = np.array([number_of.get(word, -1) for word in words])
    shared, new = vectors[numbers > 0], np.flatnonzero(numbers < 0)
    gram = shared.T @ shared + _RIDGE * np.eye(shared.shape[1])
    mapped = vectors[new] @ np.linalg.solve(gram, shared.T @ known[numbers[numbers > 0]])
    return [*model.card.vocabulary, *(words[i] for i in new)], np.vstack(
        [known, mapped], dtype=np.float32
    )
