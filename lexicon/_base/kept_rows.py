"""A cache of what is computed for each word of a vocabulary."""

import threading
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexicon._base.arrays import Ids

_AT_ONCE = 512  # Words. Their floats stay in the processor's cache.

Columns = Sequence[NDArray[Any]]


class KeptRows:
    """Rows stand in the order in which words are met, so a small job touches little memory."""

    def __init__(self) -> None:
        self._columns: Columns = []
        self._places, self._count = np.zeros(0, np.int32), 1  # Place zero is for none.
        self._adding = threading.Lock()

    def _keep(self, ids: Ids, rows: Columns, size: int) -> None:
        with self._adding:
            if not self._columns:
                self._columns = [np.zeros((size + 1, *x.shape[1:]), x.dtype) for x in rows]
                self._places = np.zeros(size + 1, np.int32)
            new = np.flatnonzero((ids < size) & (self._places.take(ids, mode="clip") == 0))
            places = slice(self._count, self._count + len(new))
            for column, own in zip(self._columns, rows, strict=True):
                column[places] = own[new]
            self._places[ids[new]], self._count = np.arange(places.start, places.stop), places.stop

    def of(self, ids: Ids, size: int, make: Callable[[Ids], Columns]) -> Columns:
        """For distinct ids, what `make` gives. Those from `size` on are made anew each time."""
        if not len(self._places):
            self._keep(ids[:1], make(ids[:1]), size)
        places = self._places.take(ids, mode="clip")
        found, missing = (
            [x.take(places, axis=0) for x in self._columns],
            np.flatnonzero(places == 0),
        )
        for first in range(0, len(missing), _AT_ONCE):
            part = missing[first : first + _AT_ONCE]
            self._keep(ids[part], made := make(ids[part]), size)
            for column, own in zip(found, made, strict=True):
                column[part] = own
        return found
