"""The array types that all stages share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexicon import _native

Floats = NDArray[np.float32]
Numbers = NDArray[np.float64]
Integers = NDArray[np.int64]
Truths = NDArray[np.bool_]
Ids = NDArray[np.int32]  # Of words or of terms: places in some list of them.
Offsets = NDArray[np.int64]  # Row i of a flat array is array[offsets[i] : offsets[i + 1]].


def offsets_of(lengths: Sequence[int] | NDArray[Any]) -> Offsets:
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def sigmoid(logits: NDArray[Any]) -> Numbers:
    return np.asarray((1 + np.tanh(logits.astype(np.float64) / 2)) / 2)


def places_in(starts: NDArray[Any], lengths: NDArray[Any]) -> Integers:
    """The places of some stretches, one stretch after another."""
    return _native.places_in(starts, lengths)


def rows_at(offsets: NDArray[Any], places: NDArray[Any]) -> Integers:
    """The row that each of some items of a flat array stands in."""
    return _native.rows_at(offsets, places)


def items_in(offsets: Offsets, is_kept: Truths) -> Integers | Truths:
    """An index of the items of some rows: their places, which are quicker for few, or a mask."""
    lengths = np.diff(offsets)
    if 4 * lengths[is_kept].sum() < offsets[-1]:
        return places_in(offsets[:-1][is_kept], lengths[is_kept])
    return np.repeat(is_kept, lengths)


def rows_of(offsets: Offsets) -> Integers:
    """The row that each item of a flat array stands in."""
    return np.repeat(np.arange(len(offsets) - 1), np.diff(offsets))


def firsts_of(ordered: NDArray[Any]) -> Integers:
    """Where each run of equal values starts."""
    return np.flatnonzero(np.append(True, ordered[1:] != ordered[:-1])[: len(ordered)])


def distinct(ids: Ids, limit: int) -> tuple[Ids, Ids]:
    """As np.unique with its inverse, for ids below a small limit."""
    is_used, places = np.zeros(limit, bool), np.empty(limit, np.int32)
    is_used[ids] = True
    used = np.flatnonzero(is_used).astype(np.int32)
    places[used] = np.arange(len(used))
    return used, places.take(ids)


def places_by_value(values: NDArray[Any]) -> list[Integers]:
    """For each distinct value, from the lowest, the places that have it."""
    order = np.argsort(values, kind="stable")
    return np.split(order, firsts_of(values[order]))[1:]


def running_totals(values: NDArray[Any]) -> NDArray[Any]:
    """From zero, so that a stretch's sum is the difference of these at its ends."""
    totals = np.zeros((len(values) + 1, *values.shape[1:]), values[:0].sum().dtype)
    np.cumsum(values, axis=0, dtype=totals.dtype, out=totals[1:])
    return totals
