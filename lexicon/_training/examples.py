"""Labelled documents as arrays of word numbers: the raw text is not kept."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._corpus.chunks import read_chunks
from lexicon._corpus.corpus import Corpus
from lexicon._corpus.labels import LEFT_OUT, POSITIVE, LabelOptions, LabelReader, Labels
from lexicon._model.card import PADDING
from lexicon._progress import Progress
from lexicon._tokenizer import Tokenizer

Indices = NDArray[np.intp]


@dataclass(frozen=True)
class Examples:
    words: list[str]
    documents: list[NDArray[np.int32]]
    positive: NDArray[np.bool_]

    def __len__(self) -> int:
        return len(self.documents)

    def subset(self, indices: Indices) -> Self:
        documents = [self.documents[i] for i in indices]
        return replace(self, documents=documents, positive=self.positive[indices])

    def lengths(self) -> NDArray[np.int64]:
        return np.array([len(document) for document in self.documents], np.int64)

    def frequencies(self) -> NDArray[np.int64]:
        return np.bincount(np.concatenate(self.documents), minlength=len(self.words))

    def commonest_words(self, min_count: int) -> list[str]:
        counts = self.frequencies().tolist()
        ranked = sorted(zip(counts[1:], self.words[1:], strict=True), key=lambda c: (-c[0], c[1]))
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
        order = order[np.argsort(self.positive[order], kind="stable")]
        for fold in range(count):
            yield np.delete(order, np.s_[fold::count]), order[fold::count]

    def split(self, share: float, seed: int) -> tuple[Self, Self]:
        """The rest, and a random share of each class."""
        order = np.random.default_rng(seed).permutation(len(self))
        classes = [order[self.positive[order] == side] for side in (False, True)]
        sizes = [min(max(round(share * len(c)), 1), len(c) - 1) for c in classes]
        held = np.concatenate([c[:size] for c, size in zip(classes, sizes, strict=True)])
        return self.subset(np.setdiff1d(order, held)), self.subset(np.sort(held))


def read_examples(
    corpus: Corpus, tokenizer: Tokenizer, options: LabelOptions, progress: Progress
) -> tuple[Examples, Labels]:
    reader = LabelReader(options)
    no_vocabulary = _native.WordTable([])
    number_of = {PADDING: 0}
    documents: list[NDArray[np.int32]] = []
    codes = []
    for rows in read_chunks(corpus, progress, labelled=True):
        batch = tokenizer.encode([row.text for row in rows], no_vocabulary)
        numbers = [number_of.setdefault(word, len(number_of)) for word in batch.unknown.words()]
        documents += np.split(np.array(numbers, np.int32)[batch.terms], batch.offsets[1:-1])
        codes.append(reader.read(rows, np.diff(batch.offsets)))
    labels = reader.resolve()
    classes = labels.classes[np.concatenate(codes)]
    everything = Examples(list(number_of), documents, classes == POSITIVE)
    return everything.subset(np.flatnonzero(classes != LEFT_OUT)), labels
