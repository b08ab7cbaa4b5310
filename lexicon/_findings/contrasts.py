"""How groups differ: in their share of complaints on each theme, and in their terms."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexicon._base.arrays import Integers, Numbers
from lexicon._base.significance import FALSE_DISCOVERY_RATE, discoveries, shares_p

_RATE = FALSE_DISCOVERY_RATE / 2  # Themes and terms share it.
_Z = 1.96
_MOST_SHRINKING = 50  # In documents: one group may well differ, though the others are alike.
_FEWEST_DOCUMENTS, _LEAST_RATIO, _TERMS_OF_A_GROUP = 3, 1.3, 25


class ComplaintShares(NamedTuple):
    """Each is [group, theme]."""

    shares: Numbers
    lows: Numbers
    highs: Numbers
    differs: Integers  # 1 for higher, -1 for lower.


def complaint_shares(complaints: Integers, sizes: Integers) -> ComplaintShares:
    """A group gets as many imagined documents of the whole as the groups' spread allows."""
    size, total = sizes[:, None], max(sizes.sum(), 1)
    whole = complaints.sum(axis=0) / total
    spread = ((complaints - size * whole) ** 2 / size.clip(1)).sum(axis=0)
    beyond_chance = spread / (whole * (1 - whole)).clip(1e-12) - (np.count_nonzero(sizes) - 1)
    imagined = ((total - (sizes**2).sum() / total) / beyond_chance.clip(1e-9)).clip(
        2, _MOST_SHRINKING
    )
    hits, count = complaints + imagined * whole, size + imagined
    centre, margin = hits + _Z**2 / 2, _Z * np.sqrt(hits * (count - hits) / count + _Z**2 / 4)
    lows, highs = (((centre + side * margin) / (count + _Z**2)).clip(0, 1) for side in (-1, 1))
    p = shares_p(complaints, size, complaints.sum(axis=0) - complaints, total - size)
    differs = np.sign(complaints - size * whole).astype(np.int64) * discoveries(p, rate=_RATE)
    return ComplaintShares(hits / count, lows, highs, differs)


def distinctive_terms(
    groups: Integers, terms: Integers, counts: Integers, sizes: Integers
) -> Iterator[tuple[int, int, int, float, float]]:
    """A group, a term, its documents there, their share, and the share elsewhere.

    The three arrays list where a group and a term meet. The surest come first in each group.
    """
    totals = np.bincount(terms, counts)
    size, rest, elsewhere = sizes[groups], sizes.sum() - sizes[groups], totals[terms] - counts
    share, other_share = counts / size, elsewhere / rest.clip(1)
    tried = (counts >= _FEWEST_DOCUMENTS) & (share > _LEAST_RATIO * other_share) & (rest > 0)
    p = np.ones(len(counts))
    p[tried] = shares_p(counts[tried], size[tried], elsewhere[tried], rest[tried])
    tests = np.count_nonzero(sizes >= _FEWEST_DOCUMENTS) * np.count_nonzero(
        totals >= _FEWEST_DOCUMENTS
    )
    found = np.flatnonzero(discoveries(p, int(tests), _RATE))
    found = found[np.lexsort([terms[found], -counts[found], p[found], groups[found]])]
    found = found[
        np.arange(len(found)) - np.searchsorted(groups[found], groups[found]) < _TERMS_OF_A_GROUP
    ]
    return zip(
        *(a[found].tolist() for a in (groups, terms, counts, share, other_share)), strict=True
    )
