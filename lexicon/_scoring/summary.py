"""A sentiment index: the mean score of each group or period."""

from collections import defaultdict
from dataclasses import dataclass, fields

import numpy as np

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
    total, squares, *sides = sums
    count = sum(sides)
    mean, low, high = total / count / _STEPS, None, None
    if count > 1:
        error = ((squares * count - total**2) / (count - 1)) ** 0.5 / count / _STEPS
        low, high = (round(mean + side * t_quantile(count - 1) * error, 6) for side in (-1, 1))
    return GroupScore(name, count, round(mean, 6), low, high, *(round(n / count, 4) for n in sides))


class Summary:
    def __init__(self, grouping: Grouping) -> None:
        self.grouping, self._sightings = grouping, Sightings()
        self._sums = defaultdict[str, list[int]](lambda: [0] * 5)

    def add(self, scored: Scored, keys: RowLabels, sightings: Sightings) -> None:
        self.grouping.add(self._sightings, sightings)
        is_counted = scored.is_scored if scored.matches is None else scored.lengths > 0
        order = np.flatnonzero(is_counted)[np.argsort(keys.places[is_counted], kind="stable")]
        steps = np.rint(scored.scores[order] * _STEPS).astype(np.int64).tolist()
        sides = (scored.sides * (scored.scores != 0))[order].tolist()
        ends = np.searchsorted(keys.places[order], range(len(keys.distinct) + 1)).tolist()
        for key, start, end in zip(keys.distinct, ends, ends[1:], strict=False):
            own = steps[start:end]
            more = (
                sum(own),
                sum(step * step for step in own),
                *map(sides[start:end].count, (1, 0, -1)),
            )
            self._sums[key] = [*map(int.__add__, self._sums[key], more)]

    def rows(self, progress: Progress) -> list[GroupScore]:
        groups = self.grouping.resolve(self._sightings, progress)
        sums = [[0] * 5 for _ in groups.names]
        for key, number in groups.numbers.items():
            sums[number] = [*map(int.__add__, sums[number], self._sums[key])]
        return [
            _group_score(*both) for both in zip(groups.names, sums, strict=True) if any(both[1])
        ]
