"""A sentiment index: the mean score of each group or period."""

from collections import defaultdict
from dataclasses import dataclass, fields
from itertools import compress
from operator import mul

import numpy as np

from lexicon._base.arrays import Numbers
from lexicon._base.progress import Progress
from lexicon._base.significance import t_quantile
from lexicon._corpus.groups import Grouping, Sightings
from lexicon._corpus.labelling import RowLabels
from lexicon._scoring.scorers import Scored

_STEPS = 10**6  # As the scores are written; and whole numbers add up alike in any order.


@dataclass(frozen=True, slots=True)
class GroupScore:
    """The `mean` score of a group's documents with its 95% interval, and the shares of the three
    polarities. A document that matches no term of a dictionary is neutral, and scores zero.
    With weights, all but `documents` are weighted.

    >>> texts = ["A sturdy pan", "A lovely pan", "An awful lid"]
    >>> [(g.group, g.positive) for g in lexicon.score(texts, by=["A", "A", "B"]).summary]
    [('A', 1.0), ('B', 0.0)]
    """

    group: str
    documents: int
    mean: float
    ci_low: float | None
    ci_high: float | None
    positive: float
    neutral: float
    negative: float


SUMMARY_COLUMNS = [field.name for field in fields(GroupScore)]


def _group_score(name: str, sums: list[int]) -> GroupScore:
    count, squared_weights, total, squares, *sides = sums
    weight = sum(sides)
    mean, size, low, high = total / weight / _STEPS, weight**2 / squared_weights, None, None
    if size >= 1.5:  # Kish's effective sample size.
        error = ((squares * weight - total**2) / (size - 1)) ** 0.5 / weight / _STEPS
        low, high = (
            round(mean + side * t_quantile(round(size) - 1) * error, 6) for side in (-1, 1)
        )
    return GroupScore(
        name, count, round(mean, 6), low, high, *(round(n / weight, 4) for n in sides)
    )


class Summary:
    def __init__(self, grouping: Grouping) -> None:
        self.grouping, self._sightings = grouping, Sightings()
        self._sums = defaultdict[str, list[int]](lambda: [0] * 7)

    def add(
        self, scored: Scored, keys: RowLabels, sightings: Sightings, weights: Numbers | None
    ) -> None:
        self.grouping.add(self._sightings, sightings)
        is_counted = scored.is_scored if scored.matches is None else scored.lengths > 0
        order = np.flatnonzero(is_counted)[np.argsort(keys.places[is_counted], kind="stable")]
        steps = np.rint(scored.scores[order] * _STEPS).astype(np.int64).tolist()
        sides = (scored.sides * (scored.scores != 0))[order].tolist()
        ends = np.searchsorted(keys.places[order], range(len(keys.distinct) + 1)).tolist()
        units = (
            [1] * len(order)
            if weights is None
            else [round(w * _STEPS**2) for w in weights[order].tolist()]
        )
        for key, start, end in zip(keys.distinct, ends, ends[1:], strict=False):
            own, scores = units[start:end], steps[start:end]
            weighted = [*map(mul, own, scores)]
            of_sides = (
                sum(compress(own, map(side.__eq__, sides[start:end]))) for side in (1, 0, -1)
            )
            more = (
                len(own),
                sum(map(mul, own, own)),
                sum(weighted),
                sum(map(mul, weighted, scores)),
                *of_sides,
            )
            self._sums[key] = [*map(int.__add__, self._sums[key], more)]

    def rows(self, progress: Progress) -> list[GroupScore]:
        groups = self.grouping.resolve(self._sightings, progress)
        sums = [[0] * 7 for _ in groups.names]
        for key, number in groups.numbers.items():
            sums[number] = [*map(int.__add__, sums[number], self._sums[key])]
        return [_group_score(*both) for both in zip(groups.names, sums, strict=True) if both[1][1]]
