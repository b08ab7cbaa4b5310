"""The kernels that sum, compare and cluster statements' vectors, against plain twins."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexicon import _native

SIZE, LENGTH = 128, 127
COUNTS = st.sampled_from([0, 1, 3, 4, 5, 63, 64, 65, 130])
SEEDS = st.integers(0, 999)


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9)


def drawn(rng, count):
    return _native.directions(rng.normal(size=(count, SIZE)).astype(np.float32))


def products(these, those):
    return these.astype(int) @ those.astype(int).T


@given(COUNTS, COUNTS, SEEDS)
def test_cosines_are_exact_products(isa, rows, columns, seed):
    rng = np.random.default_rng(seed)
    these, those = drawn(rng, rows), drawn(rng, columns)
    these[:1], those[:1] = np.eye(SIZE)[0] * LENGTH, np.eye(SIZE)[0] * -LENGTH
    found = _native.cosines(these, those)
    assert np.array_equal(np.rint(found * LENGTH**2), products(these, those))


@given(st.lists(st.sampled_from([0, 1, 2, 255, 256, 257, 600]), max_size=4), SEEDS)
def test_a_sum_points_where_its_weighted_words_do(isa, lengths, seed):
    rng = np.random.default_rng(seed)
    table = rng.integers(-32768, 32768, (9, SIZE), dtype=np.int16)
    items, weights = rng.integers(9, size=sum(lengths)), rng.integers(256, size=sum(lengths))
    offsets = np.cumsum([0, *lengths])
    found = _native.summed_directions(table, items, weights, offsets)
    parts = np.split(table[items] * weights[:, None], offsets[1:-1])[: len(lengths)]
    sums = np.array([part.sum(axis=0) for part in parts]).reshape(-1, SIZE)
    np.testing.assert_allclose(found, LENGTH * unit(sums), atol=0.501)


@given(COUNTS, SEEDS)
def test_the_centre_is_taken_out_of_a_vector_and_its_context(isa, count, seed):
    rng = np.random.default_rng(seed)
    vectors, contexts, centre = drawn(rng, count), drawn(rng, count), drawn(rng, 1)[0] // 3
    vectors[:1] = 0
    mixed = unit(vectors - 1.0 * centre) + 0.4 * unit(contexts - 1.0 * centre)
    expected = LENGTH * unit(mixed) * vectors.any(axis=1, keepdims=True)
    found = _native.centred_directions(vectors, centre, contexts, 0.4)
    np.testing.assert_allclose(found, expected, atol=0.501)


@given(COUNTS, SEEDS)
def test_the_nearest_group_is_neither_barred_nor_vetoed(isa, count, seed):
    rng, groups = np.random.default_rng(seed), np.array([0, 0, 1, 2, 2, 3, 4, 6])
    rows, directions = drawn(rng, len(groups)), drawn(rng, count)
    barred, classes = np.array([[0, 0, 0, 0], [1, 0, 0, 1]], bool), rng.integers(2, size=count)
    found, near = _native.nearest_groups(rows, groups, barred, 0.05, directions, classes)
    each = products(directions, rows)
    best = np.column_stack([each[:, groups == g].max(axis=1, initial=-99999) for g in range(8)])
    is_vetoed = best[:, 4:] >= best[:, :4] + int(0.05 * LENGTH**2)
    scores = np.where(barred[classes] | is_vetoed, -99999, best[:, :4])
    assert found.tolist() == scores.argmax(axis=1).tolist()
    np.testing.assert_allclose(near, scores.max(axis=1) / LENGTH**2, atol=1e-6)


def plain_linkage(vectors, least):
    """With the means rounded, as the kernel has them."""
    clusters = [[i] for i in range(len(vectors))]
    while len(clusters) > 1:
        means = np.array([np.rint(vectors[own].mean(axis=0)) for own in clusters])
        near = means @ means.T
        one, other = max(combinations(range(len(clusters)), 2), key=near.__getitem__)
        if near[one, other] <= least * LENGTH**2:
            break
        clusters[one] += clusters.pop(other)
    firsts = {member: own[0] for own in clusters for member in own}
    return [firsts[i] for i in range(len(vectors))]


@pytest.mark.parametrize("count", [0, 1, 2, 17, 70])
@pytest.mark.parametrize("seed", range(3))
def test_clusters_are_those_of_average_linkage(isa, count, seed):
    rng = np.random.default_rng(seed)
    centres, noise = unit(rng.normal(size=(9, SIZE))), unit(rng.normal(size=(count, SIZE)))
    spreads = rng.choice([0, 0.4, 0.7, 3], (count, 1))
    vectors = _native.directions(centres[rng.integers(9, size=count)] + spreads * noise)
    assert _native.average_linkage(vectors, 0.55).tolist() == plain_linkage(vectors, 0.55)


def test_vectors_of_another_size_are_refused():
    with pytest.raises(ValueError, match="rows of 128"):
        _native.cosines(np.zeros((2, 64), np.int8), np.zeros((2, 64), np.int8))
