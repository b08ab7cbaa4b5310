"""What English knows of each word, through its translations in the statements' vectors. The
multilingual encoder alone misplaces many words that are not among the commonest."""

from collections.abc import Sequence

import numpy as np

from lexicon import _native
from lexicon._base.arrays import Floats
from lexicon._model.file import DEFAULT_MODEL, ModelFile
from lexicon._model.segmenters import is_unspaced
from lexicon._model.statement_vectors import WEIGHT_UNIT, word_vectors
from lexicon._model.weights import embedding_of

_OF_MEANING, _OF_SENTIMENT = 0.8, 0.5  # Their lengths, beside the encoder's vector of one.
_ENGLISH_WORDS, _KEPT_IF_UNSPACED, _PREDICTED_IF_UNSPACED = 25_000, 0.3, 0.85


def _of_translations(words: Sequence[str]) -> Floats:
    """Of distinct words: their meaning, and the English model's vector of their translations."""
    table, vectors, model = _native.WordTable(words), word_vectors(), ModelFile.load(DEFAULT_MODEL)
    meanings = _native.directions(vectors.of(table, is_foreign=True).astype(np.float32)) / 127
    sentiments = embedding_of(model.tensors, model.vocabulary.numbers_of(table).clip(0))
    of_english = embedding_of(model.tensors, model.vocabulary.numbers_of(vectors.english).clip(0))
    listed = vectors.foreign_rows(table)
    rows, weights = vectors.translations(listed[listed >= 0])
    shares = weights / weights.sum(axis=1, keepdims=True).clip(1 / WEIGHT_UNIT)
    sentiments[listed >= 0] = np.einsum("ij,ijk->ik", shares, of_english[rows])
    sentiments /= np.sqrt(np.square(sentiments[listed >= 0]).sum(axis=1).mean())
    return np.hstack([_OF_MEANING * meanings, _OF_SENTIMENT * sentiments], dtype=np.float32)


def with_translations(words: Sequence[str], encoded: Floats) -> Floats:
    """The commonest English words come first. In a script without spaces, a word is often a
    fragment that translates badly, so it mostly gets what the encoder's vector predicts."""
    found, inputs = _of_translations(words), np.pad(encoded, ((0, 0), (0, 1)), constant_values=1)
    english, unspaced = (
        inputs[:_ENGLISH_WORDS],
        np.array([bool(w) and is_unspaced(w) for w in words]),
    )
    gram = english.T @ english + np.eye(inputs.shape[1], dtype=np.float32)
    predicted = inputs[unspaced] @ np.linalg.solve(gram, english.T @ found[:_ENGLISH_WORDS])
    found[unspaced] = _KEPT_IF_UNSPACED * found[unspaced] + _PREDICTED_IF_UNSPACED * predicted
    return np.hstack([encoded, found])
