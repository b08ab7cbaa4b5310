"""Steps on ragged rows and the cache of words' rows, against NumPy."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexicon import _native
from lexicon._base.arrays import distinct, offsets_of, places_in, rows_at
from lexicon._base.kept_rows import KeptRows

STRETCHES = st.lists(st.tuples(st.integers(0, 30), st.integers(0, 19)), max_size=9)


def columns(stretches):
    return np.array(stretches, np.int64).reshape(-1, 2).T


@given(STRETCHES)
def test_places_in(stretches):
    expected = [start + i for start, length in stretches for i in range(length)]
    assert places_in(*columns(stretches)).tolist() == expected


def test_a_stretch_cannot_run_backwards():
    with pytest.raises(ValueError, match="length"):
        places_in(np.array([3]), np.array([-1]))


@given(st.lists(st.integers(0, 3), max_size=30), st.lists(st.integers(-1, 60)), st.booleans())
def test_rows_at(lengths, places, in_order):
    offsets, places = offsets_of(lengths), np.array(sorted(places) if in_order else places, int)
    assert (rows_at(offsets, places) == np.searchsorted(offsets, places, "right") - 1).all()


@given(STRETCHES)
def test_stretch_sums(stretches):
    table = np.random.default_rng(0).integers(-30_000, 30_000, (50, 4), np.int16)
    starts, lengths = columns(stretches)
    found = _native.stretch_sums(table, starts, starts + lengths)
    assert found.T.tolist() == [table[a : a + n].sum(axis=0).tolist() for a, n in stretches]


@given(st.lists(st.lists(st.integers(0, 9), max_size=12), max_size=5))
def test_a_vocabulary_s_rows_are_made_once_and_the_others_each_time(batches):
    kept, made = KeptRows(), []

    def make(ids):
        made.extend(ids.tolist())
        return [np.column_stack([ids, -ids])]

    for batch in batches:
        ids, places = distinct(np.array(batch, np.int32), 10)
        assert kept.of(ids, 6, make)[0][places].tolist() == [[i, -i] for i in batch]
    assert all(made.count(i) <= 1 for i in range(6))
    assert all(made.count(i) == sum(i in batch for batch in batches) for i in range(6, 10))
