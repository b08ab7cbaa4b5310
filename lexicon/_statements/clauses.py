"""Documents as clauses and their vectors, for what needs no tagger."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from lexicon._base.arrays import (
    Integers,
    Offsets,
    Truths,
    firsts_of,
    places_in,
    rows_at,
    running_totals,
)
from lexicon._engines.loaded import LoadedModel
from lexicon._model.statement_vectors import word_vectors
from lexicon._model.tokenizer import Batch
from lexicon._statements.cutting import clauses_of, passages_of
from lexicon._statements.tagging import as_packaged, foreign_documents
from lexicon._statements.vectors import Directions, Words

_LONG = 100  # In words.


class Clauses:
    def __init__(self, batch: Batch, model: LoadedModel, is_foreign: Truths | None = None) -> None:
        self.batch, self.model = as_packaged(batch.with_items(), model)
        own = foreign_documents(self.batch, self.model) if is_foreign is None else is_foreign
        self.is_foreign, self.words = own, Words(self.batch, self.model, own)

    @classmethod
    def of(cls, texts: Sequence[str], model: LoadedModel, is_foreign: bool | None = None) -> Self:
        batch = model.tokenizer.encode(texts, model.file.vocabulary, finds_items=True)
        return cls(batch, model, None if is_foreign is None else np.full(len(texts), is_foreign))

    @cached_property
    def offsets(self) -> Offsets:
        """A long document is cut into sentences only, as it says each thing at more length."""
        if not len(self.batch.ids):
            return np.zeros(1, np.int64)
        is_short, found = self.batch.lengths <= _LONG, passages_of(self.batch)
        if is_short.any():
            short, nothing = self.batch.where(is_short), np.zeros(0, np.int32)
            starts = clauses_of(
                short, self.model.file.vocabulary, self.is_foreign[is_short], (nothing, nothing)
            )
            found = np.union1d(
                found, places_in(self.batch.offsets[:-1][is_short], short.lengths)[starts[:-1]]
            )
        return found

    @cached_property
    def rows(self) -> Integers:
        """The document of each clause."""
        return rows_at(self.batch.offsets, self.offsets[:-1])

    @cached_property
    def vectors(self) -> Directions:
        return self.words.of_stretches(self.offsets)

    @cached_property
    def document_vectors(self) -> Directions:
        return self.words.of_stretches(self.batch.offsets)

    @property
    def is_read(self) -> Truths:
        """For each document, whether any of its words has a vector."""
        return np.asarray(self.document_vectors.any(axis=1))

    def has_known_word(self) -> Truths:
        tables = self.words.tables
        is_word = np.concatenate([word_vectors().are_words(table) for table, _ in tables])
        known = running_totals(is_word[self.words.places])
        return np.asarray((np.diff(known[self.batch.offsets]) > 0) & self.is_read)

    def greatest(self, values: NDArray[Any], otherwise: float) -> NDArray[Any]:
        """For each document, the greatest of its clauses' values."""
        found = np.full((len(self.batch.lengths), *values.shape[1:]), otherwise, values.dtype)
        if len(firsts := firsts_of(self.rows)):
            found[self.rows[firsts]] = np.maximum.reduceat(values, firsts)
        return found
