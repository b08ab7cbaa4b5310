"""One linear regression of the documents' ratings on all their findings."""

from collections.abc import Iterator
from typing import IO, NamedTuple

import numpy as np

from lexicon._base.arrays import Integers, Numbers, offsets_of, places_in
from lexicon._base.significance import t_quantile

RATING_STEPS = 1000
_FEWEST_SPARE = 5  # Documents beyond the number of findings.
_MOST_FINDINGS = 1500
_RESIDUAL_STEPS = 1 << 16


class Effects(NamedTuple):
    """On one document's rating, of each finding. NaN where the ratings cannot tell."""

    sizes: Numbers
    margins: Numbers


class _Part(NamedTuple):
    rows: Integers  # In order.
    columns: Integers
    ratings: Numbers  # Of each row,
    weights: Numbers  # as these are.

    def pairs(self) -> tuple[Integers, Integers, Integers]:
        """Each row, with each two of its columns."""
        offsets = offsets_of(np.bincount(self.rows))
        counts = np.diff(offsets)[self.rows]
        others = self.columns[places_in(offsets[self.rows], counts)]
        return np.repeat(self.rows, counts), np.repeat(self.columns, counts), others


class Regression:
    """The rows wait in a file, as the errors need a second look at them."""

    def __init__(self, draft: IO[bytes]) -> None:
        self._draft, self._parts = draft, 0

    def add(self, rows: Integers, columns: Integers, ratings: Numbers, weights: Numbers) -> None:
        order = np.argsort(rows, kind="stable")
        for array in (rows[order], columns[order], ratings, weights):
            np.save(self._draft, array)
        self._parts += 1

    def _read(self, numbers: Integers) -> Iterator[_Part]:
        """`numbers` gives each column's place in the regression, or -1."""
        self._draft.seek(0)
        for _ in range(self._parts):
            rows, columns, *rest = (np.load(self._draft) for _ in _Part._fields)
            is_used = numbers[columns] >= 0
            yield _Part(rows[is_used], numbers[columns[is_used]], *rest)

    def effects(self, findings: int) -> Effects:
        """Of the commonest findings, as the work grows with the cube of their number."""
        every = np.arange(findings + 1)
        counts = sum(
            (np.bincount(part.columns, minlength=len(every)) for part in self._read(every)),
            every * 0,
        )
        used = np.sort(np.argsort(-counts[:-1], kind="stable")[:_MOST_FINDINGS])
        used = used[counts[used] > 0]
        numbers, found = np.full(len(every), -1), np.full((2, findings), np.nan)
        numbers[np.append(used, findings)] = np.arange(len(used) + 1)
        found[:, used] = self._fitted(numbers, len(used))
        return Effects(*found)

    def _fitted(self, numbers: Integers, findings: int) -> Effects:
        """Ratings are far from normal, so a margin is the wider of the classical one and one that
        allows each document its own variance."""
        size, unknown = findings + 1, np.full(findings, np.nan)
        (gram, spread), moments, squares, count = np.zeros((2, size, size)), np.zeros(size), 0.0, 0
        for part in self._read(numbers):
            rows, *pairs = part.pairs()
            np.add.at(gram, tuple(pairs), part.weights[rows])
            np.add.at(spread, tuple(pairs), part.weights[rows] ** 2)
            moments += np.bincount(part.columns, (part.weights * part.ratings)[part.rows], size)
            squares, count = (
                squares + float(part.weights @ part.ratings**2),
                count + len(part.ratings),
            )
        inverse = np.linalg.pinv(gram, 1e-10, hermitian=True)
        # Where two findings always stand together, nothing tells their shares of the effect apart.
        is_told = np.diag(inverse @ gram)
        if (spare := round(min(gram[-1, -1], count) - is_told.sum())) < _FEWEST_SPARE:
            return Effects(unknown, unknown)
        fitted, meat = inverse @ moments, np.zeros((size, size))
        variance = max(squares - fitted @ moments, 1) / spare
        for part in self._read(numbers):
            rows, *pairs = part.pairs()
            errors = part.ratings - np.bincount(part.rows, fitted[part.columns])
            leverages = np.bincount(rows, part.weights[rows] * inverse[tuple(pairs)]).clip(0, 0.99)
            weights = np.rint(
                _RESIDUAL_STEPS * (part.weights * errors) ** 2 / variance / (1 - leverages)
            )
            np.add.at(meat, tuple(pairs), weights[rows])
        robust = ((inverse @ meat) * inverse).sum(axis=1) / _RESIDUAL_STEPS
        errors = np.sqrt(
            variance * np.maximum(robust, ((inverse @ spread) * inverse).sum(axis=1)).clip(0)
        )
        found = np.where(is_told > 0.999, [fitted, t_quantile(spare) * errors], np.nan)
        return Effects(*found[:, :-1] / RATING_STEPS)
