"""Fitting terms to labels, on their kept matches. A document's total is over its length's root."""

from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lexicon._arrays import Ids, Integers, Numbers, Offsets, sigmoid
from lexicon._build.sums import positive_halves
from lexicon._corpus.labels import LEFT_OUT

UNIT = 1 << 14  # Sums are whole numbers of these, so that their order does not matter.


class Matches(NamedTuple):
    """A chunk's labelled documents, and the terms found in them."""

    terms: Ids
    counts: Integers  # Of each document's matches.
    shares: Numbers  # What one match counts in each document.
    positive: Integers  # In halves.

    @classmethod
    def of(cls, found: Ids, offsets: Offsets, classes: NDArray[np.int8]) -> Self:
        lengths, kept = np.diff(offsets), classes != LEFT_OUT
        places = np.flatnonzero((found >= 0) & np.repeat(kept, lengths))
        counts = np.diff(np.searchsorted(places, offsets))[kept]
        positive = positive_halves(classes[kept])
        return cls(found[places], counts, lengths[kept].clip(1) ** -0.5, positive)

    def write(self, file: BinaryIO) -> None:
        for array in self:
            np.save(file, array)

    def totals(self, weights: Numbers) -> Numbers:
        rows = np.repeat(np.arange(len(self.counts)), self.counts)
        return np.bincount(rows, weights[self.terms], len(self.shares)) * self.shares


class KeptMatches(NamedTuple):
    path: Path
    start: int

    def chunks(self) -> Iterator[Matches]:
        with self.path.open("rb") as file:
            file.seek(self.start)
            while file.peek(1):
                yield Matches(*(np.load(file) for _ in Matches._fields))


def _whole(values: Numbers) -> Numbers:
    return np.asarray(np.rint(values * UNIT))


def tally_moments(weights: Numbers, kept: KeptMatches) -> Integers:
    """For each side: its documents, and the sums of their totals and of those squared."""
    sums = np.zeros((3, 2), np.int64)
    for matches in kept.chunks():
        totals = matches.totals(weights)
        for power, row in enumerate(sums):
            row += np.bincount(matches.positive, _whole(totals**power), 3)[::2].astype(np.int64)
    return sums.T


def tally_residuals(weights: Numbers, intercept: float, kept: KeptMatches) -> Integers:
    """The likelihood's slope and a bound on its curvature, by each weight and the intercept."""
    sums = np.zeros((2, len(weights) + 1), np.int64)
    for matches in kept.chunks():
        chance = sigmoid(matches.totals(weights) + intercept)
        reach = matches.counts * matches.shares + 1
        by_document = matches.positive / 2 - chance, chance * (1 - chance) * reach
        for row, values in zip(sums, by_document, strict=True):
            by_match = np.repeat(_whole(values * matches.shares), matches.counts)
            row[:-1] += np.bincount(matches.terms, by_match, len(weights)).astype(np.int64)
            row[-1] += int(_whole(values).sum())
    return sums
