"""How groups differ, and what rises or falls: findings, themes and terms."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexicon._analysis.counting.chunks import STRATA_OF_A_DOUBLING
from lexicon._analysis.trends import FEWEST_PERIODS, Course, course_of, stray_periods
from lexicon._base.arrays import Integers, Numbers
from lexicon._base.significance import (
    FALSE_DISCOVERY_RATE,
    discoveries,
    normal_p,
    shares_p,
)

_RATE = FALSE_DISCOVERY_RATE / 2  # Subjects and terms share it.
_FEWEST_DOCUMENTS, _LEAST_RATIO, _TERMS_OF_A_GROUP = 3, 1.3, 25
_FEWEST_FOR_A_TREND = 12
_LEAST_Z = 2  # No difference below it can be listed, so its exact test is spared.


class Counts(NamedTuple):
    """Of documents, or with weights their effective numbers. A longer one says more of everything,
    so a difference must hold as it stands, among documents of like length, and word for word. Where
    the groups have few such, as when eighty people write one short sentence, it may instead be more
    than length could ever explain."""

    sizes: Numbers  # [group, stratum]
    hits: Numbers  # [group, subject]
    hits_by_stratum: Numbers  # [stratum, subject]

    def _pooled(self) -> "Counts":
        return Counts(self.sizes.sum(axis=1, keepdims=True), self.hits, self.hits.sum(axis=0)[None])

    def _beyond_length(self, power: int, contrasts: Numbers | None = None) -> Numbers:
        """The z of each group, or of one contrast between them, if hits grew with this power of a
        document's length."""
        exposures = self.sizes @ 2 ** (
            power * np.arange(self.sizes.shape[1]) / STRATA_OF_A_DOUBLING
        )
        shares, totals = exposures / exposures.sum(), self.hits.sum(axis=0)
        excess = self.hits - np.outer(shares, totals)
        variances = totals * (1 - totals / self.sizes.sum())
        if contrasts is None:
            return np.asarray(excess / np.sqrt(np.outer(shares * (1 - shares), variances)).clip(1))
        spread = shares @ (contrasts - shares @ contrasts) ** 2 * variances
        return np.asarray(contrasts @ excess / np.sqrt(spread).clip(1e-6))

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
        signs = np.sign(self._pooled()._excess()[0])
        z = (signs * excess - 0.5) / np.sqrt(spread).clip(1e-9)
        linear, square = (signs * self._beyond_length(power) for power in (1, 2))
        z = np.maximum(np.minimum(z, linear), square).clip(0)
        rest = self.hits.sum(axis=0) - self.hits
        p, is_open = np.ones(z.shape), z > _LEAST_Z
        own = np.broadcast_to(sizes, z.shape)[is_open]
        exact = shares_p(self.hits[is_open], own, rest[is_open], sizes.sum() - own)
        p[is_open] = np.maximum(normal_p(z[is_open]), exact)
        tried = np.broadcast_to(self.hits.sum(axis=0) >= _FEWEST_DOCUMENTS, p.shape)
        found = np.zeros(p.shape, np.int64)
        found[tried] = signs[tried] * discoveries(p[tried], rate=_RATE)
        return found

    def _slopes(self, times: Numbers) -> Numbers:
        """The z of Cochran and Armitage."""
        excess, variances = self._excess()
        means = times @ self.sizes / self.sizes.sum(axis=0).clip(1)
        spread = (self.sizes * (times[:, None] - means) ** 2).sum(axis=0) @ variances
        return np.asarray(times @ excess / np.sqrt(spread).clip(1e-6))

    def courses(self, days: Numbers, differences: Integers) -> dict[int, Course]:
        """Of the subjects that rise, fall or spike; the `p` of one with no trend is 1. The commoner
        get more of the allowance for false findings, or a long tail of rare ones would hide
        theirs."""
        sizes, totals = self.sizes.sum(axis=1), self.hits.sum(axis=0)
        is_stray, is_tried = stray_periods(days, sizes), totals >= _FEWEST_FOR_A_TREND
        sizes, hits = sizes * ~is_stray, self.hits * ~is_stray[:, None]
        if not is_tried.any() or np.count_nonzero(sizes) < FEWEST_PERIODS:
            return {}
        times = np.where(is_stray, np.average(days, weights=sizes), days) - days[~is_stray].mean()
        raw, alike = (counts._slopes(times) for counts in (self._pooled(), self))
        linear, square = (np.sign(raw) * self._beyond_length(power, times) for power in (1, 2))
        allowing = np.maximum(np.minimum(np.sign(raw) * alike, linear), square)
        p = normal_p(np.minimum(np.abs(raw), allowing).clip(0))
        weights, is_higher = (
            totals / totals[is_tried].mean(),
            (differences > 0) & ~is_stray[:, None],
        )
        found = {
            i: course_of(times, hits[:, i], sizes, is_higher[:, i])
            for i in np.flatnonzero(is_tried & ((p < _RATE) | is_higher.any(axis=0))).tolist()
        }
        # Chance alone must not explain the slope, over all subjects tried; nor the rate's own
        # noise.
        is_steady = np.zeros(len(totals), bool)
        is_steady[is_tried] = discoveries((p / weights.clip(1e-9))[is_tried], rate=_RATE)
        for i, course in found.items():
            is_steady[i] &= course.p < _RATE and raw[i] * (course.shares[1] - course.shares[0]) > 0
        return {
            i: course if is_steady[i] else course._replace(p=1)
            for i, course in found.items()
            if is_steady[i] or course.spikes
        }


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
