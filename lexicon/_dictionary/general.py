"""What the model knows of terms without the corpus."""

import numpy as np

from lexicon import _native
from lexicon._dictionary.estimates import WordVectors
from lexicon._model.weights import embedding_of
from lexicon._pipeline.scanner import Scanner
from lexicon._pipeline.sums import Numbers
from lexicon._tokenizer import Offsets, Terms

_WORDS_FOR_SCALE = 2000
_WORDS_WITH_VECTORS = 30_000


class GeneralKnowledge:
    def __init__(self, scanner: Scanner, words: list[str], threads: int) -> None:
        self._model, self._engine, self._threads = scanner.model, scanner.engine, threads
        self._ids = self._model.vocabulary.numbers_of(_native.WordTable(words)).clip(0)
        self._blank = float(self._logits(np.zeros(1, np.int32), np.arange(2))[0])
        # Scores are measured against those of the model's commonest words, whatever the corpus.
        commonest = np.arange(
            1, min(_WORDS_FOR_SCALE + 1, len(self._model.vocabulary)), dtype=np.int32
        )
        logits = self._logits(commonest, np.arange(len(commonest) + 1)) - self._blank
        self.scale = float(np.sqrt(np.square(logits).sum() / max(len(logits), 1))) or 1.0

    def _logits(self, ids: Terms, offsets: Offsets) -> Numbers:
        return self._engine.infer(ids, offsets, self._threads).logits.astype(np.float64)

    def alone(self, terms: Terms, offsets: Offsets) -> Numbers:
        """Each term's logit as a document of its own, less that of a word without meaning."""
        return self._logits(self._ids[terms], offsets) - self._blank

    def word_vectors(self) -> WordVectors:
        leanings = np.zeros(len(self._model.vocabulary))
        leanings[: len(self._model.card.leanings)] = self._model.card.leanings
        return WordVectors(
            embedding_of(self._model.tensors, self._ids[:_WORDS_WITH_VECTORS]),
            leanings[self._ids] / 100,
        )

    def rates(self) -> Numbers:
        """Each word's share of the model's training text, with a few uses added to all."""
        counts = np.array(self._model.card.frequencies, np.float64)
        rates: Numbers = (np.where(self._ids > 0, counts[self._ids], 0) + 5) / (counts.sum() + 5)
        return rates
