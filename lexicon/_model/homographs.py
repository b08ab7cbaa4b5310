"""Reading a spelling as its own language means it: Portuguese "no" negates nothing."""

from collections.abc import Mapping

import numpy as np

from lexicon import _native
from lexicon._base.arrays import Integers, offsets_of, places_in, rows_at
from lexicon._model.tokenizer import Batch
from lexicon._model.weights import Tensors

_WORDS_THAT_TELL = 40  # The first so many tell a document's language.


class Homographs:
    def __init__(
        self,
        senses: Mapping[str, Mapping[str, str]],
        tensors: Tensors,
        vocabulary: _native.WordTable,
    ) -> None:
        self.languages, size = list(senses), len(vocabulary)
        words, weights = tensors["languages.words"], tensors["languages.weights"]
        if weights.shape != (len(words), len(senses)):
            raise ValueError("its languages do not fit its homographs")
        # In both tables, row zero is that of all other words, and the last id stands for new ones.
        self._weights = np.pad(weights, ((1, 0), (0, 0)))
        self._weight_rows, self._sense_rows = np.zeros((2, size + 1), np.int32)
        self._weight_rows[words] = np.arange(1, len(words) + 1)
        spelled = sorted({word for own in senses.values() for pair in own.items() for word in pair})
        ids = dict(
            zip(spelled, vocabulary.numbers_of(_native.WordTable(spelled)).tolist(), strict=True)
        )
        if min(ids.values(), default=0) < 0:
            raise ValueError("its homographs are not among its words")
        homographs = sorted({word for own in senses.values() for word in own})
        self._sense_rows[[ids[word] for word in homographs]] = np.arange(1, len(homographs) + 1)
        rows = [[ids[own.get(word, word)] for own in senses.values()] for word in homographs]
        self._senses = np.array([[0] * len(senses), *rows], np.int32)

    def languages_of(self, batch: Batch, rows: Integers) -> Integers:
        """Of some documents with words, as places among `languages`: that in which their words are
        commonest."""
        lengths = batch.lengths[rows].clip(0, _WORDS_THAT_TELL)
        words = self._weight_rows.take(
            batch.ids[places_in(batch.offsets[rows], lengths)], mode="clip"
        )
        sums = np.add.reduceat(self._weights[words], offsets_of(lengths)[:-1], dtype=np.int16)
        return np.asarray(sums.argmax(axis=1))

    def resolved(self, batch: Batch, language: str | None) -> Batch:
        senses = self._sense_rows.take(batch.ids, mode="clip")
        if not len(places := np.flatnonzero(senses)) or language not in (None, *self.languages):
            return batch
        ids = batch.ids.copy()
        if language:
            ids[places] = self._senses[senses[places], self.languages.index(language)]
        else:
            holders = rows_at(batch.offsets, places)
            rows, of_places = np.unique(holders, return_inverse=True)
            ids[places] = self._senses[senses[places], self.languages_of(batch, rows)[of_places]]
        return batch._replace(ids=ids)
