"""The chunks' counts, added up. Without weights all are whole numbers, so their order cannot
matter."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from lexicon._analysis.counting.chunks import MISSES, STRATA, Counted
from lexicon._analysis.counting.hits import Subjects
from lexicon._analysis.counting.impact import RATING_STEPS, Regression
from lexicon._analysis.evidence.picks import Limits, Picks
from lexicon._base.arrays import Integers, Numbers
from lexicon._base.errors import LexiconError
from lexicon._spool.spool import Spool
from lexicon._spool.spooled import SpooledChunk
from lexicon._statements.opinions import Kind

_KEYS_HELD_APART = 1 << 20


@dataclass
class KeyCounts:
    """How often each of many possible keys was met."""

    _keys: list[Integers] = field(default_factory=lambda: [np.zeros(0, np.int64)])
    _counts: list[Integers] = field(default_factory=lambda: [np.zeros(0, np.int64)])

    def add(self, keys: Integers) -> None:
        distinct, counts = np.unique(keys, return_counts=True)
        self._keys.append(distinct)
        self._counts.append(counts)
        if sum(map(len, self._keys[1:])) > max(_KEYS_HELD_APART, len(self._keys[0])):
            self.totals()

    def totals(self) -> tuple[Integers, Integers]:
        keys, places = np.unique(np.concatenate(self._keys), return_inverse=True)
        counts = np.bincount(places, np.concatenate(self._counts), len(keys)).astype(np.int64)
        self._keys, self._counts = [keys], [counts]
        return keys, counts


class Weighting(NamedTuple):
    """Kish's effective sample size is the square of the weights' sum, over the sum of their
    squares."""

    scales: Numbers  # What makes each group's weights add up to its effective size,
    scale: float  # and all the weights to the whole's.
    is_weighted: bool

    @classmethod
    def of(cls, spool: Spool) -> Self:
        sums, is_weighted = (
            np.zeros((2, max(len(spool.groups.names) if spool.groups else 0, 1))),
            False,
        )
        for chunk in (
            SpooledChunk.read(spool.workspace.folder / name) for name in spool.counted_names
        ):
            groups, is_weighted = (
                chunk.groups(spool.groups),
                is_weighted or bool(len(chunk.weights)),
            )
            if len(chunk.weights):
                sums += [
                    np.bincount(groups + 1, chunk.weights**power, sums.shape[1] + 1)[1:]
                    for power in (1, 2)
                ]
        if is_weighted and not sums.any():
            raise LexiconError("all the documents that are counted have a weight of zero")
        sums[:, sums[0] == 0] = 1e-300
        return cls(sums[0] / sums[1], float(sums[0].sum() / sums[1].sum()), is_weighted)


class Totals:
    def __init__(
        self, weighting: Weighting, subjects: Subjects, sampling: Limits, regression: Regression
    ) -> None:
        groups = len(weighting.scales)
        self.weighting, self.subjects, self.regression = weighting, subjects, regression
        # Documents, as they are counted:
        self.documents, self.hits = (
            np.zeros(groups, np.int64),
            np.zeros((groups, subjects.size), np.int64),
        )
        # and weighted, so that each group has its effective size:
        self.sizes, self.weighted = np.zeros((groups, STRATA)), np.zeros((groups, subjects.size))
        self.weighted_by_stratum = np.zeros((STRATA, subjects.size))
        # The weight of those with a rating, and the sum of their ratings. The last column is for
        # all.
        self.rated, self.ratings = np.zeros((2, groups, subjects.findings + 1))
        self.kinds, self.terms = np.zeros((subjects.findings + 1, len(Kind)), np.int64), KeyCounts()
        self.best, self.sampled = Picks(Limits(subjects.size, 1, 1)), Picks(sampling)
        self.missed = Picks(Limits(subjects.size, MISSES, 0))

    @cached_property
    def whole(self) -> tuple[Numbers, float]:
        """Once all is added: each subject's weighted documents, and the corpus's effective size."""
        factors = self.weighting.scale / self.weighting.scales
        return factors @ self.weighted, float(factors @ self.sizes.sum(axis=1))

    def add(self, counted: Counted) -> None:
        groups, strata, ratings, weights, rows, subjects, *_ = counted
        effective, is_counted = weights * self.weighting.scales[groups], groups >= 0
        np.add.at(self.documents, groups[is_counted], 1)
        np.add.at(self.hits, (groups[rows], subjects), 1)
        np.add.at(self.sizes, (groups[is_counted], strata[is_counted]), effective[is_counted])
        np.add.at(self.weighted, (groups[rows], subjects), effective[rows])
        np.add.at(self.weighted_by_stratum, (strata[rows], subjects), effective[rows])
        self.kinds += counted.kinds
        self.terms.add(counted.term_keys)
        self.best.add(counted.best)
        self.sampled.add(counted.sampled)
        self.missed.add(counted.missed)
        if ratings is None:
            return
        is_rated = is_counted & ~np.isnan(ratings) & (weights > 0)
        steps, weights = (
            np.rint(ratings[is_rated] * RATING_STEPS),
            weights[is_rated] * self.weighting.scale,
        )
        used = is_rated[rows] & (subjects < self.subjects.findings)
        # Each document also has the last column, which makes the regression's intercept.
        rows = np.append((is_rated.cumsum() - 1)[rows[used]], np.arange(len(steps)))
        columns = np.append(subjects[used], np.full(len(steps), self.subjects.findings))
        np.add.at(self.rated, (groups[is_rated][rows], columns), weights[rows])
        np.add.at(self.ratings, (groups[is_rated][rows], columns), (weights * steps)[rows])
        self.regression.add(rows, columns, steps, weights)
