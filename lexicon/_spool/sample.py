"""A sample of the spool, for what needs no exact count."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._base.arrays import Floats, Integers, offsets_of, places_in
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
        """With each token's place among the words as its id, or -1."""
        table = _native.WordTable(words)
        numbers = np.concatenate(
            [table.numbers_of(of) for of in (vocabulary, self.batch.new_words)]
        )
        return self.batch._replace(ids=numbers[self.batch.ids])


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
    chunk_of = np.searchsorted(firsts, drawn, "right") - 1
    parts, new_words = [], []
    for number in np.unique(chunk_of).tolist() or [0]:
        chunk = SpooledChunk.read(spool.workspace.folder / spool.names[number])
        rows = drawn[chunk_of == number] - firsts[number]
        heads = chunk.lengths[rows].clip(0, _TOKENS_AT_EACH_END)
        tails = (chunk.lengths[rows] - heads).clip(0, _TOKENS_AT_EACH_END)
        starts = np.column_stack([chunk.offsets[rows], chunk.offsets[rows + 1] - tails])
        places = places_in(starts.ravel(), np.column_stack([heads, tails]).ravel())
        ids, punctuation = chunk.ids[places], chunk.punctuation[places]
        punctuation[1:][np.diff(places) > 1] = Punctuation.STOP
        spelled = chunk.new_word_lines.tobytes().split(b"\n")
        new_words += [spelled[i].decode() for i in (ids[ids >= size] - size).tolist()]
        of_rows = heads + tails, chunk.logits[rows], chunk.classes(spool.labels)[rows]
        parts.append((ids, punctuation, chunk.scores[places], *of_rows))
    ids, punctuation, scores, lengths, logits, classes = map(
        np.concatenate, zip(*parts, strict=True)
    )
    ids[ids >= size], table = ids_of(new_words, vocabulary)
    offsets = offsets_of(lengths)
    punctuation[offsets[:-1]] = Punctuation.STOP
    batch = Batch(ids, punctuation, np.zeros(len(lengths), np.uint8), offsets, table, size)
    return Sample(batch, (scores / _native.SCORE_SCALE).astype(np.float32), logits, classes)


def as_sentences(batch: Batch) -> Batch:
    return batch.cut_at(batch.punctuation >= Punctuation.STOP)
