"""The share of each category in each group. A random sample that people have coded corrects it, by
prediction-powered inference (Angelopoulos et al. 2023)."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, fields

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

    >>> found = lexicon.score(["We waited for hours", "A rude nurse"], categories=["waiting", "staff"])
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


def corrected(hits: Integers, size: int, said: Truths, codes: Truths) -> Numbers:
    """[share, low, high; category]. `hits` are among the `size` documents that nobody coded; `said`
    and `codes` are the coder's and people's categories of those that were.

    The errors' variance counts one more of each kind, as Bonett and Price (2012) do, since a small
    sample often shows none."""
    count, whole = len(codes), size + len(codes)
    missed, added = (codes & ~said).sum(axis=0), (said & ~codes).sum(axis=0)
    shares = ((codes.sum(axis=0) + hits + size * (missed - added) / (count + 2)) / whole).clip(0, 1)
    rates = (missed + 1) / (count + 2), (added + 1) / (count + 2)
    errors = (size / whole) ** 2 * (sum(rates) - (rates[0] - rates[1]) ** 2) / (count + 2)
    low, high = share_interval(shares * whole, whole)
    margins = (np.sqrt((shares - bound) ** 2 + Z_95**2 * errors) for bound in (low, high))
    return np.array([shares, shares - next(margins), shares + next(margins)]).clip(0, 1)


class Shares:
    def __init__(self, names: list[str], grouping: Grouping | None) -> None:
        self._names, self.grouping, self._sightings = names, grouping, Sightings()
        # By a group's key: the documents of each category, and then all.
        self._counts = defaultdict[str, Integers](lambda: np.zeros(len(names) + 1, np.int64))
        self._sampled: dict[int, tuple[str, Truths]] = {}  # By a document's number.

    def add(
        self,
        numbers: Integers,
        said: Truths,
        is_read: Truths,
        is_sampled: Truths,
        grouped: tuple[RowLabels, Sightings] | None,
    ) -> None:
        keys = grouped[0] if grouped else RowLabels([""], np.zeros(len(numbers), np.int32))
        if self.grouping and grouped:
            self.grouping.add(self._sightings, grouped[1])
        counts = np.zeros((len(keys.distinct), len(self._names) + 1), np.int64)
        np.add.at(counts, keys.places, np.column_stack([said, is_read]))
        for key, own in zip(keys.distinct, counts, strict=True):
            self._counts[key] += own
        for row in np.flatnonzero(is_sampled & is_read).tolist():
            self._sampled[int(numbers[row])] = keys.distinct[keys.places[row]], said[row].copy()

    def _rows(
        self, group: str | None, keys: set[str], checked: dict[int, tuple[Truths, Truths]]
    ) -> list[CategoryShare]:
        *hits, size = np.sum(
            [self._counts[key] for key in keys] or [self._counts[""] * 0], axis=0
        ).tolist()
        if not size:
            return []
        figures = np.array([np.divide(hits, size), *share_interval(np.array(hits), size)])
        columns = [self._names, [group] * len(hits), hits, *figures.round(4).tolist()]
        if checked:
            own = [(said, *checked[n]) for n, (key, said) in self._sampled.items() if key in keys]
            said, left_out, codes = np.array(own, bool).reshape(-1, 3, len(hits)).swapaxes(0, 1)
            figures = corrected(hits - said.sum(axis=0), size - len(own), left_out, codes)
            columns += [[len(own)] * len(hits), *figures.round(4).tolist()]
        return [*map(CategoryShare, *columns)]

    def whole(self, checked: dict[int, tuple[Truths, Truths]]) -> list[CategoryShare]:
        """`checked` has, by their numbers, the sampled documents' categories: as the coder gives them
        without having learned from that one, and as people did."""
        return self._rows(None, {*self._counts}, checked)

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
