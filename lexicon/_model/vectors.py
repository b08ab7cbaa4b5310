"""From a token to its vector."""

from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._base.arrays import Floats, Ids
from lexicon._model.tokenizer import Batch
from lexicon._model.weights import Tensors, embedding_of

_LEAST_KNOWN_SHARE, _PERCENT_OF_A_NOUN = 0.25, 25
# A row of `pieces.meanings` holds a seed-axis prior, the classes times this scale, and then a
# meaning.
MEANING_STEP, CLASS_SCALE = 1 / 32, 3


class WordClass(IntEnum):
    ADJECTIVE, NOUN, VERB, NAME = range(4)
    PREPOSITION, FUNCTION_WORD = 4, 5  # Prepositions, and the other function words.


class Senses(NamedTuple):
    """What a model knows of some words, apart from its network. What it lacks is zeros."""

    meanings: Floats  # They lie near for words of like meaning, which a network's vectors need not.
    seed_priors: Floats  # As their subwords give them.
    classes: Floats  # The chance of each `WordClass`.


class Vectors:
    def __init__(self, tensors: Tensors, vocabulary: _native.WordTable) -> None:
        self._tensors = tensors
        self.subwords: _native.SubwordVectors | None = None
        # Such subwords stand in for an encoder: a word that they spell is as good as learned.
        self.splits_words = "pieces.likelihoods" in tensors
        self.has_classes = "word_classes" in tensors or "pieces.meanings" in tensors
        if "pieces" not in tensors:
            return
        lines = tensors["pieces.lines"].tobytes()
        if self.splits_words:
            self._splitter = _native.Splitter(lines, tensors["pieces.likelihoods"])
            self.subwords = self._from_splits(tensors["pieces"], tensors["pieces.scales"])
        else:
            runs = _native.WordTable.from_lines(lines), tensors["pieces"], tensors["pieces.scales"]
            words = vocabulary, tensors["embedding"], tensors.get("embedding.scales")
            self.subwords = _native.SubwordVectors.from_ngrams(*runs, *words)

    def _from_splits(self, vectors: NDArray[np.int8], scales: Floats) -> _native.SubwordVectors:
        weights = self._tensors["pieces.weights"]
        return _native.SubwordVectors.from_splits(self._splitter, vectors, scales, weights)

    def knows(self, batch: Batch) -> NDArray[np.bool_]:
        """Which tokens' words the model has learned. The others have ids too."""
        if not self.splits_words:
            return batch.ids < batch.vocabulary_size
        is_spelled = self._splitter.can_spell(batch.new_words)
        return np.append(np.ones(batch.vocabulary_size, bool), is_spelled).take(batch.ids)

    def can_read(self, batch: Batch, is_known: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Each document that has words, unless they are in a script that no subword holds."""
        if not self.splits_words:
            return batch.lengths > 0
        unknown = np.diff(np.searchsorted(np.flatnonzero(~is_known), batch.offsets))
        return np.asarray(batch.lengths - unknown > _LEAST_KNOWN_SHARE * batch.lengths)

    def nouns(self) -> NDArray[np.bool_]:
        """Which words of the vocabulary may be nouns: all, unless it knows their classes."""
        found = np.ones(len(self._tensors["embedding"]), bool)
        if (classes := self._tensors.get("word_classes")) is not None:
            found[: len(classes)] = classes[:, WordClass.NOUN] > _PERCENT_OF_A_NOUN
        return found

    def known_rows(self, batch: Batch) -> Ids:
        """Each token's row of the embedding. That of any other word is row zero, all zeros."""
        rows: Ids = batch.ids * (batch.ids < batch.vocabulary_size)
        return rows

    def rows(self, batch: Batch) -> tuple[Ids, Floats | None]:
        """Each token's row, and the rows that come after the embedding's: those made of
        subwords."""
        if self.subwords and len(batch.new_words):
            return batch.ids, self.subwords.of(batch.new_words)
        return self.known_rows(batch), None

    @cached_property
    def _meaning_subwords(self) -> _native.SubwordVectors:
        table = self._tensors["pieces.meanings"]
        return self._from_splits(table, np.full((len(table), 1), MEANING_STEP, np.float32))

    def senses(self, words: list[str], rows: Ids) -> Senses:
        """`rows` are the words' `known_rows`."""
        tensors, count = self._tensors, len(WordClass)
        if "pieces.meanings" in tensors:
            places = {word: place for place, word in enumerate(dict.fromkeys(words))}
            found = self._meaning_subwords.of(_native.WordTable(places))[[places[w] for w in words]]
            classes = (found[:, 1 : 1 + count] / CLASS_SCALE).clip(0, 1)
            return Senses(found[:, 1 + count :], found[:, 0], classes)
        seed_priors, classes = (
            np.zeros(len(rows), np.float32),
            np.zeros((len(rows), count), np.float32),
        )
        if "meanings" not in tensors:
            return Senses(embedding_of(tensors, rows), seed_priors, classes)
        rows = rows * (rows < len(tensors["meanings"]))
        if "word_classes" in tensors:
            classes[rows > 0] = tensors["word_classes"][rows[rows > 0]] / 100
        return Senses(tensors["meanings"][rows].astype(np.float32), seed_priors, classes)
