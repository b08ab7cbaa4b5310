"""Reading the labels of a corpus beside its texts, for building, training and judging alike."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._base.arrays import Ids, Integers
from lexicon._base.errors import refusing_surrogates
from lexicon._base.progress import Progress
from lexicon._corpus.documents import Documents, columns_read, label_name
from lexicon._corpus.input.chunk import Chunk
from lexicon._corpus.input.columns import label_column
from lexicon._corpus.values.direction import Leanings
from lexicon._corpus.values.labels import LabelCounts, LabelOptions, Labels


class RowLabels(NamedTuple):
    """Some rows' labels, each as its place among the distinct ones."""

    distinct: list[str]
    places: Ids

    @classmethod
    def of(cls, cells: Sequence[str]) -> Self:
        with refusing_surrogates():
            return cls(*_native.distinct_texts(cells))

    def classes(self, labels: Labels) -> NDArray[np.int8]:
        return labels.classes(self.distinct)[self.places]


def count_labels(chunk: Chunk, lengths: Integers) -> LabelCounts:
    return LabelCounts.of(chunk.cells[0], lengths, chunk.place, chunk.texts)


class LabelReader:
    """Give it each chunk's labels in order. Only at the end can it tell what they mean."""

    def __init__(
        self, documents: Documents, options: LabelOptions, progress: Progress, leanings: Leanings
    ) -> None:
        self.columns = [label_column(label_name(documents))]
        self._documents, self._options, self._progress = documents, options, progress
        self._counts, self._leanings = LabelCounts(), leanings
        self._kept: list[RowLabels] = []

    def add(self, counts: LabelCounts, keep: RowLabels | None = None) -> None:
        self._counts.add(counts)
        self._kept += [keep] if keep else []

    @property
    def _column(self) -> str:
        named = getattr(getattr(self._documents, "labels", None), "name", None)
        return next(iter(columns_read(self._documents, "label")), str(named or ""))

    @cached_property
    def _oriented(self) -> LabelCounts:
        self._counts.orient(self._options, self._leanings, self._column)
        return self._counts

    def finish(self) -> tuple[Labels, NDArray[np.int8]]:
        """What the labels mean, and the class of each row that was kept."""
        labels = self._oriented.resolve(self._options, self._column)
        labels.tell(self._progress, self._column)
        classes = [rows.classes(labels) for rows in self._kept]
        return labels, np.concatenate([np.zeros(0, np.int8), *classes])

    def ratings(self, tells: bool) -> dict[str, float]:
        found, counts = self._oriented.ratings(self._options, self._column), self._counts.counts
        said = f"Ratings{f' in {self._column!r}' * bool(self._column)}: "
        said += f"{sum(map(counts.__getitem__, found)):,} rows"
        if found:
            said += f", on a scale from {min(found.values()):g} to {max(found.values()):g}"
            said += ", turned round so that the highest is the best" * (
                self._counts.mirror is not None
            )
        if unrated := [label for label in counts if label not in found]:
            said += (
                f"; {sum(map(counts.__getitem__, unrated)):,} rows have none, such as "
                f"{unrated[0][:40]!r} in {self._counts.first_places[unrated[0]]}"
            )
        if tells:
            self._progress.note(f"{said}.")
        return found
