"""The static word vectors whose sum tells what a statement is about, in one space for all
languages."""

import re
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._base.arrays import Floats, Ids, Integers, Numbers, Truths
from lexicon._base.kept_rows import KeptRows
from lexicon._model.card import parse_versioned
from lexicon._model.file import DEFAULT_MODEL, METADATA_KEY
from lexicon._model.onnx_file import Content, mapped, read_onnx
from lexicon._model.tokenizer import NO_WORDS

FORMAT, SIZE = 1, 128
TRANSLATIONS, WEIGHT_UNIT = 3, 100  # Of a foreign word.
LOG_WEIGHTS = -1.5, 0  # Refining only lowers weights, or words that it has not met would lose.
_USUAL_GAIN = 0.8  # Of refining. Words made of subwords are many, so they get only this.
_STEPS, _BYTES_OF_A_PIECE = 512, 2.1
PATH = DEFAULT_MODEL.with_name("statements.onnx")


Steps = NDArray[np.int16]  # Vectors in whole numbers, whose sums are exact.


def _in_steps(vectors: Floats | Numbers) -> Steps:
    return np.rint(vectors * _STEPS).astype(np.int16)


def weights_of(vectors: Steps) -> Floats:
    """A usual word has one."""
    return np.asarray(np.linalg.norm(vectors.astype(np.float32), axis=1) / _STEPS)


class WordVectors:
    """A vector's length is its word's weight."""

    def __init__(self, content: Content) -> None:
        metadata, self._tensors = read_onnx(content)
        parse_versioned(metadata[METADATA_KEY], FORMAT, "the statements' vectors")
        self.english = _native.WordTable.from_lines(self._tensors["words.lines"].tobytes())
        # The English words' vectors, plain and refined, as far as they have been needed.
        self._kept = KeptRows(), KeptRows()

    @cached_property
    def _splitter(self) -> _native.Splitter:
        lines, likelihoods = self._tensors["pieces.lines"], self._tensors["pieces.likelihoods"]
        return _native.Splitter(lines.tobytes(), likelihoods)

    @cached_property
    def _pieces(self) -> _native.SubwordVectors:
        parts = (self._tensors[f"pieces{x}"] for x in ("", ".scales", ".weights"))
        return _native.SubwordVectors.from_splits(self._splitter, *parts)

    def foreign_rows(self, table: _native.WordTable) -> Ids:
        """Each word's row among the translated ones, or -1. The file has only their hashes."""
        listed, hashes = (
            self._tensors["foreign.hashes"],
            _native.stored_hashes(table).view(np.int32),
        )
        rows = np.searchsorted(listed[:-1], hashes)
        return np.where(listed[rows] == hashes, rows, -1).astype(np.int32)

    @cached_property
    def _refiner(self) -> dict[str, Numbers]:
        named = (name.partition("refiner.") for name in self._tensors)
        return {own: self._tensors[mark + own].astype(np.float64) for _, mark, own in named if mark}

    def _through_refiner(self, vectors: Floats) -> Numbers:
        """By the network of tools/statement_vectors/refining.py. In 64 bits, the order of a
        product's sums does not show after rounding."""
        own = self._refiner
        lengths = np.linalg.norm(vectors.astype(np.float64), axis=1, keepdims=True) + 1e-4
        units = vectors / lengths
        hidden = np.hstack([units, np.log(lengths + 0.1)]) @ own["hidden"] + own["hidden.bias"]
        made = hidden.clip(0) @ own["bent"] + own["bent.bias"]
        weights = lengths * np.exp(made[:, :1].clip(*LOG_WEIGHTS))
        return np.asarray(weights * (units @ own["straight"] + made[:, 1:]) * (lengths > 1e-3))

    def _of_english(self, rows: Ids, is_refined: bool) -> Steps:
        def make(new: Ids) -> list[Steps]:
            vectors = self._tensors["words"][new] * self._tensors["words.scales"][new]
            return [_in_steps(self._through_refiner(vectors) if is_refined else vectors)]

        return np.asarray(self._kept[is_refined].of(rows, len(self.english), make)[0])

    def translations(self, rows: Ids) -> tuple[Ids, Ids]:
        """For these foreign words, the rows of their `english` ones, and their weights."""
        english = self._tensors["foreign.rows"][rows].view("<u2").astype(np.int32)
        return english, self._tensors["foreign.weights"][rows].astype(np.int32)

    def _translated(self, rows: Ids, is_refined: bool) -> Integers:
        english, weights = self.translations(rows)
        sums = np.einsum(
            "ij,ijk->ik",
            weights,
            self._of_english(english.ravel(), is_refined).reshape(*english.shape, SIZE),
        )
        return np.asarray((sums + WEIGHT_UNIT // 2) // WEIGHT_UNIT)

    def _listed(
        self, table: _native.WordTable, is_foreign: bool, is_refined: bool
    ) -> tuple[Steps, Truths]:
        """And which words neither table has. A foreign word is a sum of English ones."""
        rows = self.english.numbers_of(table)
        found, is_unlisted = self._of_english(rows.clip(0), is_refined), rows < 0
        if is_foreign:
            rows = self.foreign_rows(table)
            found[rows >= 0] = self._translated(rows[rows >= 0], is_refined)
            is_unlisted &= rows < 0
        return found, is_unlisted

    def of(self, table: _native.WordTable, is_foreign: bool) -> Steps:
        found, is_unlisted = self._listed(table, is_foreign, is_refined=False)
        if is_unlisted.any():
            others = table.some(np.flatnonzero(is_unlisted).astype(np.int32), NO_WORDS)
            found[is_unlisted] = _in_steps(self._pieces.of(others))
        return found

    def refined(self, table: _native.WordTable, is_foreign: bool, plain: Steps) -> Steps:
        """They tell what is wrong more than what it is about, or in what tone. `plain` are the
        words' vectors as `of` gives them."""
        found, is_unlisted = self._listed(table, is_foreign, is_refined=True)
        found[is_unlisted] = np.rint(plain[is_unlisted] * np.float32(_USUAL_GAIN))
        return found

    def are_words(self, table: _native.WordTable) -> Truths:
        """Whether each could be a word of some language. Other strings fall into single letters."""
        sizes = np.array([len(w.encode()) * (not re.search(r"\d|^\W", w)) for w in table.words()])
        if (is_word := (self.english.numbers_of(table) >= 0) & (sizes > 1)).all():
            return np.asarray(is_word)
        counts = np.diff(self._splitter.split(table)[1])
        return np.asarray(is_word | ((counts > 0) & (sizes >= _BYTES_OF_A_PIECE * counts)))


@cache
def word_vectors() -> WordVectors:
    return WordVectors(mapped(PATH))
