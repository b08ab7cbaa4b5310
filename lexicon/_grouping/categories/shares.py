"""The share of each category in each group. A random sample that people have coded corrects it, by
prediction-powered inference (Angelopoulos et al. 2023)."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from lexicon._base.arrays import Integers, Numbers, Truths
from lexicon._base.progress import Progress
from lexicon._base.significance import Z_95, share_interval
from lexicon._corpus.groups import Grouping, Sightings
from lexicon._corpus.labelling import RowLabels


@dataclass(frozen=True, slots=True)
class CategoryShare:
    """The `documents` of a `group`, or of the corpus, that got a category; and their `share`, with
    its 95% interval.

    With a filled-in coding sheet of this corpus, `corrected_share` allows for the coder's errors on
    the group's `coded` documents, and so does its interval.

    >>> found = lexicon.score(["A long wait", "A rude nurse"], categories=["waiting", "staff"])
    >>> [(each.category, each.share) for each in found.summary]
    [('waiting', 0.5), ('staff', 0.5)]
    """

    category: str
    group: str | None
    documents: int
    share: float
    ci_low: float
    ci_high: float
    coded: int | None = None
    corrected_share: float | None = None
    corrected_low: float | None = None
    corrected_high: float | None = None


def share_columns(rows: Sequence[CategoryShare]) -> list[str]:
    names = [field.name for field in fields(CategoryShare)]
    return [name for name in names if not rows or getattr(rows[0], name) is not None]


def corrected(rest: Numbers, size: float, said: Truths, codes: Truths, weights: Numbers) -> Numbers:
    """[share, low, high; category]. `rest` has each category's weighted documents among those that
    nobody coded, and `size` is the effective size of all. `said`, `codes` and `weights` are the
    coder's categories, people's, and the weights of those that were coded.

    The errors' variance counts one more of each kind, as Bonett and Price (2012) do, since a small
    sample often shows none."""
    effective = weights * weights.sum() / max(weights @ weights, 1e-300)
    count, uncoded = effective.sum() + 2, 1 - weights.sum() / size
    missed, added = effective @ (codes & ~said), effective @ (said & ~codes)
    shares = ((weights @ codes + rest) / size + uncoded * (missed - added) / count).clip(0, 1)
    errors = uncoded**2 * ((missed + added + 2) / count - ((missed - added) / count) ** 2) / count
    bounds = share_interval(shares * size, size)
    below, above = (np.sqrt((shares - bound) ** 2 + Z_95**2 * errors) for bound in bounds)
    return np.array([shares, shares - below, shares + above]).clip(0, 1)


class Shares:
    def __init__(self, names: list[str], grouping: Grouping | None) -> None:
        self._names, self.grouping, self._sightings = names, grouping, Sightings()
        # By a group's key: [documents, their weights, the squares of those; each category, then
        # all].
        self._sums = defaultdict[str, Numbers](lambda: np.zeros((3, len(names) + 1)))
        self._sampled: dict[int, tuple[str, Truths, float]] = {}  # By a document's number.

    def add(
        self,
        numbers: Integers,
        said: Truths,
        is_read: Truths,
        weights: Numbers,
        is_sampled: Truths,
        grouped: tuple[RowLabels, Sightings] | None,
    ) -> None:
        keys = grouped[0] if grouped else RowLabels([""], np.zeros(len(numbers), np.int32))
        if self.grouping and grouped:
            self.grouping.add(self._sightings, grouped[1])
        rows, columns = np.nonzero(np.column_stack([said, is_read]))
        cells, shape = (
            keys.places[rows] * (len(self._names) + 1) + columns,
            (len(keys.distinct), len(self._names) + 1),
        )
        sums = [
            np.bincount(cells, weights[rows] ** power, shape[0] * shape[1]).reshape(shape)
            for power in range(3)
        ]
        for key, own in zip(keys.distinct, np.stack(sums, axis=1), strict=True):
            self._sums[key] += own
        for row in np.flatnonzero(is_sampled & is_read).tolist():
            self._sampled[int(numbers[row])] = (
                keys.distinct[keys.places[row]],
                said[row].copy(),
                weights[row],
            )

    def _rows(
        self, group: str | None, keys: set[str], checked: dict[int, tuple[Truths, Truths]]
    ) -> list[CategoryShare]:
        counts, sums, squares = sum((self._sums[key] for key in sorted(keys)), self._sums[""] * 0)
        if not sums[-1]:
            return []
        scale = sums[-1] / squares[-1]  # To Kish's effective sample size.
        hits, size = scale * sums[:-1], scale * sums[-1]
        figures = np.array([hits / size, *share_interval(hits, size)])
        columns: list[Any] = [
            self._names,
            [group] * len(hits),
            counts[:-1].astype(int).tolist(),
            *figures.round(4).tolist(),
        ]
        if checked:
            own = {number: each for number, each in self._sampled.items() if each[0] in keys}
            tables = np.array([(each[1], *checked[number]) for number, each in own.items()], bool)
            said, left_out, codes = tables.reshape(-1, 3, len(hits)).swapaxes(0, 1)
            weights = scale * np.array([each[2] for each in own.values()])
            figures = corrected(hits - weights @ said, size, left_out, codes, weights)
            columns += [[len(own)] * len(hits), *figures.round(4).tolist()]
        return [*map(CategoryShare, *columns)]

    def whole(self, checked: dict[int, tuple[Truths, Truths]]) -> list[CategoryShare]:
        """`checked` has, by their numbers, the sampled documents' categories: as the coder gives
        them without having learned from that one, and as people did."""
        return self._rows(None, {*self._sums}, checked)

    def by_group(
        self, checked: dict[int, tuple[Truths, Truths]], progress: Progress
    ) -> list[CategoryShare]:
        if not self.grouping:
            return self.whole(checked)
        groups = self.grouping.resolve(self._sightings, progress)
        keys: list[set[str]] = [set() for _ in groups.names]
        for key, number in groups.numbers.items():
            keys[number].add(key)
        tables = filter(
            None, (self._rows(*own, checked) for own in zip(groups.names, keys, strict=True))
        )
        return [row for rows in zip(*tables, strict=True) for row in rows]
