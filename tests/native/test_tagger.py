"""The tagger's kernels against plain twins."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexicon import _native

WIDTH, HEADS = 96, 14 + 2 * _native.LINK_RANK


def layer(rng, outputs, inputs, taps):
    weights = rng.integers(-127, 128, (outputs, inputs, taps), dtype=np.int8)
    return weights, *(rng.normal(0, size, outputs).astype(np.float32) for size in (3e-4, 5))


def seven_bits(states):
    return np.rint(states).clip(0, 127).astype(np.int64)


def applied(own, activations, step=0):
    weights, scales, biases = own
    padded, size = np.pad(activations, ((step, step), (0, 0))), len(activations)
    taps = range(weights.shape[2])
    sums = sum(padded[t * step : t * step + size] @ weights[..., t].T for t in taps)
    return sums.astype(np.float32) * scales + biases


@given(st.lists(st.integers(1, 70), min_size=1, max_size=9), st.integers(0, 99))
def test_the_network_reads_each_passage_alone(isa, lengths, seed):
    rng, dilations = np.random.default_rng(seed), [1, 4]
    layers, heads = [layer(rng, WIDTH, WIDTH, 3) for _ in dilations], layer(rng, WIDTH, WIDTH, 1)
    vectors, around = (rng.normal(seed - 80, 32, (n, WIDTH)).astype(np.float32) for n in (9, 4))
    words = rng.integers(9, size=sum(lengths), dtype=np.int32)
    signs, offsets = rng.integers(4, size=len(words), dtype=np.uint8), np.cumsum([0, *lengths])
    dense = [_native.Dense(*each) for each in (*layers, heads)]
    found = _native.TaggerNetwork(dense[:-1], dilations, dense[-1]).run(
        vectors, words, around, signs, offsets
    )
    expected = []
    for states in np.split(vectors[words] + around[signs], offsets[1:-1]):
        for own, step in zip(layers, dilations, strict=True):
            states = states + applied(own, seven_bits(states), step)
        expected.append(applied(heads, seven_bits(states)))
    np.testing.assert_allclose(found, np.concatenate(expected), atol=0.2)


@given(st.sampled_from([1, 3, 4, 5, 255, 256, 257]))
def test_words_go_through_two_layers(isa, count):
    rng = np.random.default_rng(count)
    first, second = layer(rng, WIDTH, 20, 1), layer(rng, WIDTH, WIDTH, 1)
    features = rng.integers(128, size=(count, 20), dtype=np.uint8)
    found = _native.project_words(_native.Dense(*first), _native.Dense(*second), features)
    expected = applied(second, seven_bits(applied(first, features.astype(np.int64))))
    np.testing.assert_allclose(found, expected, atol=0.2)


def decoded(heads, offsets, joints=()):
    distances = np.zeros(2 * _native.LINK_REACH + 1, np.float32)
    signs = np.zeros(len(heads), np.uint8)
    starts_item = np.isin(np.arange(len(heads)), joints)
    return _native.decode_opinions(
        heads, signs, starts_item, np.array(offsets), distances, [0.4] * 4
    )[:2]


def test_an_opinion_takes_the_target_that_it_points_to():
    heads = np.zeros((5, HEADS), np.float32)
    heads[:, [0, 3]] = 9
    heads[3, 1] = heads[4, 2] = heads[0, 4] = heads[3:, 6] = 18
    heads[3:, 10] = heads[0, 10 + _native.LINK_RANK] = 4
    spans, figures = decoded(heads, [0, 5])
    assert (spans.tolist(), figures[0, 1] < -5) == ([[3, 5, 0, 1]], True)


@pytest.mark.parametrize(("joints", "targets"), [([2], [1, 3]), ([], [1])])
def test_the_items_of_a_list_share_an_opinion(joints, targets):
    heads = np.zeros((4, HEADS), np.float32)
    heads[:, [0, 3]] = 9
    heads[0, 1] = heads[[1, 3], 4] = heads[0, 6] = 18
    heads[0, 10], heads[[1, 3], 10 + _native.LINK_RANK] = 1, (8, 6)
    assert decoded(heads, [0, 4], joints)[0][:, 2].tolist() == targets


@given(st.integers(0, 999))
def test_spans_never_leave_their_passage(seed):
    heads = np.random.default_rng(seed).normal(0, 2, (40, HEADS)).astype(np.float32)
    spans, _ = decoded(heads, [0, 1, 20, 40])
    for start, end, target_start, target_end in spans.tolist():
        places = [start, end - 1, *[target_start, target_end - 1] * (target_start >= 0)]
        assert len({*np.searchsorted([1, 20], places, "right")}) == 1
        assert target_end <= start or end <= target_start


def test_layers_that_do_not_fit_are_refused():
    with pytest.raises(ValueError, match="size"):
        _native.Dense(*layer(np.random.default_rng(0), 7, 8, 1))
