"""Opinions in text whose column gives its side."""

from collections.abc import Sequence

import numpy as np

from lexicon._base.arrays import Ids, Offsets, firsts_of, rows_of
from lexicon._corpus.sided_columns import SidedText
from lexicon._model.tokenizer import Batch, Punctuation
from lexicon._opinions.spans import Opinions

_STATED = 2.0  # The least score of such an opinion.
_LONGEST_ITEM = 12  # In words.


def _token_sides(stretches: Sequence[SidedText], offsets: Offsets, starts: Ids) -> Ids:
    """For each token, its stretch's place plus one, or zero."""
    rows, firsts, ends, _ = np.array(stretches, np.int64).T
    keys = rows_of(offsets) << 32 | starts
    places = np.searchsorted(rows << 32 | firsts, keys, "right")
    return np.asarray(places * (keys < (rows << 32 | ends)[places - 1]), np.int32)


def with_column_sides(
    found: Opinions, batch: Batch, stretches: Sequence[SidedText], starts: Ids
) -> Opinions:
    """Each takes its column's side. An item in which none was found, such as "the lift", is one.
    `starts` are the tokens' places in their documents."""
    places = _token_sides(stretches, batch.offsets, starts)
    sides, own = np.array([0, *(each.side for each in stretches)]), places[found.starts]
    scores = np.where(own > 0, sides[own] * np.abs(found.scores).clip(_STATED), found.scores)
    found = found._replace(scores=scores.astype(np.float32)).where(scores != 0)

    is_new = (batch.punctuation >= Punctuation.STOP) | (np.diff(places, prepend=-1) != 0)
    firsts = firsts_of(is_new.cumsum())
    ends = np.append(firsts[1:], len(places))
    is_bare = (sides[places[firsts]] != 0) & (found.covering(firsts, ends) < 0)
    firsts, ends = firsts[is_bare], np.minimum(ends, firsts + _LONGEST_ITEM)[is_bare]
    return found.joined(Opinions.without_targets(firsts, ends, _STATED * sides[places[firsts]]))
