"""A sample of the spool, for what needs no exact count."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._base.arrays import Floats, Ids, Integers, offsets_of, places_in, rows_at
from lexicon._corpus.values.labels import Labels
from lexicon._model.tokenizer import Batch, Punctuation, ids_of
from lexicon._spool.spool import Spool
from lexicon._spool.spooled import SpooledChunk

_TOKENS, _FEWEST_DOCUMENTS, _MOST_DOCUMENTS = 250_000, 1500, 12_000
_TOKENS_AT_EACH_END = 150


class Sample(NamedTuple):
    batch: Batch
    scores: Floats  # Of each token.
    logits: Floats
    classes: NDArray[np.int8]

    def among(self, words: list[str], vocabulary: _native.WordTable) -> Batch:
        """The sample with each token's place among the words as its id, or -1."""
        return among(self.batch, words, vocabulary)


def among(batch: Batch, words: list[str], vocabulary: _native.WordTable) -> Batch:
    table = _native.WordTable(words)
    numbers = np.concatenate([table.numbers_of(of) for of in (vocabulary, batch.new_words)])
    return batch._replace(ids=numbers[batch.ids])


class Excerpts(NamedTuple):
    """Some stretches of a chunk, copied out with their own words."""

    ids: Ids
    punctuation: NDArray[np.uint8]
    scores: NDArray[np.int16]
    lengths: Integers
    endings: NDArray[np.uint8]
    keys: NDArray[np.uint64]  # They give the order, whatever that of the corpus's rows.
    logits: Floats  # Of their documents.
    classes: NDArray[np.int8]
    new_words: list[str]  # One for each use.

    @classmethod
    def of(
        cls,
        chunk: SpooledChunk,
        places: Integers,
        lengths: Integers,
        size: int,
        labels: Labels | None,
    ) -> Self:
        """`size` is the vocabulary's."""
        ids, punctuation = chunk.ids[places], chunk.punctuation[places]
        offsets = offsets_of(lengths)
        firsts, after = places[offsets[:-1]], places[offsets[1:] - 1] + 1
        rows = rows_at(chunk.offsets, firsts)
        punctuation[1:][np.diff(places) > 1] = punctuation[offsets[:-1]] = Punctuation.STOP
        is_last = after == chunk.offsets[rows + 1]
        endings = np.where(is_last, chunk.endings[rows], chunk.punctuation[after - is_last])
        keys = chunk.hashes[rows] + (firsts - chunk.offsets[rows]).astype(np.uint64)
        table = chunk.new_words()
        new_words = [*map(table.word, (ids[ids >= size] - size).tolist())]
        of_rows = chunk.logits[rows], chunk.classes(labels)[rows]
        return cls(
            ids, punctuation, chunk.scores[places], lengths, endings, keys, *of_rows, new_words
        )

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        *arrays, new_words = zip(*parts, strict=True)
        return cls._make([*map(np.concatenate, arrays), [*chain.from_iterable(new_words)]])

    def batch(self, vocabulary: _native.WordTable) -> Batch:
        """Each stretch is a document."""
        ids, size = self.ids.copy(), len(vocabulary)
        ids[ids >= size], table = ids_of(self.new_words, vocabulary)
        return Batch(ids, self.punctuation, self.endings, offsets_of(self.lengths), table, size)

    def sample(self, vocabulary: _native.WordTable) -> tuple[Sample, Integers]:
        """And the order in which it has the stretches."""
        keys: list[NDArray[Any]] = [self.classes, self.lengths, self.keys]
        batch, order = self.batch(vocabulary), np.lexsort(keys)
        places, offsets = (
            places_in(batch.offsets[order], self.lengths[order]),
            offsets_of(self.lengths[order]),
        )
        tokens = batch.ids[places], self.punctuation[places], self.endings[order], offsets
        batch = Batch(*tokens, batch.new_words, len(vocabulary))
        scores = (self.scores[places] / _native.SCORE_SCALE).astype(np.float32)
        return Sample(batch, scores, self.logits[order], self.classes[order]), order


def _drawn(spool: Spool, count: int) -> Integers:
    """The distinct texts of the lowest hashes: neither chunks nor repeats change which they are."""
    hashes, rows = np.zeros(0, np.uint64), np.zeros(0, np.int64)
    for first, chunk in zip(offsets_of(spool.rows).tolist(), spool.chunks(), strict=False):
        may_be_drawn = chunk.lengths > 0
        if len(hashes) == count:
            may_be_drawn &= chunk.hashes < hashes[-1]
        hashes, kept = np.unique(np.append(hashes, chunk.hashes[may_be_drawn]), return_index=True)
        hashes, rows = (
            hashes[:count],
            np.append(rows, first + np.flatnonzero(may_be_drawn))[kept[:count]],
        )
    return np.sort(rows)


def sample_of(spool: Spool, vocabulary: _native.WordTable) -> Sample:
    """A long document gives its two ends."""
    firsts, size = offsets_of(spool.rows), len(vocabulary)
    count = _TOKENS * spool.survey.rows.read // spool.survey.tokens
    drawn = _drawn(spool, min(max(count, _FEWEST_DOCUMENTS), _MOST_DOCUMENTS))
    chunk_of = rows_at(firsts, drawn)
    parts = []
    for number in np.unique(chunk_of).tolist() or [0]:
        chunk = SpooledChunk.read(spool.workspace.folder / spool.names[number])
        rows = drawn[chunk_of == number] - firsts[number]
        heads = chunk.lengths[rows].clip(0, _TOKENS_AT_EACH_END)
        tails = (chunk.lengths[rows] - heads).clip(0, _TOKENS_AT_EACH_END)
        starts = np.column_stack([chunk.offsets[rows], chunk.offsets[rows + 1] - tails])
        places = places_in(starts.ravel(), np.column_stack([heads, tails]).ravel())
        parts.append(Excerpts.of(chunk, places, heads + tails, size, spool.labels))
    return Excerpts.joined(parts).sample(vocabulary)[0]
