"""The few hits that are kept to be quoted. Those with the lowest keys win, so neither the chunks
nor the order of the rows can change them."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lexicon._base.arrays import Integers, firsts_of

_HELD_APART = 1 << 16


class Pick(NamedTuple):
    cell: int  # The subject, plus their number for each group before it. The whole is group 0.
    key: int
    chunk: int
    row: int
    start: int
    end: int
    target_start: int
    target_end: int


class Limits(NamedTuple):
    subjects: int
    of_whole: int
    of_group: int

    def lowest(self, picks: Integers) -> Integers:
        """A row for each `Pick`."""
        if self.of_whole == 1 and self.of_group <= 1:  # Then only ties are left to sort.
            cells = np.unique(picks[:, 0], return_inverse=True)[1]
            lowest = np.full(len(picks), np.iinfo(np.int64).max)
            np.minimum.at(lowest, cells, picks[:, 1])
            picks = picks[picks[:, 1] == lowest[cells]]
        picks = picks[np.lexsort([picks[:, 1], picks[:, 0]])]
        firsts = firsts_of(picks[:, 0])
        ranks = np.arange(len(picks)) - np.repeat(firsts, np.diff(firsts, append=len(picks)))
        return picks[ranks < np.where(picks[:, 0] < self.subjects, self.of_whole, self.of_group)]


class Picks:
    def __init__(self, limits: Limits) -> None:
        self._limits, self._parts = limits, [np.zeros((0, len(Pick._fields)), np.int64)]

    def add(self, picks: Integers) -> None:
        self._parts.append(picks)
        if sum(map(len, self._parts[1:])) > max(_HELD_APART, len(self._parts[0])):
            self._parts = [self._limits.lowest(np.concatenate(self._parts))]

    def of_cells(self, count: Callable[[int], int]) -> Iterator[Pick]:
        """So many of each."""
        picks = self._limits.lowest(np.concatenate(self._parts))
        firsts = firsts_of(picks[:, 0]).tolist()
        for first, last in pairwise([*firsts, len(picks)]):
            yield from map(Pick._make, picks[first:last][: count(int(picks[first, 0]))].tolist())
