"""The chunks' counts, added up. All are whole numbers, so their order cannot matter."""

from dataclasses import dataclass, field

import numpy as np

from lexicon._analysis.counting.chunks import STRATA, Counted
from lexicon._analysis.counting.hits import Subjects
from lexicon._analysis.counting.impact import RATING_STEPS, Regression
from lexicon._analysis.evidence.picks import Limits, Picks
from lexicon._base.arrays import Integers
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


class Totals:
    def __init__(
        self, groups: int, subjects: Subjects, sampling: Limits, regression: Regression
    ) -> None:
        def zeros(*shape: int) -> Integers:
            return np.zeros(shape, np.int64)

        self.subjects, self.regression = subjects, regression
        # Documents:
        self.sizes, self.hits = zeros(groups, STRATA), zeros(groups, subjects.size)
        self.hits_by_stratum = zeros(STRATA, subjects.size)
        # Those with a rating, and the sum of their ratings. The last column is for all.
        self.rated, self.ratings = zeros(2, groups, subjects.findings + 1)
        self.kinds, self.terms = zeros(subjects.findings + 1, len(Kind)), KeyCounts()
        self.best, self.sampled = Picks(Limits(subjects.size, 1, 1)), Picks(sampling)

    def add(self, counted: Counted) -> None:
        groups, strata, ratings, rows, subjects, *_ = counted
        np.add.at(self.sizes, (groups[groups >= 0], strata[groups >= 0]), 1)
        np.add.at(self.hits, (groups[rows], subjects), 1)
        np.add.at(self.hits_by_stratum, (strata[rows], subjects), 1)
        self.kinds += counted.kinds
        self.terms.add(counted.term_keys)
        self.best.add(counted.best)
        self.sampled.add(counted.sampled)
        if ratings is None:
            return
        is_rated = (groups >= 0) & ~np.isnan(ratings)
        steps = np.rint(ratings[is_rated] * RATING_STEPS).astype(np.int64)
        used = is_rated[rows] & (subjects < self.subjects.findings)
        # Each document also has the last column, which makes the regression's intercept.
        rows = np.append((is_rated.cumsum() - 1)[rows[used]], np.arange(len(steps)))
        columns = np.append(subjects[used], np.full(len(steps), self.subjects.findings))
        np.add.at(self.rated, (groups[is_rated][rows], columns), 1)
        np.add.at(self.ratings, (groups[is_rated][rows], columns), steps[rows])
        self.regression.add(rows, columns, steps)
