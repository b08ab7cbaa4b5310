"""The static word vectors whose sum tells what a statement is about, in one space for all
languages."""

import re
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._base.arrays import Floats, Truths
from lexicon._model.card import parse_versioned
from lexicon._model.file import DEFAULT_MODEL, METADATA_KEY
from lexicon._model.onnx_file import read_onnx
from lexicon._model.tokenizer import NO_WORDS

FORMAT, SIZE = 1, 128
_STEPS, _BYTES_OF_A_PIECE = 512, 2.1
PATH = DEFAULT_MODEL.with_name("statements.onnx")


def _in_steps(vectors: Floats) -> NDArray[np.int16]:
    return np.rint(vectors * _STEPS).astype(np.int16)


class WordVectors:
    """A vector's length is its word's weight."""

    def __init__(self, content: bytes) -> None:
        metadata, self._tensors = read_onnx(content)
        parse_versioned(metadata[METADATA_KEY], FORMAT, "the statements' vectors")
        self._english = _native.WordTable.from_lines(self._tensors["words.lines"].tobytes())
        self._kept = np.zeros((len(self._english), SIZE), np.int16)
        self._is_kept = np.zeros(len(self._english), bool)

    @cached_property
    def _spelled(self) -> _native.WordTable:
        return _native.WordTable.from_lines(self._tensors["pieces.lines"].tobytes())

    @cached_property
    def _pieces(self) -> _native.SubwordVectors:
        parts = (self._tensors[f"pieces{x}"] for x in ("", ".scales", ".likelihoods", ".weights"))
        return _native.SubwordVectors.from_splits(self._spelled, *parts)

    def of(self, table: _native.WordTable, is_foreign: bool) -> NDArray[np.int16]:
        """In steps, so that their sums are exact. In English text, only the words that have no
        vector of their own are split."""
        if is_foreign:
            return _in_steps(self._pieces.of(table))
        rows = self._english.numbers_of(table)
        new = rows[~self._is_kept[rows]]  # Threads write the same.
        self._kept[new] = _in_steps(
            self._tensors["words"][new] * self._tensors["words.scales"][new]
        )
        self._is_kept[new] = True
        found = self._kept.take(rows, axis=0)
        if len(unknown := np.flatnonzero(rows < 0)):
            found[unknown] = self.of(table.some(unknown.astype(np.int32), NO_WORDS), True)
        return found

    def are_words(self, table: _native.WordTable) -> Truths:
        """Whether each could be a word of some language. Other strings fall into single letters."""
        sizes = np.array([len(w.encode()) * (not re.search(r"\d|^\W", w)) for w in table.words()])
        if (is_word := (self._english.numbers_of(table) >= 0) & (sizes > 1)).all():
            return np.asarray(is_word)
        counts = np.diff(
            _native.splits_of(table, self._spelled, self._tensors["pieces.likelihoods"])[1]
        )
        return np.asarray(is_word | ((counts > 0) & (sizes >= _BYTES_OF_A_PIECE * counts)))


@cache
def word_vectors() -> WordVectors:
    return WordVectors(PATH.read_bytes())
