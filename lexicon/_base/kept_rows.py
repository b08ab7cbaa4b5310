"""A cache of what is computed for each word of a vocabulary."""

import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexicon._base.arrays import Ids

_AT_ONCE = 256  # Words. Their floats stay in the processor's cache.

Columns = Sequence[NDArray[Any]]


def _parts(items: NDArray[Any]) -> Iterator[NDArray[Any]]:
    return (items[first : first + _AT_ONCE] for first in range(0, len(items), _AT_ONCE))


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
            new = np.flatnonzero(self._places[ids] == 0)  # Another thread may have been quicker.
            places = slice(self._count, self._count + len(new))
            for column, own in zip(self._columns, rows, strict=True):
                column[places] = own[new]
            self._places[ids[new]], self._count = np.arange(places.start, places.stop), places.stop

    def of(self, ids: Ids, size: int, make: Callable[[Ids], Columns]) -> Columns:
        """What `make` gives for these ids. Those from `size` on are distinct, and are not kept."""
        if not len(self._places):
            self._keep(first := np.zeros(1, np.int32), make(first), size)
        is_lacking = (self._places.take(ids, mode="clip") == 0) & (ids < size)
        for part in _parts(np.unique(ids[is_lacking])):
            self._keep(part, make(part), size)
        places = self._places.take(ids, mode="clip")
        found = [column.take(places, axis=0) for column in self._columns]
        for part in _parts(np.flatnonzero(ids >= size)):
            for column, own in zip(found, make(ids[part]), strict=True):
                column[part] = own
        return found
