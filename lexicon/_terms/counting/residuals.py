"""Fitting terms to labels, on their kept matches. A document's total is over its length's root."""

from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._base.arrays import Ids, Integers, Numbers, Offsets, offsets_of, sigmoid
from lexicon._corpus.values.labels import LEFT_OUT
from lexicon._terms.counting.sums import positive_halves

UNIT = 1 << 14  # Sums are whole numbers of these, so that their order does not matter.


class Matches(NamedTuple):
    """A chunk's labelled documents, and the terms found in them."""

    offsets: Offsets
    shares: Numbers  # What one match counts in each document.
    positive: Integers  # In halves.
    terms: Ids

    @classmethod
    def of(cls, terms: Ids, offsets: Offsets, lengths: Integers, classes: NDArray[np.int8]) -> Self:
        counts, kept = np.diff(offsets), classes != LEFT_OUT
        if counts[~kept].any():
            terms = terms[np.repeat(kept, counts)]
        shares = lengths[kept].clip(1) ** -0.5
        return cls(offsets_of(counts[kept]), shares, positive_halves(classes[kept]), terms)

    def write(self, file: BinaryIO) -> None:
        sizes = np.array([len(self.shares), len(self.terms)], np.int64)
        padding = np.zeros(len(self.terms) % 2, np.int32)
        file.writelines(array.data for array in (sizes, *self, padding))

    def totals(self, weights: Numbers) -> Numbers:
        return _native.row_totals(self.terms, self.offsets, weights) * self.shares


class KeptMatches(NamedTuple):
    path: Path
    start: int

    def chunks(self) -> Iterator[Matches]:
        """Each is valid until the next: one buffer spares the system many fresh pages."""
        buffer = np.zeros(0, np.int64)
        with self.path.open("rb") as file:
            file.seek(self.start)
            while head := file.read(16):
                rows, terms = np.frombuffer(head, np.int64).tolist()
                size = 3 * rows + 1 + (terms + 1) // 2
                buffer = buffer if len(buffer) >= size else np.empty(size, np.int64)
                file.readinto(buffer[:size].data)
                offsets, shares, positive, rest = np.split(buffer, np.arange(1, 4) * rows + 1)
                yield Matches(
                    offsets, shares.view(np.float64), positive, rest.view(np.int32)[:terms]
                )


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
    sums = np.zeros((len(weights) + 1, 2), np.int64)
    for matches in kept.chunks():
        chance = sigmoid(matches.totals(weights) + intercept)
        reach = np.diff(matches.offsets) * matches.shares + 1
        pairs = np.column_stack([matches.positive / 2 - chance, chance * (1 - chance) * reach])
        by_match = _whole(pairs * matches.shares[:, None]).astype(np.int64)
        _native.add_to_items(matches.terms, matches.offsets, by_match, sums)
        sums[-1] += _whole(pairs).sum(axis=0).astype(np.int64)
    return sums.T
