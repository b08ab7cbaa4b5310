"""Labelled documents as arrays of word numbers: the raw text is not kept."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._base.arrays import offsets_of
from lexicon._base.personal_data import masked
from lexicon._base.progress import Progress
from lexicon._corpus.documents import Documents
from lexicon._corpus.input.chunk import Chunk
from lexicon._corpus.input.columns import Column
from lexicon._corpus.labelling import LabelReader, RowLabels, count_labels
from lexicon._corpus.reading import RowCount, read_chunks
from lexicon._corpus.values.labels import (
    LEFT_OUT,
    NEGATIVE,
    NEUTRAL,
    POSITIVE,
    LabelOptions,
    Labels,
)
from lexicon._engines.packaged import leanings
from lexicon._model.card import PADDING
from lexicon._model.scoped import FIRST_WORD, PUNCTUATION_WORDS, with_punctuation
from lexicon._model.segmenters import advice
from lexicon._model.tokenizer import Batch, Punctuation, Tokenizer, ids_of

Indices = NDArray[np.intp]


@dataclass(frozen=True)
class Examples:
    words: list[str]
    documents: list[NDArray[np.int32]]
    classes: NDArray[np.int8]

    @property
    def positive(self) -> NDArray[np.bool_]:
        return np.equal(self.classes, POSITIVE)

    @property
    def neutral(self) -> NDArray[np.bool_]:
        return np.equal(self.classes, NEUTRAL)

    @property
    def fewest_of_a_side(self) -> int:
        return min(int(np.count_nonzero(self.classes == side)) for side in (POSITIVE, NEGATIVE))

    @property
    def punctuation(self) -> list[str]:
        """The words that stand for punctuation, if the documents hold any."""
        return [*PUNCTUATION_WORDS] if tuple(self.words[1:FIRST_WORD]) == PUNCTUATION_WORDS else []

    def without_punctuation(self) -> Self:
        if not self.punctuation:
            return self
        documents = [d[d >= FIRST_WORD] - np.int32(len(PUNCTUATION_WORDS)) for d in self.documents]
        return replace(self, words=[PADDING, *self.words[FIRST_WORD:]], documents=documents)

    def batch(self, vocabulary: _native.WordTable) -> Batch:
        """As an engine takes them."""
        ids, new_words = ids_of(self.words, vocabulary)
        stream, starts = (
            np.concatenate([np.zeros(0, np.int32), *self.documents]),
            offsets_of(self.lengths()),
        )
        is_sign = (stream > 0) & (stream <= len(self.punctuation))
        signs = np.where(is_sign, stream + Punctuation.GAP, 0).astype(np.uint8)
        before = np.roll(signs, 1)
        before[starts[:-1]] = Punctuation.GAP
        offsets = offsets_of(~is_sign)[starts]
        return Batch(
            ids[stream[~is_sign]],
            before[~is_sign],
            signs[starts[1:] - 1],
            offsets,
            new_words,
            len(vocabulary),
        )

    def __len__(self) -> int:
        return len(self.documents)

    def subset(self, indices: Indices) -> Self:
        documents = [self.documents[i] for i in indices]
        return replace(self, documents=documents, classes=self.classes[indices])

    def lengths(self) -> NDArray[np.int64]:
        return np.array([len(document) for document in self.documents], np.int64)

    def frequencies(self) -> NDArray[np.int64]:
        return np.bincount(
            np.concatenate([np.zeros(0, np.int32), *self.documents]), minlength=len(self.words)
        )

    def commonest_words(self, min_count: int) -> list[str]:
        counted = [*zip(self.frequencies().tolist(), self.words, strict=True)][
            1 + len(self.punctuation) :
        ]
        ranked = sorted(counted, key=lambda c: (-c[0], c[1]))
        return [word for count, word in ranked if count >= min_count]

    def with_vocabulary(self, vocabulary: Sequence[str]) -> Self:
        number_of = {word: number for number, word in enumerate(vocabulary)}
        renumbered = np.array([number_of.get(word, 0) for word in self.words], np.int32)
        return replace(
            self, words=list(vocabulary), documents=[renumbered[d] for d in self.documents]
        )

    def shuffled_folds(self, count: int, seed: int) -> Iterator[tuple[Indices, Indices]]:
        """The rest and the fold, for each of `count` folds with the classes in proportion."""
        order = np.random.default_rng(seed).permutation(len(self))
        order = order[np.argsort(self.classes[order], kind="stable")]
        for fold in range(count):
            yield np.delete(order, np.s_[fold::count]), order[fold::count]

    def split(self, share: float, seed: int) -> tuple[Self, Self]:
        """The rest, and a random share of each class."""
        order = np.random.default_rng(seed).permutation(len(self))
        classes = [order[self.classes[order] == side] for side in np.unique(self.classes)]
        sizes = [min(max(round(share * len(c)), share > 0), len(c) - 1) for c in classes]
        held = np.concatenate([c[:size] for c, size in zip(classes, sizes, strict=True)])
        return self.subset(np.setdiff1d(order, held)), self.subset(np.sort(held))


class _Reader:
    def __init__(self, tokenizer: Tokenizer, progress: Progress, punctuation: bool) -> None:
        self._tokenizer, self._progress, self._punctuation = tokenizer, progress, punctuation
        self.number_of = {
            word: i for i, word in enumerate((PADDING, *PUNCTUATION_WORDS * punctuation))
        }
        self.documents: list[NDArray[np.int32]] = []

    def read(self, source: Documents, wanted: Sequence[Column]) -> Iterator[tuple[Chunk, Batch]]:
        rows, number_of = RowCount(self._progress), self.number_of
        for chunk in read_chunks(source, wanted, self._progress):
            # A model lists its words, and is handed on.
            batch = self._tokenizer.encode([*map(masked, chunk.texts[:])], place=chunk.place)
            if not (rows.read or batch.is_segmented) and (hint := advice(chunk.texts)):
                self._progress.warn(hint)
            rows.add(len(chunk.texts), chunk.skipped)
            numbers = [
                number_of.setdefault(word, len(number_of)) for word in batch.new_words.words()
            ]
            ids, offsets = np.array(numbers, np.int32)[batch.ids], batch.offsets
            if self._punctuation:
                ids, offsets, _ = with_punctuation(ids, batch)
            self.documents += np.split(ids, offsets[1:])[:-1]
            yield chunk, batch
        rows.finish(source)


def read_examples(
    source: Documents,
    tokenizer: Tokenizer,
    options: LabelOptions,
    progress: Progress,
    punctuation: bool = False,
) -> tuple[Examples, Labels]:
    reader, label_reader = (
        _Reader(tokenizer, progress, punctuation),
        LabelReader(source, options, progress, leanings),
    )
    for chunk, batch in reader.read(source, label_reader.columns):
        label_reader.add(count_labels(chunk, batch.lengths), RowLabels.of(chunk.cells[0]))
    labels, classes = label_reader.finish()
    everything = Examples(list(reader.number_of), reader.documents, classes)
    is_used = (classes != LEFT_OUT) & (everything.lengths() > 0)
    return everything.subset(np.flatnonzero(is_used)), labels


def read_unlabelled(
    source: Documents, tokenizer: Tokenizer, progress: Progress, punctuation: bool = False
) -> Examples:
    """The documents that have words. None has a class."""
    reader = _Reader(tokenizer, progress, punctuation)
    deque(reader.read(source, []), maxlen=0)
    documents = [document for document in reader.documents if len(document)]
    return Examples(list(reader.number_of), documents, np.zeros(len(documents), np.int8))
