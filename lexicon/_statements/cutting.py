"""Cutting documents into the passages that the tagger reads, and those into clauses."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from lexicon import _native
from lexicon._base.arrays import Ids, Offsets, Truths, places_in, rows_at
from lexicon._languages.word_lists import words_of
from lexicon._model.tokenizer import Batch, Punctuation

_READ_WHOLE, _AFTERTHOUGHT, _LONGEST = 40, 4, 64  # In words.


def passages_of(batch: Batch) -> Offsets:
    """A short document is one, unless it is a list. A longer one is read sentence by sentence, so
    that a sample of its sentences is tagged as the whole would be."""
    starts = batch.sentences()
    rows = rows_at(batch.offsets, starts[:-1])
    is_cut = (batch.lengths[rows] > _READ_WHOLE) & (np.diff(starts) > _AFTERTHOUGHT)
    is_cut |= (starts[:-1] == batch.offsets[rows]) | (
        batch.punctuation[starts[:-1]] == Punctuation.ITEM
    )
    starts = starts[np.append(is_cut, True)]
    counts = -(-np.diff(starts) // _LONGEST)
    within = places_in(np.zeros(len(counts), np.int64), counts) * _LONGEST
    return np.append(np.repeat(starts[:-1], counts) + within, len(batch.ids))


@lru_cache(32)
def _listed_ids(
    vocabulary: _native.WordTable, words: tuple[str, ...]
) -> tuple[_native.WordTable, Ids]:
    table = _native.WordTable(dict.fromkeys(words))
    return table, vocabulary.numbers_of(table)


def tokens_among(batch: Batch, vocabulary: _native.WordTable, words: Sequence[str]) -> Truths:
    table, known = _listed_ids(vocabulary, (*words,))
    is_listed = np.append(np.zeros(len(vocabulary), bool), table.numbers_of(batch.new_words) >= 0)
    is_listed[known[known >= 0]] = True
    return np.asarray(is_listed.take(batch.ids))


def clauses_of(
    batch: Batch, vocabulary: _native.WordTable, is_foreign: Truths, unbroken: tuple[Ids, Ids]
) -> Offsets:
    """They start at punctuation and at conjunctions, but never inside one of the `unbroken` spans,
    and a conjunction needs two words after it."""
    english, other = (words_of("function_words", f"{x} conjunctions") for x in ("english", "other"))
    joins = tokens_among(batch, vocabulary, english)
    if is_foreign.any():
        in_foreign = np.repeat(is_foreign, batch.lengths)
        joins = np.where(in_foreign, tokens_among(batch, vocabulary, other), joins)
    is_start = np.append(batch.punctuation >= Punctuation.PAUSE, True)
    is_start[fixed := passages_of(batch)] = True
    is_near_a_start = np.append(is_start[2:], True) | is_start[1:] | np.roll(is_start, 1)[:-1]
    is_start[:-1] |= joins & ~is_near_a_start
    starts, ends = unbroken
    is_start[places_in(starts + 1, (ends - starts - 1).clip(0))] = False
    is_start[fixed] = True
    return np.flatnonzero(is_start)
