"""How groups differ, and what rises or falls: findings, themes and terms."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexicon._base.arrays import Integers, Numbers
from lexicon._base.significance import (
    FALSE_DISCOVERY_RATE,
    discoveries,
    normal_p,
    share_interval,
    shares_p,
)

_RATE = FALSE_DISCOVERY_RATE / 2  # Subjects and terms share it.
_MOST_SHRINKING = 50  # In documents: one group may well differ, though the others are alike.
_FEWEST_DOCUMENTS, _LEAST_RATIO, _TERMS_OF_A_GROUP = 3, 1.3, 25
_FEWEST_FOR_A_TREND, _FEWEST_PERIODS = 12, 3


def shrunk_shares(hits: Integers, sizes: Integers) -> tuple[Numbers, Numbers, Numbers]:
    """With their intervals, each [group, subject]. A group gets as many imagined documents of the
    whole as the groups' spread allows."""
    size, total = sizes[:, None], max(sizes.sum(), 1)
    whole = hits.sum(axis=0) / total
    spread = ((hits - size * whole) ** 2 / size.clip(1)).sum(axis=0)
    beyond_chance = spread / (whole * (1 - whole)).clip(1e-12) - (np.count_nonzero(sizes) - 1)
    imagined = (total - (sizes**2).sum() / total) / beyond_chance.clip(1e-9)
    imagined = imagined.clip(2, _MOST_SHRINKING)
    shrunk, count = hits + imagined * whole, size + imagined
    return shrunk / count, *share_interval(shrunk, count)


class Counts(NamedTuple):
    """Of documents. A longer one says more of everything, so a difference must hold both as it
    stands and among documents of like length."""

    sizes: Integers  # [group, stratum]
    hits: Integers  # [group, subject]
    hits_by_stratum: Integers  # [stratum, subject]

    def _pooled(self) -> "Counts":
        return Counts(self.sizes.sum(axis=1, keepdims=True), self.hits, self.hits.sum(axis=0)[None])

    def _excess(self) -> tuple[Numbers, Numbers]:
        """Each cell's, over what its strata lead one to expect; and the variance that one document
        of each stratum brings."""
        totals, hits = self.sizes.sum(axis=0)[:, None].clip(1), self.hits_by_stratum
        variances = hits / totals * (totals - hits) / (totals - 1).clip(1)
        return self.hits - self.sizes @ (hits / totals), variances

    def differences(self) -> Integers:
        """1 for higher, -1 for lower: Fisher's exact test, and that of Mantel and Haenszel."""
        (excess, variances), sizes = self._excess(), self.sizes.sum(axis=1, keepdims=True)
        spread = (self.sizes * (1 - self.sizes / self.sizes.sum(axis=0).clip(1))) @ variances
        z = (np.abs(excess) - 0.5).clip(0) / np.sqrt(spread).clip(1e-9)
        rest = self.hits.sum(axis=0) - self.hits
        p = np.maximum(normal_p(z), shares_p(self.hits, sizes, rest, sizes.sum() - sizes))
        p[excess * self._pooled()._excess()[0] <= 0] = 1
        tried = np.broadcast_to(self.hits.sum(axis=0) >= _FEWEST_DOCUMENTS, p.shape)
        found = np.zeros(p.shape, np.int64)
        found[tried] = np.sign(excess[tried]) * discoveries(p[tried], rate=_RATE)
        return found

    def _slopes(self, times: Numbers) -> Numbers:
        """The z of Cochran and Armitage."""
        excess, variances = self._excess()
        means = times @ self.sizes / self.sizes.sum(axis=0).clip(1)
        spread = (self.sizes * (times[:, None] - means) ** 2).sum(axis=0) @ variances
        return np.asarray(times @ excess / np.sqrt(spread).clip(1e-6))

    def trends(self, times: Numbers) -> Integers:
        """1 for rising, -1 for falling. The commoner subjects get more of the allowance for false
        findings, or a long tail of rare ones would hide theirs."""
        found, totals = np.zeros(self.hits.shape[1], np.int64), self.hits.sum(axis=0)
        tried = totals >= _FEWEST_FOR_A_TREND
        if not tried.any() or np.count_nonzero(self.sizes.any(axis=1)) < _FEWEST_PERIODS:
            return found
        raw, alike = (counts._slopes(times - times.mean()) for counts in (self._pooled(), self))
        p = normal_p(np.minimum(np.abs(raw), np.abs(alike)) * (raw * alike > 0))[tried]
        weights = totals[tried] / totals[tried].mean()
        found[tried] = np.sign(raw[tried]) * discoveries(p / weights, rate=_RATE)
        return found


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
