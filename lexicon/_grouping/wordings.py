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

Keys = NDArray[np.uint64]  # Texts that differ only in idle words have one key, which may be zero.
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
    keys = _native.text_hashes(words.spelled)[words.places] * ~words.among("idle")
    return np.insert(keys.cumsum(), 0, 0)


def keys_of(said: Said, places: Integers) -> Keys:
    """[statement, way to write it]: as `wordings_of` does, its opinion with its target, and its
    opinion alone."""
    totals, own = running_keys(said.words), said.statements.where(places)
    firsts, lasts, target_firsts, target_lasts = _spans(said, places)
    written = totals[lasts] - totals[firsts] + totals[target_lasts] - totals[target_firsts]
    opinions = totals[own.opinion_ends] - totals[own.opinion_starts]
    targets = totals[own.target_ends] - totals[own.target_starts]
    return np.column_stack([written, opinions + targets, opinions])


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
