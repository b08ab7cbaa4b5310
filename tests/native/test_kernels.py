"""Each kernel against a plain NumPy twin, on every instruction set."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexicon import _native
from lexicon._base.arrays import offsets_of

SEEDS = st.integers(0, 2**32)
LENGTHS = st.lists(st.sampled_from([0, 1, 2, 3, 7, 8, 9, 15, 16, 17, 33]), min_size=1, max_size=5)
HEIGHTS = st.lists(st.integers(1, 7), min_size=1, max_size=3)
WIDTHS = st.sampled_from([1, 3, 8, 15, 16, 17, 32, 33, 65])


def normal(rng, *shape):
    return rng.standard_normal(shape, np.float32)


def wide_convolution(vectors, taps):
    """[length, inputs] and [filters, inputs, height] give [length + height - 1, filters]."""
    height = taps.shape[2]
    padded = np.pad(vectors, ((height - 1, height - 1), (0, 0)))
    return sum(padded[i : i + len(vectors) + height - 1] @ taps[:, :, i].T for i in range(height))


def k_max_twin(values, k):
    return np.sort(np.argsort(-values, axis=0, kind="stable")[:k], axis=0)


def folded(rng, heights, filters):
    embedding = normal(rng, 20, 6)
    embedding[0] = 0
    banks = []
    for height in heights:
        taps = normal(rng, filters, 6, height)
        peaks = np.abs(np.tensordot(embedding, taps, (1, 1))).max(axis=(0, 2))
        banks.append([taps, normal(rng, filters), normal(rng, filters), peaks])
    return embedding, banks


@given(SEEDS, LENGTHS, HEIGHTS, st.integers(1, 3))
def test_window_average(isa, seed, lengths, heights, threads):
    gap, offsets = max(heights) - 1, offsets_of(lengths)
    v = normal(np.random.default_rng(seed), len(heights), sum(lengths) + gap * len(lengths))
    scores, logits = _native.window_average(v, heights, offsets, 0.5, threads)
    for i, length in enumerate(lengths):
        own = list(zip(v[:, offsets[i] + i * gap :], heights, strict=True))
        expected = [0.5 + sum(row[p : p + h].mean() for row, h in own) for p in range(length)]
        np.testing.assert_allclose(scores[offsets[i] : offsets[i + 1]], expected, atol=1e-5)
        logit = 0.5 + sum(row[: length + h - 1].sum() / max(length + h - 1, 1) for row, h in own)
        assert logits[i] == pytest.approx(logit, abs=1e-5)


@given(SEEDS, LENGTHS, HEIGHTS, WIDTHS, st.integers(1, 3))
def test_folded_cam2(isa, seed, lengths, heights, filters, threads):
    rng, offsets, gap = np.random.default_rng(seed), offsets_of(lengths), max(heights) - 1
    embedding, banks = folded(rng, heights, filters)
    terms = rng.integers(25, size=sum(lengths), dtype=np.int32)
    v = _native.FoldedCam2(embedding, banks).convolve(terms, offsets, threads)
    vectors = embedding[np.where(terms < 20, terms, 0)]
    for row, (taps, biases, weights, _) in zip(v, banks, strict=True):
        for i in range(len(lengths)):
            expected = (wide_convolution(vectors[offsets[i] : offsets[i + 1]], taps) + biases).clip(
                0
            ) @ weights
            size = np.linalg.norm(weights) * np.sqrt(6 * taps.shape[2])
            np.testing.assert_allclose(
                row[offsets[i] + i * gap :][: len(expected)], expected, atol=0.06 * size
            )


def test_all_instruction_sets_give_the_same_bytes(isa):
    rng = np.random.default_rng(0)
    embedding, banks = folded(rng, [3, 4, 5], 40)
    terms, offsets = rng.integers(20, size=300, dtype=np.int32), offsets_of([100, 200])

    def result():
        v = _native.FoldedCam2(embedding, banks).convolve(terms, offsets, 1)
        return np.concatenate(_native.window_average(v, [3, 4, 5], offsets, 0, 1)).tobytes()

    ours = result()
    _native.use_isa("portable")
    assert ours == result()


@given(SEEDS, LENGTHS, WIDTHS, st.booleans())
def test_k_max_keeps_order_and_the_earliest_of_ties(isa, seed, lengths, channels, with_ties):
    rng = np.random.default_rng(seed)
    values = normal(rng, len(lengths), 33, channels)
    values = values.round() + 0 if with_ties else values
    ks = rng.integers(np.array(lengths) + 1)
    found = _native.k_max_positions(values, np.array(lengths), ks, 2)
    for document, positions, length, k in zip(values, found, lengths, ks, strict=True):
        np.testing.assert_array_equal(positions[:k], k_max_twin(document[:length], k))


def dcnn_twin(vectors, layers, output, word):
    """The logit, and what reaches it of one word when pooling and tanh act as they did on all."""
    values, rows, top_k = vectors.astype(np.float64), vectors.shape[1], output.shape[1]
    share = values * (np.arange(len(values)) == word)[:, None]

    def convolved(signal, taps):
        groups = zip(np.split(signal, rows, axis=1), np.split(taps, rows), strict=True)
        return np.hstack([wide_convolution(*group) for group in groups])

    for layer, (taps, biases) in enumerate(layers, 1):
        rows //= 2
        k = max(top_k, -(-(len(layers) - layer) * len(vectors) // len(layers)))
        kept = k_max_twin(convolved(values, taps), k)
        pooled = np.take_along_axis(convolved(values, taps), kept, 0) + biases
        values = np.tanh(pooled)
        share = np.take_along_axis(convolved(share, taps), kept, 0) * values / pooled
    return [(signal.T * output[:, : len(signal)]).sum() for signal in (values, share)]


@given(SEEDS, st.integers(1, 20), st.sampled_from([4, 12, 68]))
def test_dcnn_and_its_relevance(isa, seed, length, size):
    rng = np.random.default_rng(seed)
    embedding = normal(rng, length, size) / 4
    layers = [
        [normal(rng, size // 2 * 3, 2, 4), normal(rng, size // 2 * 3)],
        [normal(rng, size // 4 * 2, 6, 3) / 4, normal(rng, size // 4 * 2)],
    ]
    output = normal(rng, size // 4 * 2, 3)
    relevance, logits = _native.Dcnn(embedding, layers, output).infer(
        np.arange(length), offsets_of([length]), 1
    )
    word = rng.integers(length)
    assert [logits[0], relevance[word]] == pytest.approx(
        dcnn_twin(embedding, layers, output, word), abs=1e-3
    )


@given(SEEDS, LENGTHS, st.integers(1, 6), WIDTHS)
def test_mean_features_and_their_gradient(isa, seed, lengths, height, filters):
    rng, offsets = np.random.default_rng(seed), offsets_of(lengths)
    table, biases = normal(rng, 9, height, filters), normal(rng, filters)
    words, upstream = (
        rng.integers(9, size=sum(lengths), dtype=np.int32),
        normal(rng, len(lengths), filters),
    )
    means, active = _native.mean_features(table, biases, words, offsets, 2)
    for i, length in enumerate(lengths):
        maps = (
            wide_convolution(
                np.eye(9)[words[offsets[i] : offsets[i + 1]]], table.transpose(2, 0, 1)
            )
            + biases
        )
        np.testing.assert_allclose(
            means[i], maps.clip(0).sum(axis=0) / max(length + height - 1, 1), atol=1e-4
        )
    of_table, of_biases = _native.mean_features_gradient(
        upstream, active, 9, height, words, offsets, 2
    )
    # A ReLU layer scales with its weights, so weights times gradients give the function back.
    assert (of_table * table).sum() + of_biases @ biases == pytest.approx(
        (means * upstream).sum(), abs=1e-2
    )


@given(st.lists(st.floats(-1000, 1000, width=32), max_size=40))
def test_fixed_point_rounds_and_saturates(isa, values):
    values = np.array(values, np.float32)
    np.testing.assert_array_equal(
        _native.to_fixed(values), np.rint(values * _native.SCORE_SCALE).clip(-32767, 32767)
    )


def test_glove_puts_words_of_one_topic_together_on_any_threads():
    topics = np.arange(200) % 2
    words = (np.random.default_rng(0).integers(1, 6, (200, 20)) + 5 * topics[:, None]).ravel()

    def vectors(threads):
        glove = _native.Glove(words, offsets_of([20] * 200), 11, 3, 8, 0, threads)
        losses = [glove.epoch(threads) for _ in range(200)]
        assert losses[-1] < losses[0] / 10
        return glove.vectors()

    found = vectors(1)
    np.testing.assert_array_equal(found, vectors(3))
    centred = found[1:] - found[1:].mean(axis=0)
    nearness = centred @ centred.T
    assert min(nearness[:5, :5].mean(), nearness[5:, 5:].mean()) > 0 > nearness[:5, 5:].mean()


@pytest.mark.parametrize(
    "call",
    [
        lambda: _native.window_average(np.zeros((1, 3)), [3], offsets_of([3]), 0, 1),
        lambda: _native.window_average(np.zeros((1, 3)), [1], np.array([0, 5, 3]), 0, 1),
        lambda: _native.k_max_positions(np.zeros((1, 3, 2)), [4], [1], 1),
        lambda: _native.k_max_positions(np.zeros((1, 3, 2)), [2], [3], 1),
        lambda: _native.mean_features(np.zeros((2, 1, 1)), [0], [2], [0, 1], 1),
        lambda: _native.Matcher(2, [2], [0, 1]),
        lambda: _native.FoldedCam2(np.zeros((2, 3)), [[np.zeros((1, 4, 2)), [0], [0], [0]]]),
    ],
)
def test_wrong_shapes_never_reach_a_kernel(call):
    with pytest.raises(ValueError, match=r"must|needs"):
        call()
