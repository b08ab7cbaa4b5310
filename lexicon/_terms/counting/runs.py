"""Finding every use of every term, also inside a longer one, by the hashes of runs of words."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from lexicon._base.arrays import Ids, Integers, Offsets, Truths

_ODD = np.uint64(0x9E3779B97F4A7C15)


def _extended(keys: NDArray[np.uint64], words: Ids) -> NDArray[np.uint64]:
    return (keys + words.astype(np.uint64) + np.uint64(1)) * _ODD


def uses_of(
    places: Ids, offsets: Offsets, words: Ids, is_joined: Truths
) -> Iterator[tuple[int, Integers, Integers]]:
    """For the terms of one word, then of two and so on: that length, each use's term, and its
    last token. `words` are the tokens' places, or -1."""
    term_keys, lengths = np.zeros(len(offsets) - 1, np.uint64), np.diff(offsets)
    for i in range(lengths.max(initial=0)):
        rows = np.flatnonzero(lengths > i)
        term_keys[rows] = _extended(term_keys[rows], places[offsets[rows] + i])
    lasts = np.flatnonzero(words >= 0)
    keys, goes_on = np.zeros(len(lasts), np.uint64), np.append(is_joined & (words >= 0), False)
    for length in range(1, lengths.max(initial=0) + 1):
        keys, rows = _extended(keys, words[lasts]), np.flatnonzero(lengths == length)
        may_end = np.zeros(max(places.max(), words.max(initial=0)) + 1, bool)
        may_end[places[offsets[rows + 1] - 1]] = True
        rows, tried = rows[np.argsort(term_keys[rows])], np.flatnonzero(may_end[words[lasts]])
        if length == 1:  # The words come first among the terms.
            yield length, words[lasts[tried]].astype(np.int64), lasts[tried]
        else:
            terms = rows[np.searchsorted(term_keys[rows[:-1]], keys[tried])]
            is_use = term_keys[terms] == keys[tried]
            yield length, terms[is_use], lasts[tried[is_use]]
        lasts, keys = lasts[goes_on[lasts + 1]] + 1, keys[goes_on[lasts + 1]]
