"""A statement as a codebook writes it: its clause if that says one thing, and otherwise as
"target: opinion"."""

import html

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._base.arrays import Ids, Integers
from lexicon._base.personal_data import masked
from lexicon._grouping.said import Said
from lexicon._statements.vectors import Words

Keys = NDArray[np.uint64]  # Texts of the very same words have the same key. One with none has zero.
ANY_TARGET = "*: "
_LONGEST = 1000  # Characters.
_SEPARATORS = str.maketrans(dict.fromkeys(':;：；•*"', " "))


def _spans(said: Said, places: Integers) -> tuple[Ids, Ids, Ids, Ids]:
    """In tokens: the clause or the opinion, and the target, which may be empty."""
    every, own = said.statements, said.statements.where(places)
    is_alone = (
        np.searchsorted(every.starts, own.starts, "right")
        - np.searchsorted(every.starts, own.starts)
        == 1
    )
    is_alone &= (own.target_starts < 0) | (
        (own.starts <= own.target_starts) & (own.target_starts < own.ends)
    )
    firsts, lasts = np.where(is_alone, (own.starts, own.ends), own.spans)
    has_target = ~is_alone & (own.target_starts >= 0)
    return firsts, lasts, own.target_starts * has_target, own.target_ends * has_target


def running_keys(words: Words) -> Keys:
    """A stretch's key is the difference of these at its ends."""
    return np.insert(_native.text_hashes(words.spelled)[words.places].cumsum(), 0, 0)


def keys_of(said: Said, places: Integers) -> Keys:
    totals, (firsts, lasts, target_firsts, target_lasts) = (
        running_keys(said.words),
        _spans(said, places),
    )
    return totals[lasts] - totals[firsts] + totals[target_lasts] - totals[target_firsts]


def wordings_of(said: Said, places: Integers) -> list[str]:
    (starts, ends), (firsts, lasts, target_firsts, target_lasts) = (
        said.offsets,
        _spans(said, places),
    )
    targets = (
        starts[target_firsts] * (target_lasts > 0),
        ends[target_lasts - 1] * (target_lasts > 0),
    )
    columns = said.rows[places], starts[firsts], ends[lasts - 1], *targets
    texts = {row: masked(said.texts[row]) for row in np.unique(columns[0]).tolist()}

    def cut(row: int, start: int, end: int) -> str:
        own = html.unescape(texts[row][start : min(end, start + _LONGEST)])
        return " ".join(own.lower().translate(_SEPARATORS).split())

    return [
        ": ".join(filter(None, (cut(row, c, d), cut(row, a, b))))
        for row, a, b, c, d in zip(*(each.tolist() for each in columns), strict=True)
    ]
