"""The static word vectors whose sum tells what a statement is about, in one space for all languages."""

from functools import cache, cached_property

import numpy as np

from lexicon import _native
from lexicon._base.arrays import Floats
from lexicon._model.card import parse_versioned
from lexicon._model.file import DEFAULT_MODEL, METADATA_KEY
from lexicon._model.onnx_file import read_onnx
from lexicon._model.tokenizer import NO_WORDS

FORMAT, SIZE = 1, 128
PATH = DEFAULT_MODEL.with_name("statements.onnx")


class WordVectors:
    """A vector's length is its word's weight."""

    def __init__(self, content: bytes) -> None:
        metadata, self._tensors = read_onnx(content)
        parse_versioned(metadata[METADATA_KEY], FORMAT, "the statements' vectors")
        self._english = _native.WordTable.from_lines(self._tensors["words.lines"].tobytes())

    @cached_property
    def _pieces(self) -> _native.SubwordVectors:
        table = _native.WordTable.from_lines(self._tensors["pieces.lines"].tobytes())
        parts = (self._tensors[f"pieces{x}"] for x in ("", ".scales", ".likelihoods", ".weights"))
        return _native.SubwordVectors.from_splits(table, *parts)

    def of(self, table: _native.WordTable, is_foreign: bool) -> Floats:
        """In English text, only the words that have no vector of their own are split."""
        if is_foreign:
            return self._pieces.of(table)
        rows = self._english.numbers_of(table)
        found: Floats = self._tensors["words"][rows] * self._tensors["words.scales"][rows]
        if len(unknown := np.flatnonzero(rows < 0)):
            found[unknown] = self._pieces.of(table.some(unknown.astype(np.int32), NO_WORDS))
        return found


@cache
def word_vectors() -> WordVectors:
    return WordVectors(PATH.read_bytes())
