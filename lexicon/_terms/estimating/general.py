"""What the model knows of terms without the corpus."""

from functools import cached_property

import numpy as np

from lexicon._base.arrays import Ids, Numbers, Offsets
from lexicon._engines.loaded import LoadedModel
from lexicon._model.tokenizer import Batch, ids_of
from lexicon._model.vectors import Senses
from lexicon._terms.estimating.estimates import WordVectors

_WORDS_FOR_SCALE = 2000
_WORDS_WITH_VECTORS = 30_000


class GeneralKnowledge:
    """A term's own words choose its model, where `model` chooses; all else is the one file's."""

    def __init__(self, model: LoadedModel, words: list[str], threads: int) -> None:
        self.model, self._file, self._threads = model.in_language_of(words), model.file, threads
        self.words, senses = words, self._file.card.homographs.get(self.model.language or "", {})
        self._meant = [senses.get(word, word) for word in words] if senses else words
        self._ids, self._new_words = ids_of(words, self._file.vocabulary)
        self._rows = self._file.vectors.known_rows(self._batch(self._ids))
        self._meant_rows = self._file.vectors.known_rows(
            self.model.in_own_senses(self._batch(self._ids))
        )
        self._blank = float(self._logits(self._batch(np.zeros(1, np.int32)))[0])
        # Scores are measured against those of the model's commonest words, whatever the corpus.
        commonest = np.arange(len(self._file.vocabulary), dtype=np.int32)[1 : _WORDS_FOR_SCALE + 1]
        logits = self._logits(self._batch(commonest)) - self._blank
        self.scale = float(np.sqrt(np.square(logits).sum() / max(len(logits), 1))) or 1.0

    def _batch(self, ids: Ids, offsets: Offsets | None = None) -> Batch:
        offsets = np.arange(len(ids) + 1) if offsets is None else offsets
        return Batch.of_terms(ids, offsets, self._new_words, len(self._file.vocabulary))

    def _logits(self, batch: Batch) -> Numbers:
        return self.model.judge(batch, self._threads).logits.astype(np.float64)

    def alone(self, places: Ids, offsets: Offsets) -> Numbers:
        """Each term's logit as a document of its own, less that of a word without meaning."""
        return self._logits(self._batch(self._ids[places], offsets)) - self._blank

    @cached_property
    def of_words(self) -> Numbers:
        """The model's score for each word alone, in units of the usual size."""
        return (self._logits(self._batch(self._ids)) - self._blank) / self.scale

    @cached_property
    def senses(self) -> Senses:
        """The classes of all words, and the rest of the commonest."""
        parts = []
        for first in range(0, len(self.words), _WORDS_WITH_VECTORS):
            at = slice(first, first + _WORDS_WITH_VECTORS)
            found = self._file.vectors.senses(self._meant[at], self._meant_rows[at])
            parts.append(found.classes)
            if not first:
                commonest = found
        return commonest._replace(classes=np.concatenate(parts))

    def word_vectors(self) -> WordVectors:
        seed_priors, (meanings, of_subwords, _) = (
            self._file.seed_priors[self._meant_rows],
            self.senses,
        )
        seed_priors[: len(meanings)] += of_subwords * (self._rows[: len(meanings)] == 0)
        return WordVectors(meanings, seed_priors)

    def rates(self) -> Numbers:
        """Each word's share of the model's training text, with a few uses added to all."""
        counts = np.array(self._file.card.frequencies, np.float64)
        # A model of many languages holds each word's uses in that much text of its own.
        total = self._file.card.training.get("words_of_a_language", counts.sum())
        rates: Numbers = (np.where(self._rows > 0, counts[self._rows], 0) + 5) / (total + 5)
        return rates
